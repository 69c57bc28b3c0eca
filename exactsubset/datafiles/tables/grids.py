"""A table's cells, which keep their positions when its layout is brought to one model a row."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from exactsubset.datafiles.sheets import CellError, Row, tidy
from exactsubset.datafiles.spelling import looks_numeric
from exactsubset.datafiles.tables.headings import measure_of


class Cell(NamedTuple):
    text: str
    row: int
    column: int

    def error(self, problem: str, hint: str = "") -> CellError:
        return CellError(problem, hint, self.row, self.column)


class Strip(NamedTuple):
    """A heading, and a cell for each model."""

    heading: Cell
    cells: Sequence[Cell]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


_Grid: TypeAlias = Sequence[Sequence[Cell]]


def strips_of(rows: Sequence[Row]) -> list[Strip]:
    """The table's columns, or its rows if it runs across; none if no heading is a measure."""
    width = max((len(row.cells) for row in rows), default=0)
    grid: _Grid = [
        [Cell(tidy(text), number, j) for j, text in enumerate([*cells, *[""] * width][:width])]
        for number, cells in rows
    ]
    if not _is_header(grid[0] if grid else ()):
        grid = list(zip(*grid, strict=True))
        if not _is_header(grid[0] if grid else ()):
            return []
    header, *body = _stacked([cells for cells in zip(*grid, strict=True) if _has_text(cells)])
    names = [cell.text for cell in header]
    body = [cells for cells in body if _has_text(cells) and [c.text for c in cells] != names]
    return [Strip(heading, [cells[j] for cells in body]) for j, heading in enumerate(header)]


def _is_header(cells: Sequence[Cell]) -> bool:
    """In a table that runs across, the first row may also start with a measure."""
    across = len(cells) > 1 and all(looks_numeric(cell.text) for cell in cells[1:])
    counted = [cell.text for cell in cells[1:]] == [str(i) for i in range(1, len(cells))]
    return any(measure_of(cell.text) for cell in cells) and (counted or not across)


def _has_text(cells: Sequence[Cell]) -> bool:
    return any(cell.text for cell in cells)


def _stacked(columns: _Grid) -> _Grid:
    """The rows, with panels that stand side by side under the same headings put end to end."""
    names, rows = [cells[0].text for cells in columns], list(zip(*columns, strict=True))
    width = next(k for k in range(1, len(names) + 1) if names[:k] * (len(names) // k) == names)
    return [cells[j : j + width] for j in range(0, len(names), width) for cells in rows]
