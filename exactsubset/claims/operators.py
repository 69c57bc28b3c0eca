"""Arithmetic on numbers, vectors and matrices."""

from collections.abc import Callable

from flint import fmpq

from exactsubset.claims.values import NUMBER, Matrix, Value, kind
from exactsubset.errors import InputError
from exactsubset.leastsquares import Vector, combine, dot
from exactsubset.numbers import ARITHMETIC, Number, bounded


def operate(operator: str, a: Value, b: Value) -> Value:
    if isinstance(a, NUMBER) and isinstance(b, NUMBER) and operator in ARITHMETIC:
        return bounded(ARITHMETIC[operator](a, b))
    match operator, a, b:
        case "[", tuple(items) | Matrix(items), fmpq():
            if b.q != 1 or not 1 <= b <= len(items):
                raise InputError(f"there is no entry {b}: they run from 1 to {len(items)}")
            return items[int(b) - 1]
        case "'" | "·", tuple(), tuple():
            return bounded(dot(*same_length(a, b)))
        case "×", tuple(), tuple():
            return cross(a, b)
        case "*", tuple(), tuple():
            hint = "write u'v for the inner product, or u:v to multiply entry by entry"
            raise InputError("`*` between two vectors can be read in two ways", hint)
        case "+" | "-" | "/" | ":", tuple(), tuple():
            pairs = zip(*same_length(a, b), strict=True)
            return tuple(_number(operator.replace(":", "*"), x, y) for x, y in pairs)
        case "*" | "·", Matrix(rows), tuple():
            return tuple(bounded(dot(*same_length(row, b))) for row in rows)
        case "'", tuple(), Matrix(rows):
            return _row_times(a, b)
        case "*" | "·", Matrix(rows), Matrix():
            return Matrix(tuple(_row_times(row, b) for row in rows))
        case "+" | "-", Matrix(rows), Matrix() if kind(a) == kind(b):
            return Matrix(
                tuple(
                    tuple(_number(operator, x, y) for x, y in zip(u, v, strict=True))
                    for u, v in zip(rows, b.rows, strict=True)
                )
            )
        case "-", frozenset(), frozenset():
            return a - b
    scaling = operator in "*·×/"
    if operator in ARITHMETIC and (scaling or Matrix not in (type(a), type(b))):
        if isinstance(a, tuple | Matrix) and isinstance(b, NUMBER):
            return each(lambda x: _number(operator, x, b), a)
        if isinstance(a, NUMBER) and isinstance(b, tuple | Matrix):
            return each(lambda x: _number(operator, a, x), b)
    raise InputError(f"`{operator}` cannot join {kind(a)} and {kind(b)}")


def each(function: Callable[[Number], Number], value: Value) -> Value:
    """The function of a number, or of each entry."""
    if isinstance(value, NUMBER):
        return function(value)
    if isinstance(value, tuple):
        return tuple(map(function, value))
    if isinstance(value, Matrix):
        return Matrix(tuple(tuple(map(function, row)) for row in value.rows))
    raise InputError(f"expected a number or a vector, found {kind(value)}")


def same_length(u: Vector, v: Vector) -> tuple[Vector, Vector]:
    if len(u) != len(v):
        raise InputError(f"these vectors have unequal lengths, {len(u)} and {len(v)}")
    return u, v


def cross(u: Vector, v: Vector) -> Vector:
    if not len(u) == len(v) == 3:
        raise InputError("a cross product needs two vectors of length 3")
    return tuple(bounded(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2]) for i in range(3))


def _number(operator: str, x: Number, y: Number) -> Number:
    return bounded(ARITHMETIC[operator](x, y))


def _row_times(row: Vector, matrix: Matrix) -> Vector:
    if len(row) != len(matrix.rows):
        raise InputError(f"a row of length {len(row)} cannot multiply {kind(matrix)}")
    return tuple(map(bounded, combine(row, matrix.rows)))
