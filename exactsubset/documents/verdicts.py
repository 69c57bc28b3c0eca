"""The verdict on each statement of the prose. One that may have been misread is not checked."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, product

from exactsubset import progress
from exactsubset.claims import Entry, Verdict
from exactsubset.documents.examples import Judge
from exactsubset.documents.formulas.chains import NUMERAL, Claim, Reading, read_statement
from exactsubset.documents.formulas.models import NUMBERING, Names
from exactsubset.documents.formulas.notation import Notation
from exactsubset.documents.formulas.statements import Statement
from exactsubset.documents.formulas.tokens import spelling
from exactsubset.documents.sections import Finding, finding, remarked
from exactsubset.documents.stated import Stated

MOST_READINGS = 1_000

_STATISTIC = re.compile(r"\w\(|['⊥]")
_COEFFICIENT = re.compile(r"(?:\\hatbeta|b)_([1-9][0-9]?)")


class Prose:
    """The statements of one example."""

    def __init__(self, judge: Judge, stated: Sequence[Stated]) -> None:
        self.judge, self.section, self.stated = judge, judge.section, stated
        self.heads = Counter(_head(each.statement) for each in stated)
        #: How often each sentence states each numbered coefficient.
        self.coefficients: dict[int, Counter[int]] = defaultdict(Counter)
        for each in stated:
            if match := _COEFFICIENT.fullmatch(_head(each.statement)):
                self.coefficients[each.context.sentence][int(match[1])] += 1
        #: The sentences that have given a variable a value in passing: "at t = 0, …".
        self.supposing: set[int] = set()
        #: Whether each statement so far in this formula holds, so that what it implies must too.
        self.granted = True

    def findings(self) -> Iterator[Finding]:
        for formula, parts in groupby(self.stated, key=lambda each: each.formula):
            progress.report(f"checking {self.section.document.file}")
            found, self.granted = list[Finding](), True
            for stated in parts:
                more = list(self._judged(stated))
                self.granted &= {one.entry.verdict for one in more} == {Verdict.HOLDS}
                found += more
            yield from expecting_a_fault(found) if self.section.marked(formula, "wrong") else found

    def _judged(self, stated: Stated) -> Iterator[Finding]:
        reading, notation = self._read(stated, {})
        numeric = stated.statement.numeric or self._vouched_for(stated)
        numeric |= any(claim.text.startswith("coef(") for claim in reading.claims)
        if not numeric and (reading.problem or notation.choices):
            return
        problem, checked = reading.problem, False
        for index, claim in enumerate(reading.claims):
            if not (numeric or _STATISTIC.search(claim.text)):
                continue
            entry = self.judge(claim.text)
            if reason := self._reason_to_skip(stated, claim, entry, notation):
                problem = problem or reason
                if not (rest := claim.arithmetic()):
                    continue
                claim, entry = rest, self.judge(rest.text)
                if self._reason_to_skip(stated, claim, entry, notation):
                    continue
            checked = True
            yield self._located(claim, entry, _extent(stated.statement, reading.claims, index))
        if reading.claims and not checked and stated.context.sets_a_variable:
            self.supposing.add(stated.context.sentence)
        if problem and numeric:
            message = f"only in part: {problem}" if checked else problem
            yield remarked(self.section.document, stated.span, Verdict.UNCHECKED, message)

    def _read(self, stated: Stated, chosen: dict[str, Names]) -> tuple[Reading, Notation]:
        notation = self.judge.notation(stated.formula)
        notation.chosen = chosen
        if _COEFFICIENT.fullmatch(_head(stated.statement)):
            notation.required = _together(self.coefficients[stated.context.sentence], notation)
        subject = self.section.argument(stated.formula, "is")
        return read_statement(stated.statement, notation, subject), notation

    def _vouched_for(self, stated: Stated) -> bool:
        """Whether the author has said what this is, so that no other reading is sought."""
        return any(self.section.marked(stated.formula, word) for word in ("is", "wrong"))

    def _reason_to_skip(
        self, stated: Stated, claim: Claim, entry: Entry, notation: Notation
    ) -> str:
        holds, vouched = entry.verdict == Verdict.HOLDS, self._vouched_for(stated)
        if not vouched and self._is_supposed(stated, claim, holds):
            return "this is a supposition"
        if entry.verdict == Verdict.ERROR:
            return self._true_of_another_model(stated, claim, notation) or entry.message
        if holds or vouched:
            return ""
        if "%" in claim.text and re.search(r"[*·×] 100\b(?!%)|\b100 [*·×]", claim.text):
            return "a percentage may be meant as the number before its sign"
        if not claim.symbolic:
            return ""
        first, second = claim.terms[:2]
        fitted = first.text.startswith("fitted(") and "." in second.text
        if second.symbolic and (fitted or first.text == self.judge.scope.response):
            return "this may be a fitted equation, with its coefficients rounded"
        return notation.doubt or self._true_of_another_model(stated, claim, notation)

    def _is_supposed(self, stated: Stated, claim: Claim, holds: bool) -> bool:
        context, parameter = stated.context, self.judge.example.parameter
        name, value = claim.terms[0].text, claim.terms[1].text
        if context.denied and not holds and not context.sets_a_task:
            return True
        if not claim.symbolic:
            return False
        if name.isidentifier() and ", " in value:
            # "If x = (1, 2, 3), find …" gives the data of an exercise, unless it varies them.
            alone = self.heads[_head(stated.statement)] == 1
            if holds or (alone and context.sets_a_task):
                return False
        if context.supposed or stated.statement.conditional:
            return True
        side = stated.statement.side
        if side and (not self.granted or (side == "if" and not holds)):
            return True
        if holds:
            return False
        scope, bound = self.judge.scope, claim.terms[1].relation not in ("=", "≈")
        ideal = value == "0" or (value == "1" and name.startswith(("R2", "length")))
        if context.general and (ideal or bound):
            return True
        if context.without_intercept and scope.has_source and scope.source.intercept:
            return True
        varies = isinstance(scope.values.get(name), tuple)
        varies |= context.sets_a_variable or bool(parameter and name == parameter.name)
        one_value = name.isidentifier() and all(map(NUMERAL.fullmatch, value.split("/")))
        return (varies and one_value) or context.assumed or context.sentence in self.supposing

    def _true_of_another_model(self, stated: Stated, claim: Claim, notation: Notation) -> str:
        readings, tried = product(*notation.choices.values()), {claim.text}
        for options in islice(readings, 1, MOST_READINGS):
            chosen = dict(zip(notation.choices, options, strict=True))
            for other in self._read(stated, chosen)[0].claims:
                same = [term.span for term in other.terms] == [term.span for term in claim.terms]
                if same and other.text not in tried and self.judge.holds(other.text):
                    model = next((m for label, m in chosen.items() if label != NUMBERING), ())
                    return (
                        f"it names no model, and is true as {other.text}; "
                        f"if that is meant, mark it `model {{{', '.join(model)}}}`"
                    )
                tried.add(other.text)
        return "it does not say which models are meant" if next(readings, None) else ""

    def _located(self, claim: Claim, entry: Entry, extent: tuple[int, int]) -> Finding:
        document = self.section.document
        fault = None
        if entry.span and entry.verdict != Verdict.HOLDS:
            left, right = claim.term_at(entry.span[0]).span
            part, source = claim.text[slice(*entry.span)], document.text[left:right]
            if source.count(part) == 1:
                left, right = left + source.find(part), left + source.find(part) + len(part)
            fault = (left, right) if extent[0] <= left < right else None
        return finding(document, extent, self.judge.showing(entry, claim.text), fault)


def expecting_a_fault(findings: Sequence[Finding]) -> Iterator[Finding]:
    """What is marked as wrong passes if some of it is."""
    verdicts = {found.entry.verdict for found in findings}
    for index, found in enumerate(findings):
        entry = found.entry
        if entry.verdict == Verdict.WRONG:
            message = f"wrong, as it is marked: {entry.message}"
            entry = replace(entry, verdict=Verdict.HOLDS, message=message)
        elif verdicts == {Verdict.HOLDS} and not index:
            entry = replace(entry, verdict=Verdict.WRONG, message="this is marked wrong, but holds")
        yield found._replace(entry=entry)


def _extent(statement: Statement, claims: Sequence[Claim], index: int) -> tuple[int, int]:
    """A row that carries a chain on starts at the first member that is its own."""
    terms, start = claims[index].terms, statement.start
    if index:
        start = next((t for t in terms if t not in claims[index - 1].terms), terms[-1]).span[0]
    return start, terms[-1].span[1] if index + 1 < len(claims) else statement.end


def _head(statement: Statement) -> str:
    return spelling(statement.members[0].tokens)


def _together(counts: Counter[int], notation: Notation) -> Names:
    """A sentence that gives β̂₁ and β̂₂, once each, speaks of a model that has both."""
    names = tuple(map(notation.numbered, counts))
    return names if len(counts) > 1 and set(counts.values()) == {1} and all(names) else ()
