"""Arithmetic on terms, with the conditions under which it is defined."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from flint import fmpq

from exactsubset.numbers import power as exact_power
from exactsubset.proofs.notation import text
from exactsubset.proofs.terms import (
    Term,
    all_of,
    as_term,
    equal,
    implies,
    named,
    scalar,
    unequal,
    vector,
)
from exactsubset.proofs.translation.values import (
    Matrix,
    Options,
    Unbounded,
    Unsupported,
    Value,
    constant,
)
from exactsubset.syntax import Node

if TYPE_CHECKING:
    from exactsubset.proofs.translation.translator import Translator

MAX_POWER = 12


def operate(t: Translator, operator: str, a: Value, b: Value, node: Node) -> Value:
    """`node` is the right operand as it was typed."""
    term = (
        _on_terms(t, operator, a, b, node) if isinstance(a, Term) and isinstance(b, Term) else None
    )
    if term is not None:
        return term
    scaling = operator in ("*", "·")
    match a, b:
        case tuple(), Term() if operator == "[" and (index := constant(b)) is not None:
            if index.q == 1 and 1 <= index <= len(a):
                return a[int(index) - 1]
        case Unbounded(finite, beyond), Term() if constant(b) == 2:
            return Unbounded(finite**2, beyond**2)
        case Unbounded(), _:
            return operate(t, operator, t.settled(a), b, node)
        case Options(), Options() if operator == "-":
            each = (
                (all_of([c, d]), tuple(x for x in first if x not in second))
                for c, first in a.each
                for d, second in b.each
            )
            return Options(tuple(each))
        case Matrix(), Term(kind="vector") if scaling:
            return a.times(b)
        case Term(kind="vector"), Matrix() if operator == "'":
            return b.transposed(a)
        case Matrix(f, ft), Matrix(g, gt) if scaling:
            return Matrix(lambda v: f(g(v)), lambda v: gt(ft(v)))
        case Matrix(f, ft), Matrix(g, gt) if operator in ("+", "-"):
            sign = 1 if operator == "+" else -1
            return Matrix(lambda v: f(v) + sign * g(v), lambda v: ft(v) + sign * gt(v))
        case Term(kind="number") as c, Matrix(g, gt) if scaling:
            return Matrix(lambda v: c * g(v), lambda v: c * gt(v))
    raise Unsupported(f"there are no rules for `{operator}` beside {node.text}")


def divide(t: Translator, a: Term, b: Term, words: str) -> Term:
    if not constant(b):
        t.require(unequal(b, 0), words)
    return a / b


def root(t: Translator, x: Term, degree: int = 2, words: str = "") -> Term:
    """A new unknown. `words` says when an even root is real, unless it always is."""
    found = named(f"({x})^(1/{degree})" if degree > 2 else f"√({x})", scalar(t.fresh("root")))
    rule = equal(found**degree, x)
    if degree % 2 == 0:
        rule = implies(x >= 0, all_of([rule, found >= 0]))
        if words and ((value := constant(x)) is None or value < 0):
            t.require(x >= 0, words)
    t.define(rule)
    return found


def power(t: Translator, base: Term, exponent: fmpq) -> Term:
    if (value := constant(base)) and exponent.q == 1:
        return as_term(cast(fmpq, exact_power(value, exponent)))
    if max(abs(exponent.p), exponent.q) > MAX_POWER:
        raise Unsupported(f"there are no rules for a power above {MAX_POWER}")
    written = text(base)
    if exponent.q > 1:
        base = root(t, base, int(exponent.q), f"{written} is not negative")
    if exponent < 0:
        base = divide(t, as_term(1), base, f"{written} is not 0")
    return base ** abs(int(exponent.p)) if exponent else as_term(1)


def _on_terms(t: Translator, operator: str, a: Term, b: Term, node: Node) -> Term | None:
    ones = t.models.ones
    match operator, a.kind, b.kind:
        case (_, "statement", _) | (_, _, "statement"):
            return None
        case "+" | "-", _, _:
            if a.kind != b.kind:
                a, b = (x * ones if x.kind == "number" else x for x in (a, b))
            return a + b if operator == "+" else a - b
        case "'" | "·", "vector", "vector":
            return a @ b
        case "*" | "·" | "×", _, _ if "number" in (a.kind, b.kind):
            return a * b
        case "/", _, "number":
            return divide(t, a, b, f"{node.text} is not 0")
        case "^", "number", "number" if (exponent := constant(b)) is not None:
            return power(t, a, exponent)
        # Of a product or a power taken entry by entry, nothing is used but that it is a vector.
        case ":", "vector", "vector" if a.op == b.op == "vector":
            return vector(f"({':'.join(sorted([a.args[0], b.args[0]]))})")
        case "^", "vector", "number" if a.op == "vector" and (exponent := constant(b)):
            return vector(f"({a.args[0]}^{exponent})")
    return None
