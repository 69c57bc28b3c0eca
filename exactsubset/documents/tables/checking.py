"""What a table gives as a premise, and the verdict on each of its other cells."""

from collections.abc import Collection, Iterator, Sequence

from exactsubset.claims import Scope, Verdict
from exactsubset.documents.examples import Judge
from exactsubset.documents.pieces import Table
from exactsubset.documents.printed import Printed
from exactsubset.documents.sections import Finding, Section, finding, remarked
from exactsubset.documents.tables.coefficients import coefficient_columns
from exactsubset.documents.tables.grid import Column, Figure, Grid, Unread, grid_of
from exactsubset.documents.tables.models import model_columns
from exactsubset.documents.tables.vectors import data_vectors, strips_of, vector_column
from exactsubset.documents.verdicts import expecting_a_fault
from exactsubset.errors import InputError
from exactsubset.syntax import spell_name

#: A reading of a column is chosen on this many of its cells.
_SAMPLE = 16


def numeric_tables(section: Section) -> dict[Table, Grid]:
    tables = (table for table in section.tables if not section.marked(table, "skip"))
    grids = {table: grid_of(table, section.document.macros) for table in tables}
    return {t: grid for t, grid in grids.items() if any(b.number for row in grid for b in row)}


def table_premises(grid: Grid, scope: Scope) -> Iterator[Printed]:
    """The vectors of a table that has the response, or else the first column of figures."""
    try:
        strips = [strip for strip in strips_of(grid)[0] if strip.boxes]
        if scope.response in (strip.name for strip in strips):
            if all(box.number for strip in strips for box in strip.boxes):
                for strip, vector in data_vectors(strips):
                    yield Printed(strip.heading.span, spell_name(strip.name), vector)
        elif (columns := model_columns(grid, scope)) and isinstance(columns[0], Column):
            for box, expression, value in columns[0].readings[""]:
                yield Printed(box.span, expression, value)
    except InputError:
        return  # checking the table says why it cannot be read


def check_table(
    table: Table, grid: Grid, judge: Judge, taken: Collection[tuple[int, int]]
) -> Iterator[Finding]:
    """`taken` are the cells, and the headings of the columns, that serve as premises."""
    section, document = judge.section, judge.section.document
    try:
        columns = _columns(table, grid, judge)
    except InputError as error:
        span = grid[0][0].cell.start, grid[-1][-1].cell.end
        yield remarked(document, span, Verdict.UNCHECKED, error.message)
        return
    found: list[Finding] = []
    for column in columns:
        if isinstance(column, Unread):
            verdict = Verdict.WRONG if column.wrong else Verdict.UNCHECKED
            found.append(remarked(document, column.box.span, verdict, column.reason))
        elif column.heading.span not in taken:
            found += _check_column(column, judge, taken)
    yield from expecting_a_fault(found) if section.marked(table, "wrong") else found


def _columns(table: Table, grid: Grid, judge: Judge) -> Sequence[Column | Unread]:
    scope, macros = judge.scope, judge.section.document.macros
    if columns := coefficient_columns(grid, scope) or model_columns(grid, scope):
        return columns
    strips, totals = strips_of(grid)
    numeric = [strip for strip in strips if any(box.number for box in strip.boxes)]
    columns = [vector_column(strip, judge.notation(table), macros) for strip in numeric]
    if not any(isinstance(column, Column) for column in columns):
        raise InputError("this is not read as a table of models, of coefficients or of the data")
    return [*columns, *totals]


def _check_column(
    column: Column, judge: Judge, taken: Collection[tuple[int, int]]
) -> Iterator[Finding]:
    section, document, heading = judge.section, judge.section.document, column.heading.span
    usual = next(iter(column.readings))
    name = _borne_out(column, judge) if len(column.readings) > 1 or not column.certain else usual
    if name is None and not column.certain:
        yield remarked(document, heading, Verdict.UNCHECKED, f"few of its cells hold {usual}")
        return
    if name not in (usual, None):
        yield remarked(document, heading, Verdict.NOTE, f"read {name}, as its cells bear out")
    for figure in column.readings[name or usual]:
        if figure.box.span in taken or section.marked(figure.box.cell, "skip"):
            continue
        found = [_check_cell(figure, judge)]
        yield from expecting_a_fault(found) if section.marked(figure.box.cell, "wrong") else found


def _borne_out(column: Column, judge: Judge) -> str | None:
    """The reading under which most cells hold, if that is more than half of them."""
    shares = {}
    for name, figures in column.readings.items():
        sample = figures[:: 1 + len(figures) // (_SAMPLE + 1)]
        shares[name] = sum(judge.holds(figure.claim) for figure in sample) / len(sample)
        if shares[name] == 1:
            break
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > 1 / 2 else None


def _check_cell(figure: Figure, judge: Judge) -> Finding:
    document, entry = judge.section.document, judge(figure.claim)
    if entry.verdict in (Verdict.ERROR, Verdict.UNDECIDED):
        return remarked(document, figure.box.span, Verdict.UNCHECKED, entry.message)
    return finding(document, figure.box.span, judge.showing(entry, figure.claim))
