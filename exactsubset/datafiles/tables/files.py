"""`read_table`: from a file to a table."""

import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from exactsubset.datafiles.delimited import find_layout, split_rows
from exactsubset.datafiles.sheets import HEAD_ROWS, CellError, Row, filled, listed, located, tidy
from exactsubset.datafiles.spelling import looks_numeric, mark_named
from exactsubset.datafiles.tables.grids import strips_of
from exactsubset.datafiles.tables.headings import measure_of
from exactsubset.datafiles.tables.printed import PrintedTable, distinct, printed_table
from exactsubset.datafiles.tables.printouts import printouts
from exactsubset.datafiles.tables.steps import formula_members
from exactsubset.datafiles.workbooks import SUFFIXES, workbook_rows
from exactsubset.errors import InputError, Refused
from exactsubset.files import read_text
from exactsubset.leastsquares import MEASURES, Names, RssTable

MAX_BYTES = 10_000_000


def read_table(
    path: str | os.PathLike[str],
    *,
    measure: str | None = None,
    predictors: Names | None = None,
    current: Names | None = None,
    n: int | None = None,
    intercept: bool = True,
    decimal: str | None = None,
    sheet: str | None = None,
) -> RssTable:
    """The table of RSS, R², adjusted R², AIC or log-likelihood in a CSV, text or xlsx file."""
    printed = read_printed_table(
        path, predictors=predictors, current=current, decimal=decimal, sheet=sheet
    )
    return printed.table(measure=measure, n=n, intercept=intercept)


def read_printed_table(
    path: str | os.PathLike[str],
    *,
    predictors: Names | None = None,
    current: Names | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> PrintedTable:
    """The figures as printed. A cell's `row` is its line in the file."""
    path = Path(path)
    place, parts = f"{path}, line {{}}", []
    start = None if current is None else listed(current)
    try:
        for place, rows, formula, semicolons in _tables(path, sheet):  # noqa: B007
            members = formula_members(formula) if formula else start
            if strips := strips_of(rows):
                known, mark = listed(predictors or ()), mark_named(decimal)
                parts.append(printed_table(strips, known, members, mark, semicolons))
        if not parts:
            hint = f"head a column with one of {', '.join(measure.name for measure in MEASURES)}"
            raise InputError(f"{path} has no table of models", hint)
        return _merged(parts)
    except CellError as error:
        message = f"{located(place, error.row)}: {error.message}"
        raise CellError(message, error.hint, error.row, error.column) from None


def holds_table(path: Path, sheet: str | None = None) -> bool:
    """Whether the file's header names a measure, and no response called y."""
    if not os.path.isfile(path) or path.stat().st_size > MAX_BYTES:  # a pipe can be read only once
        return False
    try:
        _, rows, *_ = next(_tables(path, sheet), ("", []))
    except CellError:
        return True
    strips = strips_of(rows)
    return bool(strips) and not any(strip.heading.text.casefold() == "y" for strip in strips)


def _tables(path: Path, sheet: str | None) -> Iterator[tuple[str, list[Row], str | None, bool]]:
    """The place, the rows, the current model's formula, and whether semicolons part the cells."""
    if os.path.isfile(path) and path.stat().st_size > MAX_BYTES:
        raise Refused(f"{path} is larger than {MAX_BYTES // 10**6} MB, the limit for a table")
    place, separator = f"{path}, line {{}}", ""
    if path.suffix.lower() in SUFFIXES:
        place, rows, index = workbook_rows(path, _is_measure, sheet)
    else:
        text = read_text(path)
        lines = io.StringIO(text).readlines()
        separator, rows, index = find_layout(path, lines[:HEAD_ROWS], _is_measure, "\t;,|")
        if len(rows[index].cells) < 2 or not any(map(_is_measure, rows[index].cells)):
            yield from ((place, rows, formula, False) for rows, formula in printouts(text))
            return
        rows = list(filled(split_rows(place, lines, separator, 1)))
    # In a table that runs across, the measure's row has the models above it.
    while index and _is_across(rows[index]):
        index -= 1
    titles = [cell for row in rows[:index] for cell in row.cells if "~" in cell]
    width = len(rows[index].cells)
    body = [_fitted(row, width) for row in rows[index:]]
    yield place, body, titles[-1] if titles and _has_moves(body) else None, separator == ";"


def _is_measure(cell: str) -> bool:
    return bool(measure_of(tidy(cell)))


def _is_across(row: Row) -> bool:
    first, *rest = filter(str.strip, row.cells)
    return _is_measure(first) and bool(rest) and all(map(looks_numeric, rest))


def _has_moves(rows: Sequence[Row]) -> bool:
    return any("<none>" in cell for row in rows for cell in row.cells)


def _fitted(row: Row, width: int) -> Row:
    """Mend a list of names whose commas have no quotes around them."""
    cells = list(row.cells)
    while len(cells) > width and not cells[-1].strip():
        cells.pop()
    words = [j for j, cell in enumerate(cells) if not looks_numeric(cell)]
    if (extra := len(cells) - width) > 0:
        if len(words) != extra + 1 or words[-1] != words[0] + extra:
            problem = f"this row has {len(cells)} cells, but the header has {width}"
            raise CellError(problem, "put quotes around a cell that holds commas", row.number, 0)
        cells[words[0] : words[-1] + 1] = [",".join(cells[j] for j in words)]
    return Row(row.number, cells)


def _merged(parts: Sequence[PrintedTable]) -> PrintedTable:
    """R prints a table for each step."""
    return replace(
        parts[0],
        names=tuple(dict.fromkeys(name for part in parts for name in part.names)),
        cells=distinct(cell for part in parts for cell in part.cells),
        df={name: k for part in parts for name, k in part.df.items()},
    )
