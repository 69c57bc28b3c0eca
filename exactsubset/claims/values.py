"""The kinds of value that an expression can have, and how each is put in words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq

from exactsubset.leastsquares import Subset, Vector, vector_text
from exactsubset.numbers import DEFINITE, Number, Quantity, brief, decimal_text, describe
from exactsubset.selection import Choices, Search
from exactsubset.syntax import spell_name

NUMBER = (fmpq, Quantity)


@dataclass(frozen=True)
class Matrix:
    rows: tuple[Vector, ...]


@dataclass(frozen=True)
class Span:
    vectors: tuple[Vector, ...]


@dataclass(frozen=True)
class Pick:
    """A search's choice of one size. Its tie is broken only if the line needs that."""

    search: Search
    size: int

    @property
    def choices(self) -> Choices:
        return self.search.possible(self.size)


class Reached(frozenset[str]):
    """A subset at which a search arrived, in this world, as against one that is written out."""


@dataclass(frozen=True)
class Subsets:
    """A set of subsets, as written in a claim."""

    members: frozenset[Subset]


Value: TypeAlias = bool | Number | Vector | Matrix | Span | Subset | Pick | Subsets | Choices


def kind(value: Value) -> str:
    match value:
        case bool():
            return "a claim"
        case tuple():
            return f"a vector of length {len(value)}"
        case Matrix(rows):
            return f"a {len(rows)} by {len(rows[0])} matrix"
        case Span():
            return "a span"
        case frozenset() | Pick():
            return "a set of predictors"
        case Subsets() | Choices():
            return "a set of subsets"
    return "a number"


def show(value: Value, digits: int = 7) -> str:
    """The exact value and, where that helps, its decimals."""
    match value:
        case bool():
            return str(value).lower()
        case tuple():
            exact = vector_text(value, lambda x: brief(x, 40, digits))
            if not all(isinstance(x, DEFINITE) for x in value):
                return exact
            decimals = vector_text(value, lambda x: decimal_text(x, digits))
            return exact if exact == decimals else f"{exact} ≈ {decimals}"
        case Matrix(rows):
            return f"({', '.join(vector_text(row, brief) for row in rows[:20])})"
        case Span(vectors):
            return f"span({', '.join(vector_text(v, brief) for v in vectors)})"
        case frozenset():
            return f"{{{', '.join(map(spell_name, sorted(value)))}}}"
        case Pick():
            return value.choices.text()
        case Subsets(members):
            return f"{{{', '.join(sorted(map(show, members)))}}}"
        case Choices():
            return f"{{{value.text(8).replace(' or ', ', ')}}}"
    return describe(value, digits)
