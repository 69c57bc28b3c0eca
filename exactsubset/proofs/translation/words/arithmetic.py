"""The words for numbers and vectors, as terms."""

from __future__ import annotations

from functools import reduce
from itertools import combinations
from operator import add

from exactsubset.proofs.terms import (
    Term,
    all_of,
    as_term,
    cases,
    equal,
    square,
)
from exactsubset.proofs.translation.operators import root
from exactsubset.proofs.translation.translator import Translator
from exactsubset.proofs.translation.values import (
    ONES,
    Matrix,
    Span,
    Unbounded,
    Unsupported,
    Value,
)
from exactsubset.proofs.translation.words.registry import meaning, with_word
from exactsubset.syntax import Call


@meaning("transpose")
def transpose(t: Translator, call: Call) -> Value:
    if not isinstance(matrix := t.value(call.arguments[0]), Matrix):
        raise Unsupported("there are no rules for a matrix that is written out")
    return Matrix(matrix.transposed, matrix.times)


@meaning("identity")
def identity(t: Translator, call: Call) -> Value:
    if call.arguments[0].text != "n" or t.number(call.arguments[0]).kind != "number":
        raise Unsupported("there are rules only for identity(n)")
    return Matrix(lambda v: v, lambda v: v)


@meaning("centred")
def centred(t: Translator, call: Call) -> Value:
    return t.models.residual(t.vector(call.arguments[0]), frozenset([ONES]))


@meaning("sum")
def total(t: Translator, call: Call) -> Term:
    if len(call.arguments) == 1:
        return t.models.ones @ t.vector(call.arguments[0])
    return reduce(add, map(t.number, call.arguments))


@meaning("mean")
def mean(t: Translator, call: Call) -> Value:
    size = t.models.n if len(call.arguments) == 1 else len(call.arguments)
    return as_term(1) / size * t.number(with_word("sum", call))


@meaning("min")
def least(t: Translator, call: Call) -> Value:
    return reduce(lambda a, b: cases(a <= b, a, b), map(t.number, call.arguments))


@meaning("max")
def greatest(t: Translator, call: Call) -> Value:
    return reduce(lambda a, b: cases(a <= b, b, a), map(t.number, call.arguments))


@meaning("abs")
def length(t: Translator, call: Call) -> Value:
    match t.value(call.arguments[0]):
        case Term(kind="vector") as v:
            return root(t, square(v))
        case Term(kind="number") as x:
            return cases(x < 0, -x, x)
        case Unbounded(x, beyond):
            return Unbounded(cases(x < 0, -x, x), beyond**2)
    raise Unsupported(f"there are no rules for {call.text}")


@meaning("sqrt")
def square_root(t: Translator, call: Call) -> Value:
    return root(t, t.number(call.arguments[0]), 2, f"{call.arguments[0].text} is not negative")


@meaning("cbrt")
def cube_root(t: Translator, call: Call) -> Value:
    return root(t, t.number(call.arguments[0]), 3)


@meaning("dot")
def dot(t: Translator, call: Call) -> Value:
    return t.vector(call.arguments[0]) @ t.vector(call.arguments[1])


@meaning("orthogonal")
def orthogonal(t: Translator, call: Call) -> Value:
    return all_of(equal(u @ v, 0) for u, v in combinations(map(t.vector, call.arguments), 2))


@meaning("span")
def span(t: Translator, call: Call) -> Value:
    return Span(frozenset(t.as_column(t.vector(node)) for node in call.arguments))
