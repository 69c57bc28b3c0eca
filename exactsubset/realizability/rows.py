"""From a witness to the rows of a data set, under the table's own names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from flint import fmpq

from exactsubset.errors import Refused
from exactsubset.leastsquares import Column, Regression, Vector
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.numbers import ZERO, Number, root, to_sympy
from exactsubset.realizability.gram import meets
from exactsubset.realizability.reading import Reading

if TYPE_CHECKING:
    from sympy import Expr

#: Past this many rows, the rows of zeros that make up a stated n are left out.
MAX_ROWS = 100_000

#: A sympy expression only where there are too many roots for a `Number`.
Columns: TypeAlias = "dict[str, Sequence[Number | Expr]]"


class _Layer(NamedTuple):
    """√square · entries: the coordinates of all the vectors along one axis."""

    square: Number
    entries: Vector


def columns_of(reading: Reading, witness: Regression, response: str) -> Columns:
    """The response, then the predictors in the table's order. A factor's columns are numbered."""
    table, size = reading.table, reading.problem.size
    *predictors, y = _vectors(reading, witness)
    zeros = [ZERO] * (table.n - len(y) if table.n and table.n <= MAX_ROWS else 0)
    counts, columns = Counter(reading.columns), {}
    for name in table.names:
        for k, i in enumerate((i for i in range(size) if reading.columns[i] == name), 1):
            columns[name if counts[name] == 1 else f"{name}[{k}]"] = [*predictors[i], *zeros]
    while response in columns:
        response += "_"
    return {response: [*y, *zeros], **columns}


def _vectors(reading: Reading, witness: Regression) -> list[Sequence[Any]]:
    problem = reading.problem
    if witness.columns is not None:
        return [column.entries() for column in witness.columns]
    layers = list(_layers(witness))
    axes = _axes(layers, reading)
    with suppress(Refused):
        *predictors, y = _combine(layers, axes, root, lambda x: x, problem.size + 1)
        named = {str(i): Column.of(str(i), x) for i, x in enumerate(predictors)}
        data = Regression(y, named, intercept=problem.intercept)
        if not meets(data, problem, list(problem.ranges)):
            raise AssertionError("the rows do not have the Gram matrix that they were made from")
        return [*(column.unscaled() for column in named.values()), y]
    from sympy import sqrt

    return _combine(layers, axes, lambda x: sqrt(to_sympy(x)), to_sympy, problem.size + 1)


def _layers(witness: Regression) -> Iterator[_Layer]:
    """Cholesky's factor, from the response on, with its square roots not yet taken."""
    indices = range(len(witness.names) + 1)
    tableau = Tableau.of([[witness.inner(i, j) for j in indices] for i in indices])
    for k in indices[-1], *indices[:-1]:
        if pivot := tableau[k, k]:
            entries = (ZERO if j in tableau.swept else tableau[k, j] / pivot for j in indices)
            yield _Layer(pivot, tuple(entries))
            tableau = tableau.sweep(k)


def _axes(layers: Sequence[_Layer], reading: Reading) -> list[list[fmpq]]:
    """Orthogonal rational directions. If n allows, each has rows of its own and needs no root."""
    intercept, n = reading.table.intercept, reading.table.n
    signs = (1, -1)[: 1 + intercept]
    blocks = [
        [x * sign for x in _rational_parts(layer.square / len(signs)) for sign in signs]
        for layer in layers
    ]
    rows = sum(map(len, blocks))
    if n is None or rows <= n:
        starts = [sum(map(len, blocks[:k])) for k in range(len(blocks))]
        return [
            ([ZERO] * at + block + [ZERO] * rows)[:rows]
            for at, block in zip(starts, blocks, strict=True)
        ]
    rows = len(layers) + intercept
    if intercept:
        return [[fmpq((t < k) - k * (t == k)) for t in range(rows)] for k in range(1, rows)]
    return [[fmpq(int(t == k)) for t in range(rows)] for k in range(rows)]


def _rational_parts(square: Number) -> list[fmpq]:
    """Up to four rationals whose squares add up to a rational (Lagrange); for a surd, just 1."""
    if not isinstance(square, fmpq):
        return [fmpq(1)]
    if isinstance(side := root(square), fmpq):
        return [side]
    from sympy.solvers.diophantine.diophantine import sum_of_four_squares

    return [fmpq(int(k), square.q) for k in sum_of_four_squares(int(square.p * square.q)) if k]


def _combine(
    layers: Sequence[_Layer],
    axes: Sequence[Sequence[fmpq]],
    take_root: Callable[[Number], Any],
    convert: Callable[[Number], Any],
    count: int,
) -> list[Sequence[Any]]:
    vectors = [[convert(ZERO)] * (len(axes[0]) if axes else 1) for _ in range(count)]
    for layer, axis in zip(layers, axes, strict=True):
        length = take_root(layer.square / sum((x * x for x in axis), ZERO))
        for vector, entry in zip(vectors, layer.entries, strict=True):
            for row, x in enumerate(axis):
                vector[row] += convert(entry * x) * length
    return list(vectors)
