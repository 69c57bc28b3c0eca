"""From a table's cells to its figures, each with its subset, its digits and its position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from math import inf
from typing import Any

from exactsubset.datafiles.sheets import CellError, Row, filled
from exactsubset.datafiles.spelling import MISSING, Mark, decimal_mark, plain_number, value_of
from exactsubset.datafiles.tables.grids import Cell, Strip, strips_of
from exactsubset.datafiles.tables.headings import measure_of
from exactsubset.datafiles.tables.steps import moves_of
from exactsubset.datafiles.tables.subsets import subsets_of
from exactsubset.errors import InputError
from exactsubset.leastsquares import MEASURES, Measure, RssTable, Subset, measure_named
from exactsubset.leastsquares.measures import ADJUSTED_R2, R2, RSS, plain
from exactsubset.leastsquares.table import impossible
from exactsubset.numbers import Number, Printed

_NOT_GIVEN = MISSING | {"?", "-", "–", "—"}


@dataclass(frozen=True)
class TableCell:
    """`text` is the figure as a claim spells it. `printed` is None for a fraction or a root."""

    subset: Subset
    measure: str
    value: Number
    printed: Printed | None
    text: str
    row: int
    column: int


@dataclass(frozen=True)
class PrintedTable:
    names: tuple[str, ...]
    cells: tuple[TableCell, ...]
    #: The model from which R's `step` moves.
    current: Subset | None = None
    df: Mapping[str, int] = field(default_factory=dict)

    def table(
        self, *, measure: str | None = None, n: int | None = None, intercept: bool = True
    ) -> RssTable:
        """Unless `measure` says otherwise, the fullest column orders the subsets."""
        columns: dict[str, dict[Subset, Any]] = {known.name: {} for known in MEASURES}
        for cell in distinct(self.cells):
            columns[cell.measure][cell.subset] = cell.printed or cell.value
        columns = {name: column for name, column in columns.items() if column}
        main = max(columns, key=Counter(c.measure for c in self.cells if c.subset).__getitem__)
        if measure is not None:
            main = asked.name if (asked := measure_named(measure)) else measure
            if main not in columns:
                raise InputError(f"the table has no {measure}", f"it has {', '.join(columns)}")
        return RssTable(
            columns.pop(main),
            measure=main,
            also=columns,
            predictors=self.names,
            df=self.df,
            current=self.current,
            intercept=intercept,
            n=n,
        )


def table_of(
    rows: Sequence[Sequence[str]], known: Sequence[str] = (), decimal: Mark | None = None
) -> PrintedTable | None:
    """The table in rows of text, header first, or None if no heading names a measure.

    Positions count from 0. If any predictors are `known`, the table may use no others.
    """
    strips = strips_of(list(filled(Row(i, cells) for i, cells in enumerate(rows))))
    return printed_table(strips, known, decimal=decimal) if strips else None


def printed_table(
    strips: Sequence[Strip],
    known: Sequence[str],
    current: Sequence[str] | None = None,
    decimal: Mark | None = None,
    semicolons: bool = False,
) -> PrintedTable:
    measures = _measures(strips)
    others = [strip for strip in strips if not measure_of(strip.heading.text)]
    if not strips[0].cells:
        raise strips[0].heading.error("the table has no rows")
    start: Subset | None
    if moves := moves_of(others, current):
        start, subsets, df = moves
        names = [name for members in subsets for name in members]
    else:
        start, df = None if current is None else frozenset(current), {}
        names, subsets = subsets_of(others, known)
    texts = [text for strip in measures.values() for text in strip.texts]
    # Books group thousands with commas, so 9,823 is in doubt only between semicolons.
    mark = decimal or decimal_mark([texts], semicolons) or (None if semicolons else ".")
    cells = [
        cell
        for measure, strip in measures.items()
        for cell in _figures(measure, strip, list(map(frozenset, subsets)), mark)
    ]
    if not cells:
        raise strips[0].heading.error("the table has no figures")
    cells.sort(key=lambda cell: (cell.row, cell.column))
    ordered = known or dict.fromkeys([*(current or ()), *names])
    return PrintedTable(tuple(ordered), tuple(cells), start, df)


def distinct(cells: Iterable[TableCell]) -> tuple[TableCell, ...]:
    """One cell for each figure: of two that agree, the one with more digits."""
    kept: dict[tuple[Subset, str], TableCell] = {}
    for cell in cells:
        other = kept.get((cell.subset, cell.measure), cell)
        fine, coarse = sorted(
            (other, cell), key=lambda c: c.printed.places if c.printed else inf, reverse=True
        )
        if fine.value != coarse.value and not (
            coarse.printed and coarse.printed.matches(fine.value)
        ):
            problem = f"this model's {cell.measure} is {cell.text} here"
            raise CellError(
                problem, f"it is {other.text} in row {other.row}", cell.row, cell.column
            )
        kept[cell.subset, cell.measure] = fine
    return tuple(kept.values())


def _measures(strips: Sequence[Strip]) -> dict[Measure, Strip]:
    """Beside an SSE, the SSR is the regression's sum of squares, and is of no use."""
    measures: dict[Measure, Strip] = {}
    for strip in sorted(strips, key=_is_ssr):
        if measure := measure_of(strip.heading.text):
            if measure in measures and not _is_ssr(strip):
                raise strip.heading.error(f"two columns give the {measure.name}", "keep one")
            measures.setdefault(measure, strip)
    return measures


def _is_ssr(strip: Strip) -> bool:
    return plain(strip.heading.text) == "ssr"


def _figures(
    measure: Measure, strip: Strip, subsets: Sequence[Subset], mark: Mark | None
) -> Iterator[TableCell]:
    given = [(s, c) for s, c in zip(subsets, strip.cells, strict=True) if c.text not in _NOT_GIVEN]
    texts = [_plain(cell, mark) for _, cell in given]
    if measure in (R2, ADJUSTED_R2) and _in_percent(strip.heading.text, texts):
        texts = [text.removesuffix("%") + "%" for text in texts]
    values = [value_of(text) for text in texts]
    if measure is RSS and _is_ssr(strip):
        _check_falling(
            strip.heading, [(s, x) for (s, _), (x, _) in zip(given, values, strict=True)]
        )
    for (subset, cell), text, (value, printed) in zip(given, texts, values, strict=True):
        if fault := impossible(measure, value, subset):
            raise cell.error(f"the {measure.name} {cell.text} {fault}")
        yield TableCell(subset, measure.name, value, printed, text, cell.row, cell.column)


def _plain(cell: Cell, mark: Mark | None) -> str:
    """A star or a dagger marks the author's choice, and is no part of the figure."""
    text = cell.text.rstrip("*†")
    point, comma = plain_number(text, "."), plain_number(text, ",")
    if mark is None and point != comma:
        problem = f"`{text}` may be {point} or {comma}, and no other cell tells which"
        raise cell.error(problem, "set `decimal` to point or comma")
    if (number := comma if mark == "," else point) is None:
        raise cell.error(f"`{text:.40}` is not a number")
    try:
        value_of(number)
    except InputError as error:
        raise cell.error(error.message, error.hint) from None
    return number


def _in_percent(heading: str, texts: Sequence[str]) -> bool:
    """Minitab prints 97.9 for 0.979. A single figure above 1 is more likely a misprint."""
    large = sum(value_of(text)[0] > 1 for text in texts)
    return "%" in heading or heading.startswith("100") or large > len(texts) / 2


def _check_falling(heading: Cell, entries: Sequence[tuple[Subset, Number]]) -> None:
    """Books use SSR for the residuals' sum of squares, and for the regression's."""
    rises = [b > a for (s, a), (t, b) in permutations(entries[:100], 2) if s < t]
    if rises and all(rises):
        problem = "this SSR rises as predictors are added, so it is no residual sum of squares"
        raise heading.error(problem, "give the SSE, which is the total less the SSR")
