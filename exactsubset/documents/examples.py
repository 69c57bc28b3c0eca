"""One example of a document, ready to judge what its formulas and tables are read as."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flint import fmpq

from exactsubset.claims import Entry, Line, Scope, Verdict, judge, parse_claim
from exactsubset.claims.checking import Example
from exactsubset.claims.ranges import judge_range
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.documents.formulas.notation import Notation
from exactsubset.documents.pieces import Piece
from exactsubset.documents.sections import Section
from exactsubset.errors import ExactSubsetError

#: Any value of a parameter that is in its range shows what names the example has.
_SAMPLES = [sign * fmpq(3, 2) ** power for power in range(-8, 20) for sign in (1, -1)]


@dataclass
class Judge:
    section: Section
    example: Example

    @cached_property
    def scope(self) -> Scope:
        """Where the names are looked up. If a premise is at fault, only arithmetic is judged."""
        if not self.example.sound:
            return Scope()
        if not (parameter := self.example.parameter):
            return self.example.scope
        for value in _SAMPLES:
            with suppress(ExactSubsetError):
                if scope := parameter.scope_at(value):
                    return scope
        return Scope()

    def __call__(self, text: str) -> Entry:
        line, parameter = Line(self.section.document.file, 0, text), self.example.parameter
        try:
            claim = parse_claim(text)
            if parameter and self.example.sound:
                check_vocabulary(claim)
                return judge_range(parameter, line, claim)
            return judge(claim, self.scope).entry(line)
        except ExactSubsetError as error:
            return Entry.of_error(line, error)
        except RecursionError:
            return Entry(line, Verdict.ERROR, "this is built from too long a chain of steps")

    def holds(self, text: str) -> bool:
        """Quicker than a call, as it puts no failure in words."""
        if self.example.parameter:
            return self(text).verdict == Verdict.HOLDS
        try:
            return judge(parse_claim(text), self.scope).verdict == Verdict.HOLDS
        except ExactSubsetError:
            return False

    def notation(self, piece: Piece) -> Notation:
        """The notation of a formula or a table, with the model that it is marked with."""
        notation = Notation(self.scope, **self._habits)
        if model := self.section.argument(piece, "model"):
            listed = notation.listed(model.strip("{}"))
            # An unknown name is kept, so that each formula which needs the model reports it.
            notation.marked = (model,) if listed is None else tuple(listed)
        return notation

    @staticmethod
    def showing(entry: Entry, text: str) -> Entry:
        """The entry, with how its formula was read: as a hint if it fails, or else as working."""
        reading = f"read as {text}"
        if entry.verdict != Verdict.HOLDS:
            return replace(entry, hints=(*entry.hints, reading))
        return replace(entry, working=lambda: [reading, *entry.working()])

    @cached_property
    def _habits(self) -> dict[str, Any]:
        text = self.section.document.text[self.section.start : self.section.end].lower()
        return {"has_residuals": "resid" in text, "counts_from_zero": "_0" in text.replace("{", "")}
