"""The verdict on each statement of the prose. One that may have been misread is not checked."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from exactsubset import progress
from exactsubset.claims import Entry, Verdict
from exactsubset.documents.examples import Judge
from exactsubset.documents.formulas.chains import NUMERAL, Claim, Reading, read_statement
from exactsubset.documents.formulas.notation import NUMBERING, Names, Notation
from exactsubset.documents.formulas.tokens import spelling
from exactsubset.documents.sections import Finding, Section, finding, remarked
from exactsubset.documents.stated import Stated

MOST_READINGS = 1_000

_SYMBOL = re.compile(r"(?<![\w.])(?!sqrt|cbrt|abs|min|max|ln|exp)[^\W\d]|`")
_STATISTIC = re.compile(r"\w\(|['⊥]")
_COEFFICIENT = re.compile(r"(?:\\hatbeta|b)_([1-9][0-9]*)")


def judge_statements(section: Section, judge: Judge, stated: Sequence[Stated]) -> Iterator[Finding]:
    sentences, formulas = defaultdict(list), defaultdict(list)
    for each in stated:
        sentences[each.context.sentence].append(each)
        formulas[each.formula].append(each)
    for formula, parts in formulas.items():
        notation = judge.notation(formula)
        if not notation.models:
            notation.required = _coefficients_named(sentences[parts[0].context.sentence], notation)
        progress.report(f"checking {section.document.file}")
        found = [f for each in parts for f in _Statement(section, judge, each, notation).findings()]
        yield from expecting_a_fault(found) if section.marked(formula, "wrong") else found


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


def _coefficients_named(sentence: Sequence[Stated], notation: Notation) -> Names:
    """A sentence that gives β̂₁ and β̂₂, once each, speaks of a model that has both."""
    heads = (_COEFFICIENT.fullmatch(spelling(s.statement.members[0].tokens)) for s in sentence)
    counts = Counter(int(head[1][:9]) for head in heads if head)
    names = tuple(map(notation.numbered, counts))
    return names if len(counts) > 1 and set(counts.values()) == {1} and all(names) else ()


class _Statement:
    def __init__(self, section: Section, judge: Judge, stated: Stated, notation: Notation) -> None:
        self.document, self.judge, self.stated = section.document, judge, stated
        self.usual = notation
        subject = section.marked(stated.formula, "is")
        self.subject = subject.argument if subject else ""
        #: The author has said what this is, so no supposition is looked for.
        self.vouched = bool(subject or section.marked(stated.formula, "wrong"))

    def findings(self) -> Iterator[Finding]:
        reading, notation = self._read({})
        numeric = self.stated.statement.numeric or self.vouched
        numeric |= any(claim.text.startswith("coef(") for claim in reading.claims)
        if not numeric and (reading.problem or notation.choices):
            return
        problem, checked = reading.problem, False
        for index, claim in enumerate(reading.claims):
            if not (numeric or _STATISTIC.search(claim.text)):
                continue
            entry = self.judge(claim.text)
            if reason := self._reason_to_skip(claim, index, entry, notation):
                problem = problem or reason
            else:
                checked = True
                yield self._located(claim, entry, first=index == 0, last=claim is reading.claims[-1])
        if problem and numeric:
            message = f"only in part: {problem}" if checked else problem
            yield remarked(self.document, self.stated.span, Verdict.UNCHECKED, message)

    def _read(self, chosen: dict[str, Names]) -> tuple[Reading, Notation]:
        notation = replace(self.usual, chosen=chosen, choices={})
        return read_statement(self.stated.statement, notation, self.subject), notation

    def _reason_to_skip(self, claim: Claim, index: int, entry: Entry, notation: Notation) -> str:
        holds = entry.verdict == Verdict.HOLDS
        if not self.vouched and (reason := self._supposition(claim, holds)):
            return reason
        if entry.verdict == Verdict.ERROR:
            return entry.message
        if holds or self.vouched:
            return ""
        texts = [term.text for term in claim.terms]
        if any(t.endswith("%") for t in texts) and re.search(r"[*·×] 100\b|\b100 [*·×]", claim.text):
            return "a percentage may be meant as the number before its sign"
        response = self.judge.scope.response
        if response in texts and not all(t == response or not _SYMBOL.search(t) for t in texts):
            return f"this may be the fitted equation, not a claim about {response}"
        if not _SYMBOL.search(claim.text):
            return ""
        return notation.doubt or self._true_of_another_model(index, notation)

    def _supposition(self, claim: Claim, holds: bool) -> str:
        context, names = self.stated.context, self.judge.scope.values
        if not _SYMBOL.search(claim.text):
            return "this is a supposition" if context.supposed and not holds and re.search(
                r"\b(?:if|whether|unless) ?.$", context.before
            ) else ""
        if context.supposed or self.stated.statement.conditional or (context.assumed and not holds):
            return "this is a supposition"
        name, value = claim.terms[0].text, claim.terms[1].text
        if name.isidentifier() and NUMERAL.fullmatch(value) and not holds:
            if context.sets_a_variable or isinstance(names.get(name), tuple):
                return f"this may give {name} a value for the moment"
        return ""

    def _true_of_another_model(self, index: int, notation: Notation) -> str:
        labels, readings = list(notation.choices), product(*notation.choices.values())
        usual = self._read({})[0].claims
        for options in islice(readings, 1, MOST_READINGS):
            chosen = dict(zip(labels, options, strict=True))
            claims = self._read(chosen)[0].claims
            if len(claims) != len(usual) or claims[index].text == usual[index].text:
                continue
            if self.judge.holds(claims[index].text):
                model = next((m for label, m in chosen.items() if label != NUMBERING), ())
                return (
                    f"this is true if read as {claims[index].text}, but does not name its model; "
                    f"if that is meant, mark it `model {{{', '.join(model)}}}`"
                )
        return "it does not say which models are meant" if next(readings, None) else ""

    def _located(self, claim: Claim, entry: Entry, first: bool, last: bool) -> Finding:
        """A row that carries a chain on starts at its own first member."""
        text, statement = self.document.text, self.stated.statement
        start = statement.start if first else claim.terms[1].span[0]
        end = statement.end if last else claim.terms[-1].span[1]
        fault = None
        if entry.span and entry.verdict != Verdict.HOLDS:
            term, part = claim.term_at(entry.span[0]), claim.text[slice(*entry.span)]
            fault, source = term.span, text[slice(*term.span)]
            if source.count(part) == 1:
                fault = (at := fault[0] + source.find(part)), at + len(part)
        if fault and fault[0] < start:
            fault = None
        return finding(self.document, (start, end), self.judge.showing(entry, claim.text), fault)
