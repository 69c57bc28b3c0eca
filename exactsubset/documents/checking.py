"""Checking a document: for each example, its premises, then its claims, formulas and tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from exactsubset.claims import Line, Verdict, read_example
from exactsubset.claims.checking import Example, check_example
from exactsubset.documents.examples import Judge
from exactsubset.documents.pieces import Broken, Document
from exactsubset.documents.printed import Printed, printed_premises
from exactsubset.documents.sections import Finding, Section, finding, remarked, sections
from exactsubset.documents.stated import Stated, stated_in
from exactsubset.documents.tables.checking import check_table, numeric_tables, table_premises
from exactsubset.documents.tables.grid import Grid
from exactsubset.documents.verdicts import Prose


def check_document(document: Document) -> list[Finding]:
    parts = sections(document)
    findings = [found for section in parts for found in _check_section(section)]
    findings += (
        remarked(document, (piece.start, piece.end), Verdict.UNCHECKED, piece.reason)
        for piece in document.pieces
        if isinstance(piece, Broken) and not parts[0].marked(piece, "skip")
    )
    return sorted(findings, key=lambda found: found.start)


def examples_in(document: Document) -> Iterator[Example]:
    """Each example, with the premises that its text prints."""
    for section in sections(document):
        yield _read(section, stated_in(section, []), numeric_tables(section).values())[0]


def _check_section(section: Section) -> Iterator[Finding]:
    unread = list(section.faults)
    stated, tables = stated_in(section, unread), numeric_tables(section)
    example, adopted = _read(section, stated, tables.values())
    judge, taken = Judge(section, example), {premise.span for premise in adopted.values()}
    yield from unread
    yield from _check_lines(section, example, adopted)
    yield from Prose(judge, [each for each in stated if each.span not in taken]).findings()
    for table, grid in tables.items():
        yield from check_table(table, grid, judge, taken)


def _read(
    section: Section, stated: Sequence[Stated], grids: Iterable[Grid]
) -> tuple[Example, dict[Line, Printed]]:
    """The example, and the premises that it takes from the text, each as a line."""
    example = read_example(section.lines)
    if example.parameter:
        return example, {}
    scope, declared = example.scope, section.headed or bool(section.lines)
    has_data = scope.has_source and not scope.table
    tabled = [] if has_data else [p for grid in grids for p in table_premises(grid, scope)]
    printed = printed_premises(scope, tabled, stated, declared)
    adopted = {section.document.line(premise.span[0], premise.text): premise for premise in printed}
    return read_example([*adopted, *section.lines]) if adopted else example, adopted


def _check_lines(
    section: Section, example: Example, adopted: Mapping[Line, Printed]
) -> Iterator[Finding]:
    """What is in the claims language: the comments, and the premises taken from the text."""
    document = section.document
    for entry in check_example(example):
        if entry.source in adopted:
            yield finding(document, adopted[entry.source].span, entry)
        else:
            start = section.lines.get(entry.source, section.start)
            yield Finding(start, start + len(entry.source.text), entry)
    for premise in adopted.values():
        if premise.keyword == "given":
            yield remarked(document, premise.span, Verdict.PREMISE, premise.text)
        else:
            reason = f"no premise says what {premise.name} is, so it is taken as printed"
            yield remarked(document, premise.span, Verdict.UNCHECKED, reason)
