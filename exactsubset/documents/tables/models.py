"""A table with a model in each row, and its RSS, R², Cp and the like."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from exactsubset.claims import Scope
from exactsubset.claims.conventions import CONVENTION
from exactsubset.datafiles import CellError
from exactsubset.datafiles.tables import PrintedTable, TableCell, table_of
from exactsubset.datafiles.tables.headings import is_count, measure_of, names_members
from exactsubset.documents.tables.grid import Column, Figure, Grid, Unread, respelt
from exactsubset.errors import InputError
from exactsubset.leastsquares import MEASURES
from exactsubset.selection import conventions_of
from exactsubset.syntax import spell_name

MOST_FAULTY_ROWS = 20

_MOVE = re.compile(r"\b(?:add|enter|remov|drop|delet|omit|exclu|elimin|candidate|source)", re.I)


def model_columns(grid: Grid, scope: Scope) -> list[Column | Unread] | None:
    """None if no heading names a measure."""
    known = scope.source.names if scope.has_source else scope.settings.get("predictors", ())
    grid = _with_one_header(grid, known)
    down = any(measure_of(box.text) for box in grid[0][1:]) or not any(
        measure_of(row[0].text) for row in grid
    )
    if not down:
        grid = [list(boxes) for boxes in zip(*grid, strict=True)]
    header = grid[0]
    if not any(measure_of(box.text) for box in header):
        return None
    # A column of the predictors that enter or leave does not say what the models are.
    moves = [bool(_MOVE.search(box.text)) for box in header]
    rows = [
        ["" if move else respelt(box.text, known) for box, move in zip(row, moves, strict=True)]
        for row in grid
    ]
    faults: list[Unread] = []
    table = _read(rows, grid, known, faults)
    if table is None:
        return None
    stepwise = any(re.match(r"step|df", box.text, re.IGNORECASE) for box in header)
    if stepwise and all(len(cell.subset) < 2 for cell in table.cells) and len(table.names) > 1:
        raise InputError("each row may add its predictor to the rows above")
    return [*_columns(table, grid, scope), *faults, *_other_columns(grid)]


def _with_one_header(grid: Grid, known: Sequence[str]) -> Grid:
    """A heading that is set over two rows, as one."""
    if len(grid) < 3 or any(box.number for box in grid[0] + grid[1]):
        return grid
    if any(measure_of(row[0].text) for row in grid[2:]) or not any(b.text for b in grid[1][1:]):
        return grid
    header = [
        below if below.text in known else below._replace(text=f"{above.text} {below.text}".strip())
        for above, below in zip(grid[0], grid[1], strict=True)
    ]
    return [header, *grid[2:]]


def _read(
    rows: list[list[str]], grid: Grid, known: Sequence[str], faults: list[Unread]
) -> PrintedTable | None:
    """A row that is at fault is set aside, so that the others are still checked."""
    while True:
        try:
            return table_of(rows, known)
        except CellError as error:
            box, heading = grid[error.row][error.column], grid[0][error.column]
            impossible = bool(box.number and measure_of(heading.text))
            if not error.row or len(faults) >= min(MOST_FAULTY_ROWS, len(grid) // 2):
                raise
            if measure_of(heading.text):
                rows[error.row][error.column] = ""
            else:
                rows[error.row] = [""] * len(rows[0])
            faults.append(Unread(box, error.message, impossible))


def _columns(table: PrintedTable, grid: Grid, scope: Scope) -> Iterator[Column]:
    """With no convention given, a column of Cp, AIC or BIC may be under any one of them."""

    def figure(cell: TableCell, clause: str) -> Figure:
        names = ", ".join(spell_name(name) for name in table.names if name in cell.subset)
        expression = f"{cell.measure}({f'{names} {clause}'.strip()})"
        return Figure(grid[cell.row][cell.column], expression, cell.text)

    columns = defaultdict(list)
    for cell in table.cells:
        columns[cell.measure].append(cell)
    for measure in (measure.name for measure in MEASURES if measure.name in columns):
        cells, conventions = columns[measure], conventions_of(measure)
        if len(cells) < 3 or set(conventions) & set(scope.settings.get(CONVENTION, ())):
            conventions = ()
        clauses = ["", *(f"under {convention}" for convention in conventions)]
        readings = {clause: [figure(cell, clause) for cell in cells] for clause in clauses}
        yield Column(grid[0][cells[0].column], readings)


def _other_columns(grid: Grid) -> Iterator[Unread]:
    for heading, *boxes in zip(*grid, strict=True):
        text = heading.text
        if measure_of(text) or names_members(text) or text.casefold() == "model":
            continue
        numbers = [box.number for box in boxes if box.number]
        whole = all(number.isdigit() for number in numbers)
        if not (whole and (is_count(text) or all(len(number) < 3 for number in numbers))):
            yield Unread(heading, "it is not known what this column holds")
