"""Text files, whose cells are parted by tabs, semicolons, commas, bars or spaces."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, repeat
from math import inf
from pathlib import Path

from exactsubset import progress
from exactsubset.datafiles.blocks import Block, PlainBlock
from exactsubset.datafiles.sheets import (
    HEAD_ROWS,
    Heading,
    Row,
    Sheet,
    block_of,
    check_titles,
    column_names,
    filled,
    find_header,
    located,
)
from exactsubset.errors import InputError, Refused
from exactsubset.files import read_text

MAX_BYTES = 2_000_000_000
_LARGE_BYTES = 150_000
_BLOCK_CELLS, _BLOCK_ROWS = 100_000, 500


def text_sheet(path: Path, heading: Heading) -> Sheet:
    place, size = f"{path}, line {{}}", path.stat().st_size if os.path.isfile(path) else 0
    if size > MAX_BYTES:
        raise Refused(f"{path} is larger than {MAX_BYTES // 10**9} GB")
    lines: Callable[[], Iterator[str]] = partial(_streamed, path)
    if size <= _LARGE_BYTES:
        text = read_text(path)
        lines, size = partial(io.StringIO, text), len(text)
    separator, rows, index = find_layout(path, list(islice(lines(), HEAD_ROWS)), heading)
    header, below = rows[index], rows[index + 1 : index + 6]
    check_titles(place, rows[:index], header)
    names = _aligned(column_names(place, header), below, separator)

    def blocks() -> Iterator[Block]:
        rest, first = lines(), below[0].number if below else HEAD_ROWS + 1
        rest = islice(rest, first - 1, None)
        while some := list(islice(rest, max(_BLOCK_ROWS, _BLOCK_CELLS // len(names)))):
            progress.report(f"reading {path}: line {first:,}")
            if block := _plain_block(some, separator, len(names), first):
                first += len(some)
            else:  # a quoted cell may run on into the rest
                *rows, after = split_rows(place, chain(some, rest), separator, first, len(some))
                block, first = block_of(place, names, rows), after.number
            yield block

    return Sheet(place, names, blocks, separator == ";", size > _LARGE_BYTES)


def find_layout(
    path: Path, head: Sequence[str], heading: Heading, separators: str = "\t;,| "
) -> tuple[str, list[Row], int]:
    """The separator under which a header stands out best, the rows, and the header's index."""
    layouts = []
    for separator in separators:
        rows: list[Row] = []
        with suppress(InputError):  # the fault is reported when the rows are read in earnest
            rows.extend(filled(split_rows("", head, separator, 1, strict=False)))
        if rows:
            (named, below, width), index = find_header(rows, heading)
            if separator != " " or "|" not in rows[index].cells:
                layouts.append(((named, below, width > 1), separator, rows, index))
    if not layouts:
        raise InputError(f"{path} is empty")
    return max(layouts, key=lambda layout: layout[0])[1:]


def split_rows(
    place: str,
    lines: Iterable[str],
    separator: str,
    first: int,
    enough: float = inf,
    *,
    strict: bool = True,
) -> Iterator[Row]:
    """The rows that start in the first `enough` lines, then an empty one at the next line."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    number = first
    try:
        for cells in reader:
            yield Row(number, cells)
            number = first + reader.line_num
            if reader.line_num >= enough:
                break
        yield Row(number, [])
    except csv.Error as error:
        problem = f"{located(place, number)}: this row cannot be split into cells ({error})"
        raise InputError(problem, "is a quotation mark out of place?") from None


def _aligned(names: list[str], below: Sequence[Row], separator: str) -> list[str]:
    """R heads no column of row names, and some files open the header with a tag: `Data:`."""
    widths = {len(row.cells) for row in below}
    if widths == {len(names) + 1} and _are_row_names(below, separator):
        return ["", *names]
    if widths == {len(names) - 1} and separator == " " and names[0].endswith((":", "#")):
        return names[1:]
    return names


def _are_row_names(rows: Sequence[Row], separator: str) -> bool:
    """Words, or 1, 2, 3. Between commas, even those may be data, split by a decimal comma."""
    firsts = [row.cells[0] for row in rows]
    counted = separator != "," and firsts == [str(i) for i in range(1, len(rows) + 1)]
    words = len(set(firsts)) == len(firsts) and all(x[:1].isalpha() for x in firsts)
    return (counted or words) and any(row.cells[-1].strip() for row in rows)


def _plain_block(lines: list[str], separator: str, width: int, first: int) -> Block | None:
    """None if any line needs more than splitting at each separator."""
    if separator in " |" or set(map(str.count, lines, repeat(separator))) != {width - 1}:
        return None
    starts = map(str.lstrip, lines, repeat(separator + ' \t\n"'))
    if any(not start or start.startswith(("# ", "---")) for start in starts):
        return None
    cells = "".join(lines).removesuffix("\n").replace(separator, "\n")
    if " " in cells:
        cells = cells.replace("\n ", "\n")
    if '"' in cells:  # each pair of quotes must enclose just one whole cell
        pieces = f"\n{cells}\n".split('"')
        inside, outside = pieces[1::2], pieces[::2]
        if "\n" in "".join(inside) or not all(x[:1] == x[-1:] == "\n" for x in outside):
            return None
        cells = "".join(pieces)[1:-1]
    return PlainBlock(range(first, first + len(lines)), cells, width)


def _streamed(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8", "save the file as UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
