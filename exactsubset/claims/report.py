"""What a check found, as text and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape

from exactsubset.claims.statements import Line
from exactsubset.errors import ExactSubsetError

_WIDTH = 110


class Verdict(StrEnum):
    """The four verdicts on a claim, then the kinds of entry that are about no claim."""

    HOLDS = "holds"
    WRONG = "wrong"
    AMBIGUOUS = "ambiguous"
    UNDECIDED = "undecided"
    ERROR = "error"
    NOTE = "note"
    #: A formula of a document that states a number, but was not read or only supposes it.
    UNCHECKED = "not checked"
    #: What a document prints, and the check took as given.
    PREMISE = "premise"


_JUDGED = frozenset({Verdict.HOLDS, Verdict.WRONG, Verdict.AMBIGUOUS, Verdict.UNDECIDED})
_QUIET = frozenset({Verdict.HOLDS, Verdict.PREMISE})


@dataclass(frozen=True, repr=False)
class Entry:
    """`span` is the part of the line's text to underline."""

    source: Line
    verdict: Verdict
    message: str = ""
    hints: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    working: Callable[[], Sequence[str]] = field(default=tuple, compare=False)

    @staticmethod
    def of_error(line: Line, error: ExactSubsetError) -> Entry:
        hints = (error.hint,) if error.hint else ()
        return Entry(line, Verdict.ERROR, error.message, hints, error.span)

    @property
    def file(self) -> str:
        return self.source.file

    @property
    def line(self) -> int:
        return self.source.number

    @property
    def column(self) -> int:
        return self.source.column + self._underlined[0]

    @property
    def text(self) -> str:
        return self.source.text.strip()

    def render(self, explain: bool = False) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        if self.verdict == Verdict.UNCHECKED:
            return f"{place}: {self.verdict}: {self._excerpt()[0]}  ({self.message})"
        lines = [f"{place}: {self.verdict}" + (f": {self.message}" if self.message else "")]
        margin = " " * len(str(self.line))
        if self.text:
            shown, start, end = self._excerpt()
            lines.append(f" {self.line} | {shown}")
            if self.verdict not in _QUIET:
                lines.append(f" {margin} | {' ' * start}{'^' * max(1, end - start)}")
        notes = [*self.hints, *(self.working() if explain else ())]
        return "\n".join(lines + [f" {margin} = {note}" for note in notes])

    def annotation(self, level: str) -> str:
        """A workflow command, which GitHub shows beside the line."""
        start, end = self._underlined
        place = {"line": self.line, "col": self.column, "endColumn": self.column + end - start - 1}
        properties = {"file": self.file, **(place if self.line else {}), "title": self.verdict}
        listed = ",".join(f"{key}={_escaped(str(v), ':,')}" for key, v in properties.items())
        message = "\n".join(filter(None, (self.text, self.message, *self.hints)))
        return f"::{level} {listed}::{_escaped(message)}"

    def as_json(self, explain: bool = False) -> dict[str, object]:
        return {
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "text": self.text,
            "verdict": str(self.verdict),
            "message": "; ".join(filter(None, (self.message, *self.hints))),
        } | ({"working": list(self.working())} if explain else {})

    def __repr__(self) -> str:
        return self.render()

    @property
    def _underlined(self) -> tuple[int, int]:
        text = self.source.text
        return self.span or (len(text) - len(text.lstrip()), len(text))

    def _excerpt(self) -> tuple[str, int, int]:
        """A window on a long line, with control characters kept from the terminal."""
        (start, end), text = self._underlined, self.source.text
        left = 0 if end <= _WIDTH else max(0, start - 20)
        window = "".join(c if c.isprintable() else " " for c in text[left : left + _WIDTH])
        shown = "…" * (left > 0) + window[left > 0 :] + "…" * (len(text) > left + _WIDTH)
        return shown, start - left, min(end - left, _WIDTH)


@dataclass(frozen=True, repr=False)
class Report:
    """A `strict` report fails on what a document states and the check could not read."""

    entries: tuple[Entry, ...]
    strict: bool = False

    @property
    def claims(self) -> tuple[Entry, ...]:
        return self._those(*_JUDGED)

    @property
    def errors(self) -> tuple[Entry, ...]:
        return self._those(Verdict.ERROR)

    @property
    def notes(self) -> tuple[Entry, ...]:
        return self._those(Verdict.NOTE)

    @property
    def unchecked(self) -> tuple[Entry, ...]:
        return self._those(Verdict.UNCHECKED)

    @property
    def failures(self) -> tuple[Entry, ...]:
        failing = {*_JUDGED, Verdict.ERROR} - {Verdict.HOLDS}
        return self._those(*failing, *[Verdict.UNCHECKED] * self.strict)

    @property
    def ok(self) -> bool:
        """Whether there is a claim, every claim holds, and all could be read."""
        return bool(self.claims) and not self.failures

    @property
    def exit_status(self) -> int:
        return 2 if self.errors else 0 if self.ok else 1

    def summary(self) -> str:
        counts, total = Counter(entry.verdict for entry in self.entries), len(self.claims)
        parts = [f"{counts[v]} {v}" for v in Verdict if counts[v] and v in _JUDGED - _QUIET]
        held = counts[Verdict.HOLDS]
        text = f"{held} of {total} {'claim holds' if total == 1 else 'claims hold'}"
        if errors := counts[Verdict.ERROR]:
            parts.append(f"{errors} error{'s' * (errors > 1)}")
        if premises := counts[Verdict.PREMISE]:
            parts.append(f"{premises} premise{'s' * (premises > 1)} taken from the text")
        if unchecked := counts[Verdict.UNCHECKED]:
            parts.append(f"{unchecked} not checked" + ", which --strict forbids" * self.strict)
        return "; ".join([text if total else "no claims were checked", *parts])

    def render(self, explain: bool = False) -> str:
        """What is not checked is listed first, so that the failures are last on the screen."""
        entries = (e for e in self.entries if e.verdict != Verdict.UNCHECKED)
        shown = [e.render(explain) for e in entries if explain or e.verdict not in _QUIET]
        listed = "\n".join(entry.render() for entry in self.unchecked)
        return "\n\n".join(filter(None, [listed, *shown, self.summary()]))

    def annotations(self) -> str:
        """The report for GitHub Actions."""
        lines = [entry.annotation("error") for entry in self.failures]
        lines += [entry.annotation("warning") for entry in self.unchecked if not self.strict]
        lines += [entry.annotation("notice") for entry in self.notes]
        return "\n".join([*lines, self.summary()])

    def as_json(self, explain: bool = False) -> dict[str, object]:
        return {
            "ok": self.ok,
            "claims": [entry.as_json(explain) for entry in self.claims],
            "errors": [entry.as_json() for entry in self.errors],
            "notes": [entry.as_json() for entry in self.notes],
            "not_checked": [entry.as_json() for entry in self.unchecked],
            "premises": [entry.as_json() for entry in self._those(Verdict.PREMISE)],
        }

    def _those(self, *verdicts: Verdict) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.verdict in verdicts)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.render())}</pre>"


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)
