"""Vectors of exact numbers."""

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from typing import TypeAlias

from exactsubset.numbers import Number, exact_text, total

Vector: TypeAlias = tuple[Number, ...]


def dot(u: Sequence[Number], v: Sequence[Number], weights: Vector | None = None) -> Number:
    products = map(mul, u, v)
    return total(products if weights is None else map(mul, weights, products))


def combine(coefficients: Sequence[Number], vectors: Iterable[Sequence[Number]]) -> Vector:
    """The linear combination of one vector or more."""
    return tuple(dot(coefficients, row) for row in zip(*vectors, strict=True))


def vector_text(vector: Sequence[Number], text: Callable[[Number], str] = exact_text) -> str:
    shown = ", ".join(map(text, vector[:20]))
    return f"({shown}, … {len(vector):,} in all)" if len(vector) > 20 else f"({shown})"
