"""From whatever holds a table to the verdict on it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from exactsubset.claims import Scope, lines_of, read_example
from exactsubset.claims.checking import Example
from exactsubset.claims.statements import examples
from exactsubset.documents.suffixes import TEXT, is_document, may_hold_premises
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
    """Could any data have this table: an `RssTable`, a mapping, or a file of claims or figures?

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
    """A claims file or a document. Plain text with no premises in it is a table file."""
    if path.suffix.lower() in TEXT:
        return may_hold_premises(read_text(path).encode())
    return path.suffix.lower() == ".claims" or is_document(path)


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
    for example in _examples_in(path):
        if line is not None and not _covers(example, line):
            continue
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


def _examples_in(path: Path) -> Iterator[Example]:
    if not is_document(path):
        return map(read_example, examples(lines_of(read_text(path), str(path))))
    from exactsubset.documents.checking import examples_in
    from exactsubset.documents.formats import read_document

    return examples_in(read_document(read_text(path), str(path)))


def _covers(example: Example, line: int) -> bool:
    """The line before its first statement is its heading, as a rule."""
    scope = example.scope
    statements = [*scope.lines.values(), *(at for at, _ in (*scope.conditions, *example.claims))]
    numbers = [at.number for at in statements] + [error.line for error in example.errors]
    return bool(numbers) and min(numbers) - 1 <= line <= max(numbers)
