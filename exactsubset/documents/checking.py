"""Checking a document: for each example, its premises, then its claims, formulas and tables."""

from collections.abc import Iterator

from exactsubset.claims import Verdict, read_example
from exactsubset.claims.checking import check_example
from exactsubset.documents.examples import Judge
from exactsubset.documents.pieces import Broken, Document
from exactsubset.documents.printed import printed_premises
from exactsubset.documents.sections import Finding, Section, finding, remarked, sections
from exactsubset.documents.stated import stated_in
from exactsubset.documents.verdicts import Prose


def check_document(document: Document) -> list[Finding]:
    findings = [found for section in sections(document) for found in _check_section(section)]
    findings += (
        remarked(document, (piece.start, piece.end), Verdict.UNCHECKED, piece.reason)
        for piece in document.pieces
        if isinstance(piece, Broken)
    )
    return sorted(findings, key=lambda found: found.start)


def _check_section(section: Section) -> Iterator[Finding]:
    document, unread = section.document, list(section.faults)
    stated = stated_in(section, unread)
    yield from unread
    example = read_example(section.lines)
    declared = bool(section.start or section.lines)
    printed = [] if example.parameter else printed_premises(example.scope, stated, declared)
    adopted = {document.line(premise.stated.span[0], premise.text): premise for premise in printed}
    if adopted:
        example = read_example([*adopted, *section.lines])
    for entry in check_example(example):
        if entry.source in adopted:
            yield finding(document, adopted[entry.source].stated.span, entry)
        else:
            start = section.lines.get(entry.source, section.start)
            yield Finding(start, start + len(entry.source.text), entry)
    for premise in printed:
        if premise.keyword == "given":
            yield remarked(document, premise.stated.span, Verdict.PREMISE, premise.text)
        else:
            advice = f"nothing says what {premise.name} is, so it is taken as printed"
            yield remarked(document, premise.stated.span, Verdict.UNCHECKED, advice)
    taken = {premise.stated.span for premise in printed}
    stated = [each for each in stated if each.span not in taken]
    yield from Prose(Judge(section, example), stated).findings()
