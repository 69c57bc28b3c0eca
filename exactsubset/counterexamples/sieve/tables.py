"""Least squares for a batch of Gram matrices at once. The response is the first column."""

from typing import Any, TypeAlias

import numpy as np

#: The last index counts the draws. A subset is a mask, with bit j for predictor j.
Array: TypeAlias = Any

TOLERANCE = 1e-9


def tables(gram: Array) -> tuple[Array, Array]:
    """Each subset's RSS, by leaving the last predictor out or in; and whether the rank is full."""
    if len(gram) == 1:
        return gram[0], True
    (without, _), (within, full_rank) = tables(gram[:-1, :-1]), tables(_eliminated(gram))
    return np.concatenate([without, within]), full_rank & (gram[-1, -1] > TOLERANCE)


def slope(gram: Array, predictor: int, others: list[int]) -> Array:
    columns = [0, *(j + 1 for j in (predictor, *others))]
    part = gram[np.ix_(columns, columns)]
    for _ in others:
        part = _eliminated(part)
    return part[0, 1] / part[1, 1]


def _eliminated(gram: Array) -> Array:
    """The Gram matrix of what the last column leaves of the others."""
    column, pivot = gram[-1, :-1], gram[-1, -1]
    return gram[:-1, :-1] - column[:, None] * (column / np.where(pivot > TOLERANCE, pivot, np.inf))
