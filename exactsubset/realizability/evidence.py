"""The parts of an answer as users meet them: a data set, and the values of a missing entry."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.display import Displayed, Grid
from exactsubset.files import csv_text, write_file
from exactsubset.numbers import (
    Number,
    Printed,
    Quantity,
    ascii_text,
    decimal_text,
    to_sympy,
)
from exactsubset.realizability.missing import Span
from exactsubset.realizability.rows import Columns

if TYPE_CHECKING:
    from sympy import Expr

_SHOWN_ROWS, _SHOWN_WIDTH = 30, 40


class Dataset(Displayed, Mapping[str, "tuple[Expr, ...]"]):
    """Columns by name, with the response first."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    def __getitem__(self, name: str) -> tuple[Expr, ...]:
        return tuple(to_sympy(x) if _is_number(x) else x for x in self._columns[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As CSV, with every value exact."""
        write_file(Path(path), csv_text(self._texts()))

    def as_json(self) -> dict[str, list[str]]:
        return {
            name: [ascii_text(x) if _is_number(x) else str(x) for x in column]
            for name, column in self._columns.items()
        }

    def grid(self) -> Grid:
        rows = list(zip(*self._texts().values(), strict=True))
        title = f"The first {_SHOWN_ROWS} of {len(rows):,} rows" * (len(rows) > _SHOWN_ROWS)
        shown = [
            [cell if len(cell) <= _SHOWN_WIDTH else f"≈ {_rough(column[row])}"
             for cell, column in zip(cells, self._columns.values(), strict=True)]
            for row, cells in enumerate(rows[:_SHOWN_ROWS])
        ]  # fmt: skip
        return Grid(title, list(self), shown)

    def _texts(self) -> dict[str, list[str]]:
        return {
            name: [plain_text(x) if _is_number(x) else str(x) for x in column]
            for name, column in self._columns.items()
        }


@dataclass(frozen=True, repr=False)
class Values:
    """What a missing entry can be. That it lies in one of the `ranges` is proved."""

    entry: str
    spans: Sequence[Span]

    @property
    def ranges(self) -> tuple[tuple[Expr, Expr], ...]:
        """Closed and in rising order. The two ends of a forced value are equal."""
        from sympy import oo

        return tuple((to_sympy(a), oo if b is None else to_sympy(b)) for a, b, _ in self.spans)

    @property
    def sharp(self) -> bool:
        """Whether a search reached both ends of every range before a longer search may tell."""
        return all(span.reached for span in self.spans)

    def as_json(self) -> dict[str, object]:
        ranges = [
            {"low": ascii_text(a), "high": None if b is None else ascii_text(b), "reached": reached}
            for a, b, reached in self.spans
        ]
        return {"entry": self.entry, "ranges": ranges, "text": repr(self)}

    def __repr__(self) -> str:
        def listing(reached: bool) -> str:
            return " or ".join(_span_text(span) for span in self.spans if span.reached == reached)

        if self.sharp:
            return f"{self.entry} is {listing(True)}"
        found = f"can be {listing(True)}, and " if listing(True) else ""
        return f"{self.entry} {found}might be {listing(False)}: a longer search may tell"


def plain_text(x: Number) -> str:
    """Exact, and a decimal where there is one: 0.25, but 1/3."""
    if isinstance(x, fmpq) and x.q != 1 and x.height_bits() < 400:
        decimal = decimal_text(x, 120)
        return decimal if Printed.read(decimal).value == x else ascii_text(x)
    return ascii_text(x)


def short_text(x: Number) -> str:
    return text if len(text := plain_text(x)) <= 16 else f"about {decimal_text(x)}"


def _span_text(span: Span) -> str:
    if span.high is None:
        return f"at least {short_text(span.low)}"
    if span.low == span.high:
        return short_text(span.low)
    return f"from {short_text(span.low)} to {short_text(span.high)}"


def _is_number(x: object) -> bool:
    return isinstance(x, fmpq | Quantity)


def _rough(x: Number | Expr) -> str:
    return decimal_text(x) if isinstance(x, fmpq | Quantity) else str(x.evalf(7))
