"""One set of data, in the plain form that searches change and files hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, TypeAlias

from flint import fmpq

from exactsubset.display import Displayed, Grid
from exactsubset.leastsquares import Column, Design, Regression, Subset, Vector
from exactsubset.numbers import Number, ascii_text, exact_text, to_number
from exactsubset.syntax import spell_name

#: Each entry is an int if it is whole, and otherwise a `Number`.
Entries: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True, repr=False)
class Data(Displayed):
    """`columns` is the response y, and then the predictors that `names` lists."""

    names: tuple[str, ...]
    columns: tuple[Entries, ...]
    intercept: bool = True

    @staticmethod
    def of(model: Design) -> Data:
        *predictors, y = (column.entries() for column in model.data[model.intercept :])
        return Data(model.names, (), model.intercept).with_columns((y, *predictors))

    @property
    def rows(self) -> int:
        return len(self.columns[0])

    @cached_property
    def model(self) -> Regression:
        y, *predictors = (Column(c) if is_whole(c) else c for c in self.columns)
        named = dict(zip(self.names, predictors, strict=True))
        return Regression(y, named, intercept=self.intercept)

    @property
    def vectors(self) -> dict[str, Vector]:
        named = zip(("y", *self.names), self.columns, strict=True)
        return {name: tuple(map(to_number, column)) for name, column in named}

    @property
    def full_rank(self) -> bool:
        return self.model.rank(frozenset(self.names)) == len(self.names) + self.intercept

    @property
    def tied(self) -> bool:
        """Whether any two subsets of one size have the same RSS."""
        levels = map(self.scores, range(1, len(self.names)))
        return any(len(set(level.values())) < len(level) for level in levels)

    def table(self) -> Iterator[tuple[Subset, Number]]:
        """Every subset with its RSS, the smallest subsets first."""
        for size in range(len(self.names) + 1):
            yield from self.scores(size).items()

    def scores(self, size: int) -> dict[Subset, Number]:
        return {s: self.model.score(s) for s in map(frozenset, combinations(self.names, size))}

    def with_columns(self, columns: Iterable[Iterable[Any]]) -> Data:
        return Data(self.names, tuple(tuple(map(_plain, c)) for c in columns), self.intercept)

    def with_column(self, index: int, entries: Iterable[Any]) -> Data:
        columns = *self.columns[:index], tuple(map(_plain, entries)), *self.columns[index + 1 :]
        return Data(self.names, columns, self.intercept)

    def with_entry(self, index: int, row: int, entry: Any) -> Data:
        column = self.columns[index]
        return self.with_column(index, (*column[:row], entry, *column[row + 1 :]))

    def without_row(self, row: int) -> Data:
        return Data(self.names, tuple(c[:row] + c[row + 1 :] for c in self.columns), self.intercept)

    def premises(self) -> list[str]:
        return ["given no intercept"] * (not self.intercept) + [
            f"given {spell_name(name)} = ({', '.join(map(exact_text, vector))})"
            for name, vector in self.vectors.items()
        ]

    def as_json(self) -> dict[str, list[str]]:
        return {name: list(map(ascii_text, vector)) for name, vector in self.vectors.items()}

    def grid(self) -> Grid:
        rows = [list(map(exact_text, row)) for row in zip(*self.vectors.values(), strict=True)]
        return Grid("" if self.intercept else "With no intercept", ("y", *self.names), rows)


def is_whole(entries: Sequence[Any]) -> bool:
    return set(map(type, entries)) == {int}


def _plain(entry: Any) -> Any:
    return int(entry) if isinstance(entry, fmpq) and entry.q == 1 else entry
