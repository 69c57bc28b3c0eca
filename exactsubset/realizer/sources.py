"""From whatever holds a table to the verdict on it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from exactsubset.claims import Line, Scope, lines_of, read_example
from exactsubset.claims.checking import Example
from exactsubset.claims.statements import examples
from exactsubset.errors import InputError
from exactsubset.files import read_text
from exactsubset.leastsquares import Names, RssTable
from exactsubset.numbers import NumberLike
from exactsubset.realizability import TIME_LIMIT, testable
from exactsubset.realizer.realization import Realization

Table: TypeAlias = "RssTable | Mapping[Names, NumberLike] | str | os.PathLike[str]"


def realize(
    table: Table, *, exact: bool = False, time_limit: float = TIME_LIMIT, line: int | None = None
) -> Realization:
    """Could any data have this table: an `RssTable`, a mapping, a claims file or a table file?

    An integer or a decimal stands for all that rounds to it, unless `exact`. In a claims file
    with several tables, `line` is any line of the example that is meant.
    """
    first, *others = found = list(_examples(table, line))
    if others:
        lines = ", ".join(str(example.scope.table[0].line.number) for example in found)
        raise InputError(
            f"{table} has tables on lines {lines}", "choose one with --line, or `line=`"
        )
    return Realization(first, exact, time_limit)


def realize_each(
    table: Table, *, exact: bool = False, time_limit: float = TIME_LIMIT, line: int | None = None
) -> tuple[Realization, ...]:
    """`realize`, for every table in a file. Each has the whole time limit."""
    return tuple(Realization(found, exact, time_limit) for found in list(_examples(table, line)))


def holds_claims(path: Path) -> bool:
    return path.suffix.lower() == ".claims"


def _examples(table: Table, line: int | None) -> Iterator[Example]:
    if isinstance(table, str | os.PathLike):
        if holds_claims(Path(table)):
            yield from _in_claims(Path(table), line)
            return
        from exactsubset.datafiles import read_table

        table = read_table(table)
    if line is not None:
        raise InputError("a line picks out a table only in a claims file")
    if not isinstance(table, RssTable | Mapping):
        raise InputError(f"expected a table, a mapping or a path, not {type(table).__name__}")
    table = table if isinstance(table, RssTable) else RssTable(table)
    if not table.scores or not testable(table):
        raise InputError("the table has no entries of RSS or R², in rationals or surds, to test")
    yield Example(Scope.of(table))


def _in_claims(path: Path, line: int | None) -> Iterator[Example]:
    found = False
    for lines in examples(lines_of(read_text(path), str(path))):
        if not _covers(lines, line):
            continue
        example = read_example(lines)
        if example.errors:
            error = example.errors[0]
            raise InputError(f"{path}:{error.line}: {error.message}", "; ".join(error.hints))
        scope = example.scope
        if scope.table and isinstance(scope.source, RssTable) and testable(scope.source):
            found = True
            yield example
    if not found:
        place = path if line is None else f"the example at line {line} of {path}"
        hint = "give its entries as premises: `given RSS() = 500, RSS(A) = 380`"
        raise InputError(f"{place} has no table of RSS or R² in numbers", hint)


def _covers(lines: list[Line], line: int | None) -> bool:
    """The line before the first is the heading, as a rule."""
    return line is None or (bool(lines) and lines[0].number - 1 <= line <= lines[-1].number)
