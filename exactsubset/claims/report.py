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
    """The four verdicts on a claim, then two kinds of entry that are about no claim."""

    HOLDS = "holds"
    WRONG = "wrong"
    AMBIGUOUS = "ambiguous"
    UNDECIDED = "undecided"
    ERROR = "error"
    NOTE = "note"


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
        lines = [f"{place}: {self.verdict}" + (f": {self.message}" if self.message else "")]
        margin = " " * len(str(self.line))
        if self.text:
            shown, start, end = self._excerpt()
            lines.append(f" {self.line} | {shown}")
            if self.verdict != Verdict.HOLDS:
                lines.append(f" {margin} | {' ' * start}{'^' * max(1, end - start)}")
        notes = [*self.hints, *(self.working() if explain else ())]
        return "\n".join(lines + [f" {margin} = {note}" for note in notes])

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
    entries: tuple[Entry, ...]

    @property
    def claims(self) -> tuple[Entry, ...]:
        return tuple(e for e in self.entries if e.verdict not in (Verdict.ERROR, Verdict.NOTE))

    @property
    def errors(self) -> tuple[Entry, ...]:
        return tuple(e for e in self.entries if e.verdict == Verdict.ERROR)

    @property
    def notes(self) -> tuple[Entry, ...]:
        return tuple(e for e in self.entries if e.verdict == Verdict.NOTE)

    @property
    def ok(self) -> bool:
        """Whether there is a claim, every claim holds, and all could be read."""
        return not self.errors and {e.verdict for e in self.claims} == {Verdict.HOLDS}

    @property
    def exit_status(self) -> int:
        return 2 if self.errors else 0 if self.ok else 1

    def summary(self) -> str:
        counts, total = Counter(entry.verdict for entry in self.claims), len(self.claims)
        parts = [f"{counts[v]} {v}" for v in Verdict if counts[v] and v != Verdict.HOLDS]
        held = counts[Verdict.HOLDS]
        text = f"{held} of {total} {'claim holds' if total == 1 else 'claims hold'}"
        if errors := len(self.errors):
            parts.append(f"{errors} error{'s' * (errors > 1)}")
        return "; ".join([text if total else "no claims were checked", *parts])

    def render(self, explain: bool = False) -> str:
        shown = [e.render(explain) for e in self.entries if explain or e.verdict != Verdict.HOLDS]
        return "\n\n".join([*shown, self.summary()])

    def as_json(self, explain: bool = False) -> dict[str, object]:
        return {
            "ok": self.ok,
            "claims": [entry.as_json(explain) for entry in self.claims],
            "errors": [entry.as_json() for entry in self.errors],
            "notes": [entry.as_json() for entry in self.notes],
        }

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.render())}</pre>"
