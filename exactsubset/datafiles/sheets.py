"""A sheet of text cells: its header, found below any titles, and its rows a block at a time."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from exactsubset.datafiles.blocks import Block
from exactsubset.datafiles.spelling import MISSING, looks_numeric
from exactsubset.errors import InputError

#: Whether a cell is one that only the header would hold, such as the response's name.
Heading: TypeAlias = Callable[[str], bool]

HEAD_ROWS = 200
_SHORT_RULE = re.compile(r"(?:--+|:-+:?|-+:) *")
_DECORATION = re.compile(r"\s*(?:(?:```|~~~)\w*|[-=:+_| ]{3,})?\s*")


class Row(NamedTuple):
    number: int
    cells: Sequence[str]


class CellError(InputError):
    """A fault in one cell. `row` is as its source numbers it; `column` counts from 0."""

    def __init__(self, message: str, hint: str, row: int, column: int) -> None:
        super().__init__(message, hint)
        self.row, self.column = row, column


@dataclass(frozen=True)
class Sheet:
    """`place` words a row's number: "cement.csv, line {}". `blocks` starts afresh at each call."""

    place: str
    header: Sequence[str]
    blocks: Callable[[], Iterable[Block]]
    semicolons: bool = False
    large: bool = False

    @staticmethod
    def of(place: str, header: Row, rows: Iterable[Row], *, large: bool = False) -> Sheet:
        names = column_names(place, header)
        block = block_of(place, names, rows)
        return Sheet(place, names, lambda: [block], large=large)

    def error(self, row: int, column: int, problem: str, hint: str = "") -> CellError:
        name = f"column {self.header[column] or column + 1}"
        return CellError(f"{located(self.place, row, name)}: {problem}", hint, row, column)


def located(place: str, row: int, detail: str = "") -> str:
    before, numbered, after = place.rpartition("{}")
    return ", ".join(filter(None, [f"{before}{row}{after}" if numbered else place, detail]))


def tidy(text: str) -> str:
    """The same text however it was typed: accents composed, and single spaces."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def listed(names: str | Iterable[object]) -> list[str]:
    return [names] if isinstance(names, str) else list(map(str, names))


def is_blank(cells: Sequence[str]) -> bool:
    """Nothing but spaces, or a rule or a code fence."""
    return all(map(_DECORATION.fullmatch, cells)) or _is_markdown_rule(cells)


def _is_markdown_rule(cells: Sequence[str]) -> bool:
    """Between outer bars, as in |:-|-:|, a rule may have fewer than three dashes."""
    inner = cells[1:-1]
    return bool(inner) and not (cells[0] or cells[-1]) and all(map(_SHORT_RULE.fullmatch, inner))


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if not is_blank(row.cells))


def find_header(rows: Sequence[Row], heading: Heading) -> tuple[tuple[int, ...], int]:
    """How much the likeliest row looks like the header, and its index.

    The header names what is sought, and has rows of numbers below it, of its own width.
    """

    def likeness(index: int) -> tuple[int, ...]:
        cells = rows[index].cells
        width = sum(bool(cell.strip()) for cell in cells)

        def fits(row: Row) -> bool:
            numbers = any(map(looks_numeric, row.cells))
            return numbers and abs(len(row.cells) - len(cells)) <= 1 < min(width, len(row.cells))

        named = any(heading(tidy(cell)) for cell in cells)
        below = sum(1 for _ in takewhile(fits, rows[index + 1 : index + 4]))
        return named, not any(map(looks_numeric, cells)) and below, width

    named = [i for i, row in enumerate(rows) if any(heading(tidy(cell)) for cell in row.cells)]
    index = max(named[:10] or range(min(10, len(rows))), key=likeness)
    return likeness(index), index


def check_titles(place: str, titles: Sequence[Row], header: Row) -> None:
    """What stands above the header is skipped, so it must not be data."""
    width = sum(bool(cell.strip()) for cell in header.cells)
    names = set(map(tidy, header.cells))
    for number, cells in titles:
        cells = [cell for cell in map(tidy, cells) if cell]
        if (len(cells) >= width and all(map(looks_numeric, cells))) or set(cells) == names - {""}:
            problem = f"this is part of a table, but the header is at {header.number}"
            raise InputError(f"{located(place, number)}: {problem}", "keep one table to a file")


def column_names(place: str, header: Row) -> list[str]:
    names = list(map(tidy, header.cells))
    if all(looks_numeric(name) or name in MISSING for name in names):
        hint = "add a first row with the columns' names"
        raise InputError(f"{located(place, header.number)}: there is no header", hint)
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            problem = f"{located(place, header.number)}: two columns are called `{name}`"
            raise CellError(problem, "rename one", header.number, names.index(name))
    return names


def block_of(place: str, names: Sequence[str], rows: Iterable[Row]) -> Block:
    """The rows by column. A row that is too long or too short is never taken to fit."""
    width, numbers, body = len(names), [], []
    named = max(i for i, name in enumerate(names, 1) if name)
    for number, cells in filled(rows):
        if len(cells) != width:
            if cells[0].startswith("# "):
                continue
            if len(cells) < named or not is_blank(cells[width:]):
                problem = f"this row has {len(cells)} cell{'s' * (len(cells) != 1)}"
                hint = (
                    "put quotes around a value that holds the separator"
                    if len(cells) > width
                    else "write NA for a missing value, and remove notes below the table"
                )
                message = f"{located(place, number)}: {problem}, but the header has {named}"
                raise CellError(message, hint, number, 0)
            cells = [*cells, *[""] * width][:width]
        numbers.append(number)
        body.append(cells)
    return Block(numbers, list(zip(*body, strict=True)) or [()] * width)
