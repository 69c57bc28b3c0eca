"""Words for numbers and vectors, which need no regression."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims.operators import cross, each, same_length
from exactsubset.claims.values import NUMBER, Matrix, Span, Value, kind
from exactsubset.claims.words.registry import word
from exactsubset.errors import InputError
from exactsubset.leastsquares import Vector, dot
from exactsubset.numbers import ONE, ZERO, Number, bounded, describe, exp, log, root, total
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation

MAX_IDENTITY = 100


@word("sqrt", counts=[1])
def square_root(ev: Evaluation, call: Call) -> Value:
    return each(root, ev.value(call.arguments[0]))


@word("cbrt", counts=[1])
def cube_root(ev: Evaluation, call: Call) -> Value:
    return each(lambda x: root(x, 3), ev.value(call.arguments[0]))


@word("ln", "log", counts=[1])
def logarithm(ev: Evaluation, call: Call) -> Value:
    return each(log, ev.value(call.arguments[0]))


@word("exp", counts=[1])
def exponential(ev: Evaluation, call: Call) -> Value:
    return each(exp, ev.value(call.arguments[0]))


@word("abs", "length", "norm", counts=[1])
def length(ev: Evaluation, call: Call) -> Value:
    value = ev.value(call.arguments[0])
    if isinstance(value, NUMBER):
        return abs(value)
    if isinstance(value, tuple):
        return root(bounded(dot(value, value)))
    hint = "count(…) gives the size of a set"
    raise InputError(f"expected a number or a vector, found {kind(value)}", hint)


@word("sum")
def sum_of(ev: Evaluation, call: Call) -> Value:
    return total(_entries(ev, call))


@word("mean")
def mean(ev: Evaluation, call: Call) -> Value:
    return _mean(_entries(ev, call))


@word("min")
def least(ev: Evaluation, call: Call) -> Value:
    return min(_entries(ev, call))


@word("max")
def greatest(ev: Evaluation, call: Call) -> Value:
    return max(_entries(ev, call))


@word("centred", "centered", counts=[1])
def centred(ev: Evaluation, call: Call) -> Value:
    vector = ev.vector(call.arguments[0])
    centre = _mean(vector)
    return tuple(x - centre for x in vector)


@word("dot", counts=[2])
def inner_product(ev: Evaluation, call: Call) -> Value:
    return bounded(dot(*same_length(*map(ev.vector, call.arguments))))


@word("cross", counts=[2])
def cross_product(ev: Evaluation, call: Call) -> Value:
    return cross(*map(ev.vector, call.arguments))


@word("orthogonal")
def orthogonal(ev: Evaluation, call: Call) -> Value:
    """Whether every two of the vectors are."""
    if len(call.arguments) < 2:
        raise InputError("orthogonal takes two vectors or more")
    pairs = combinations([(node.text, ev.vector(node)) for node in call.arguments], 2)
    for (a, u), (b, v) in pairs:
        if product := dot(*same_length(u, v)):
            ev.remarks.append(f"the inner product of {a} and {b} is {describe(product)}")
            return False
    return True


@word("span")
def span(ev: Evaluation, call: Call) -> Value:
    return Span(tuple(map(ev.vector, call.arguments)))


@word("transpose", counts=[1])
def transpose(ev: Evaluation, call: Call) -> Value:
    if not isinstance(matrix := ev.value(call.arguments[0]), Matrix):
        raise InputError(f"expected a matrix, found {kind(matrix)}")
    return Matrix(tuple(zip(*matrix.rows, strict=True)))


@word("identity", counts=[1])
def identity(ev: Evaluation, call: Call) -> Value:
    if not 1 <= (size := ev.whole_number(call.arguments[0])) <= MAX_IDENTITY:
        raise InputError(f"an identity matrix has 1 to {MAX_IDENTITY} rows")
    return Matrix(tuple(tuple(ONE if i == j else ZERO for j in range(size)) for i in range(size)))


def _entries(ev: Evaluation, call: Call) -> Vector:
    """One vector, or several numbers."""
    if not call.arguments:
        raise InputError(f"{call.name} takes a vector, or several numbers")
    if len(call.arguments) == 1:
        return ev.vector(call.arguments[0])
    return tuple(map(ev.number, call.arguments))


def _mean(vector: Vector) -> Number:
    return total(vector) / fmpq(len(vector))
