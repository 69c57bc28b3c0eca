"""Statements in coordinates: each comparison becomes one of the signs of polynomials."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from operator import add, mul, truediv
from typing import Any

import z3

from exactsubset.proofs.clock import Clock
from exactsubset.proofs.solver.coordinates import Coordinates, Point
from exactsubset.proofs.solver.formulas import Formula, Formulas
from exactsubset.proofs.solver.lemmas import whole_numbers
from exactsubset.proofs.solver.ratios import Ratio
from exactsubset.proofs.terms import Term
from exactsubset.proofs.translation import MAX_MONOMIALS, Problem, Unsupported

#: The values of a term, each with the truths of the `cases` conditions that lead to it.
Alternatives = list[tuple[dict[Term, bool], Any]]


class Polynomials(Formulas):
    def __init__(self, space: Coordinates, clock: Clock) -> None:
        super().__init__(clock)
        self.space = space
        self._values: dict[Term, Alternatives] = {}
        self._polynomials: dict[str, Formula] = {}

    def against(self, problem: Problem) -> list[Formula]:
        """What a counterexample in this case must satisfy."""
        claim = [self(~problem.goal), *(self(statement) for statement, _ in problem.given)]
        return [*claim, *self._case(problem)]

    def polynomial(self, f: Any) -> Formula:
        """Through z3's parser, which is far quicker than building the terms one by one."""
        if (key := str(f)) not in self._polynomials:
            self.clock.check()
            if len(f) > MAX_MONOMIALS:
                raise Unsupported("its polynomials are too large")
            products = (
                f"(* (/ {c.p}.0 {c.q}.0){''.join(f' x{i}' * int(k) for i, k in enumerate(powers))})"
                for powers, c in f.terms()
            )
            used = {f"x{i}": z3.Real(f"x{i}") for i, degree in enumerate(f.degrees()) if degree}
            source = f"(assert (= (+ 0.0 {' '.join(products)}) 0.0))"
            self._polynomials[key] = z3.parse_smt2_string(source, decls=used)[0].arg(0)
        return self._polynomials[key]

    def _case(self, problem: Problem) -> Iterator[Formula]:
        space = self.space
        for z, zero in space.assumed:
            yield self._is_zero(z) == zero
        lengths = [self.polynomial(length.top) for length in space.lengths]
        for length, may_vanish in zip(lengths, space.may_vanish, strict=True):
            yield length >= 0 if may_vanish else length > 0
        yield (n := self.polynomial(space.unknown("n").top)) >= 1
        if any(term.args == ("n",) for term in problem.terms):
            yield n >= z3.Sum(0, *(z3.If(x > 0, z3.RealVal(1), z3.RealVal(0)) for x in lengths))
            yield from (z3.Or(n <= whole, n >= whole + 1) for whole in whole_numbers(problem))

    def _arithmetic(self, term: Term) -> Formula:
        a, b = term.args
        each = []
        for conditions, difference in self._value(a - b):
            self.clock.check()
            holds = (
                self._is_zero(difference) if a.kind == "vector" else self._sign(difference, term.op)
            )
            each.append(z3.And(holds, *(self(c) == truth for c, truth in conditions.items())))
        return z3.Or(each)

    def _is_zero(self, v: Point) -> Formula:
        return z3.And(True, *(self._sign(x * self.space.lengths[i], "=") for i, x in v.items()))

    def _sign(self, x: Ratio, relation: str) -> Formula:
        """x < 0, x <= 0 or x = 0."""
        if not x:
            return z3.BoolVal(relation != "<")
        sign, odd, zeros = self.space.factors(x)
        zero = z3.Or(False, *(self.polynomial(f) == 0 for f in zeros))
        if relation == "=":
            return zero
        negative = z3.Product(z3.RealVal(sign), *map(self.polynomial, odd)) < 0
        return z3.And(negative, z3.Not(zero)) if relation == "<" else z3.Or(negative, zero)

    def _value(self, term: Term) -> Alternatives:
        if term not in self._values:
            self._values[term] = self._evaluate(term)
        return self._values[term]

    def _evaluate(self, term: Term) -> Alternatives:
        space = self.space
        match term.op, term.args:
            case "named", (_, inside):
                return self._value(inside)
            case "cases", (condition, a, b):
                return [
                    (conditions | {condition: truth}, value)
                    for truth, branch in ((True, a), (False, b))
                    for conditions, value in self._value(branch)
                    if conditions.get(condition, truth) == truth
                ]
            case "number", (x,):
                return [({}, space.number(x))]
            case "scalar", (name,):
                return [({}, space.unknown(name))]
            case "vector", (name,):
                return [({}, space.points[name])]
            case "rank", (names,):
                return [({}, space.number(len(space.basis(names))))]
            case "slope", (names, name):
                return [({}, space.slope(names, name))]
            case "project", (names, v):
                return [(c, space.project(names, x)) for c, x in self._value(v)]
            case "^", (a, exponent):
                return [(c, reduce(mul, [x] * exponent)) for c, x in self._value(a)]
            case "+", _ if term.kind == "vector":
                return self._both(term, lambda u, v: space.combine(u, space.number(1), v))
            case "*", _ if term.kind == "vector":
                return self._both(term, lambda c, v: space.combine({}, c, v))
        operations: dict[str, Any] = {"+": add, "*": mul, "/": truediv, "·": space.dot}
        return self._both(term, operations[term.op])

    def _both(self, term: Term, operation: Callable[[Any, Any], Any]) -> Alternatives:
        found = []
        for first, a in self._value(term.args[0]):
            for second, b in self._value(term.args[1]):
                self.clock.check()
                if all(first.get(c, truth) == truth for c, truth in second.items()):
                    found.append((first | second, operation(a, b)))
        return found
