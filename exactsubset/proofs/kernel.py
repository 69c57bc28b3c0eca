"""The trusted kernel: a calculus of inner products that never mentions the number of rows.

It assumes a real inner product, so u'v = v'u, and v'v > 0 unless v = 0; projectors with P' = P,
PQ = QP = P where P's space lies in Q's (so PP = P), and Px = x where x spans part of P's space;
and that sympy's arithmetic on polynomials, with Gröbner bases, is right.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from exactsubset.errors import ExactSubsetError
from exactsubset.proofs.terms import Space, Term, square, subterms

Part = tuple[tuple[Space, ...], str]  # projectors, the outermost first, on a named vector


class Rejected(ExactSubsetError):
    """A step that does not follow."""


def project(space: Space, part: Part) -> Part:
    word, name = part
    if word[0] <= space if word else name in space:
        return part
    if word and space <= word[0]:
        return project(space, (word[1:], name))
    return (space, *word), name


def atom(u: Part, v: Part) -> tuple[str, Part]:
    """u'v, with every projector moved to one side, and the same however it was written."""
    forms = []
    for _ in range(4):
        for space in u[0]:
            v = project(space, v)
        forms.append((u[1], v))
        u, v = v, ((), u[1])
    return min(forms, key=lambda f: (len(f[1][0]), f[0], f[1][1], list(map(sorted, f[1][0]))))


def parts(term: Term, number: Callable[[Term], Any]) -> dict[Part, Any]:
    """A vector as a combination of parts."""
    pairs: list[tuple[Part, Any]]
    match term.op, term.args:
        case "vector", (name,):
            pairs = [(((), name), 1)]
        case "named", (_, v):
            return parts(v, number)
        case "+", (u, v):
            pairs = [*parts(u, number).items(), *parts(v, number).items()]
        case "*", (a, v):
            pairs = [(part, number(a) * c) for part, c in parts(v, number).items()]
        case _, (space, v):
            pairs = [(project(space, part), c) for part, c in parts(v, number).items()]
    combination: dict[Part, Any] = {}
    for part, c in pairs:
        combination[part] = combination[part] + c if part in combination else c
    return combination


def inner(u: Mapping[Part, Any], v: Mapping[Part, Any], unknown: Callable[[Any], Any]) -> Any:
    return sum(a * b * unknown(atom(s, t)) for s, a in u.items() for t, b in v.items())


@dataclass(frozen=True)
class Kernel:
    """What is known: statements a = b and a != b. Each rule returns, or raises `Rejected`."""

    known: tuple[Term, ...] = ()
    _unknowns: dict[Hashable, Any] = field(default_factory=dict)

    def assume(self, statement: Term) -> Kernel:
        if (statement.args[0] if statement.op == "not" else statement).op != "=":
            raise Rejected("a hypothesis is a = b or a != b")
        kernel = replace(self, known=(*self.known, statement))
        if kernel._vanishes(1):
            raise Rejected("the hypotheses contradict each other")
        return kernel

    def equal(self, a: Term, b: Term) -> None:
        """A real number or vector is 0 if its square is."""
        if not self._vanishes(self._value(square(a - b)), a, b):
            raise Rejected("the two sides differ")

    def at_most(self, a: Term, b: Term, excess: Term) -> None:
        if not _is_square_sum(excess):
            raise Rejected("the excess is not built from squares")
        self.equal(b, a + excess)

    def minimum(self, objective: Term, value: Term, excess: Term, at: Mapping[Term, Term]) -> None:
        """Over the variables in `at`: objective = value + squares, and `at` attains the value."""
        point = {(x.op, *x.args): there for x, there in at.items() if x.kind == there.kind}
        fixed = {(t.op, *t.args) for t in subterms(value, *self.known)}
        spaces = [t.args[0] for t in subterms(objective, value, *self.known) if t.op == "project"]
        fixed |= {("vector", name) for space in spaces for name in space}
        if len(point) < len(at) or any(
            x[0] not in ("vector", "scalar") or x in fixed for x in point
        ):
            raise Rejected("a minimum is over variables that no hypothesis, space or value holds")
        self.at_most(value, objective, excess)
        self.equal(_substituted(objective, point), value)

    def _value(self, term: Term) -> Any:
        """A number as a polynomial. 1/d is a new unknown, and only where d != 0 is known."""
        import sympy

        match term.op, term.args:
            case "number", (x,):
                return sympy.Rational(int(x.p), int(x.q))
            case "scalar", (name,):
                return self._unknown(name)
            case "named", (_, a):
                return self._value(a)
            case "+", (a, b):
                return self._value(a) + self._value(b)
            case "*", (a, b):
                return self._value(a) * self._value(b)
            case "^", (a, exponent):
                return self._value(a) ** exponent
            case "·", (u, v):
                return inner(parts(u, self._value), parts(v, self._value), self._unknown)
            case "/", (a, b):
                divisor = self._value(b).expand()
                if divisor.is_number and divisor != 0:
                    return self._value(a) / divisor
                for i, statement in enumerate(self.known):
                    if statement.op == "not" and self._nonzero(i) == divisor:
                        return self._value(a) * self._unknown(statement)
                raise Rejected(f"dividing by {b} needs the hypothesis that it is not 0")
        raise Rejected(f"the kernel has no rule for {term}")

    def _nonzero(self, index: int) -> Any:
        """What a != b says is not 0. It may divide only by what was known before it."""
        a, b = self.known[index].args[0].args
        earlier = replace(self, known=self.known[:index])
        return earlier._value(square(a - b) if a.kind == "vector" else a - b).expand()

    def _vanishes(self, polynomial: Any, *terms: Term) -> bool:
        """Whether it is a combination of the polynomials that are known to be 0."""
        import sympy

        vectors = [t for t in subterms(*terms, *self.known) if t.kind == "vector"]
        seen = dict.fromkeys(part for v in vectors for part in parts(v, self._value))
        zeros = []
        for i, statement in enumerate(self.known):
            if statement.op == "not":
                zeros.append(self._nonzero(i) * self._unknown(statement) - 1)
            elif (difference := statement.args[0] - statement.args[1]).kind == "vector":
                null = parts(difference, self._value)
                zeros += [inner(null, {part: 1}, self._unknown) for part in seen]
            else:
                zeros.append(self._value(difference))
        if (polynomial := sympy.expand(polynomial)) == 0 or not zeros:
            return bool(polynomial == 0)
        basis = sympy.groebner(zeros, *self._unknowns.values(), order="grevlex", domain="QQ")
        return bool(basis.contains(polynomial))

    def _unknown(self, key: Hashable) -> Any:
        import sympy

        return self._unknowns.setdefault(key, sympy.Dummy())


def _is_square_sum(term: Term) -> bool:
    match term.op, term.args:
        case "number", (x,):
            return bool(x >= 0)
        case "named", (_, a):
            return _is_square_sum(a)
        case "+" | "*" | "/", (a, b):
            return _is_square_sum(a) and _is_square_sum(b)
    return term.args[0] is term.args[1] if term.op == "·" else term.op == "^" and term.args[1] == 2


def _substituted(term: Term, point: Mapping[tuple[Any, ...], Term]) -> Term:
    args = tuple(_substituted(x, point) if isinstance(x, Term) else x for x in term.args)
    return point.get((term.op, *term.args), replace(term, args=args))
