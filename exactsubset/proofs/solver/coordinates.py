"""All data, whatever its rows, in the coordinates that Gram–Schmidt gives it.

Take the vectors in turn. Each is a combination of the orthogonal directions so far, plus perhaps
a new direction e, with e'e > 0. The unknowns are the coefficients and the squared lengths. Each
question of rank forks the world, and so one `Coordinates` is one case.
"""

from __future__ import annotations

from functools import reduce
from operator import add
from typing import Any, NamedTuple

from flint import fmpq_mpoly_ctx

from exactsubset.claims.worlds import World
from exactsubset.proofs.solver.ratios import Ratio
from exactsubset.proofs.terms import Space
from exactsubset.proofs.translation import ONES, Problem

Point = dict[int, Ratio]  # a vector: its nonzero coefficient on each direction


class Factors(NamedTuple):
    """A ratio has the sign of `sign` times the `odd` factors, unless one of `zeros` is 0."""

    sign: int
    odd: list[Any]
    zeros: list[Any]


class Coordinates:
    """Unless `plain`, y comes first and no predictor is rescaled."""

    def __init__(self, problem: Problem, world: World, plain: bool) -> None:
        terms, self._world = problem.terms, world
        spaces = [term.args[0] for term in terms if term.op in ("project", "rank", "slope")]
        self.spanning = frozenset().union(*spaces)
        exposed = {term.args[0] for term in terms if term.op == "vector"}
        exposed |= {x for term in terms if term.op == "slope" for x in ("y", *term.args[0])}
        names = self.spanning | exposed
        early = set() if plain else names & {"y"}
        self.spanning |= early
        order = ((x != ONES, x not in early, x not in self.spanning, x) for x in names)
        self.names = [key[-1] for key in sorted(order)]
        spare = sum(len(names) if t.op == "slope" else t.op == "scalar" for t in terms)
        self._ring = fmpq_mpoly_ctx.get(("x", len(names) ** 2 + spare + 1))
        self._unknowns: dict[object, int] = {}
        self._signs: dict[str, int] = {}
        self._bases: dict[Space, list[tuple[str, Point, Ratio]]] = {frozenset(): []}
        self.points: dict[str, Point] = {}
        #: Each direction's squared length, and whether that may be 0.
        self.lengths: list[Ratio] = []
        self.may_vanish: list[bool] = []
        #: What makes this case: vectors, and whether each is 0.
        self.assumed: list[tuple[Point, bool]] = []
        for name in self.names:
            # Of a predictor that only spans models, the length does not matter; nor does the
            # mean, if each of them has an intercept.
            hidden = name not in exposed and name != ONES
            self._place(
                name, hidden and plain, hidden and all(ONES in s for s in spaces if name in s)
            )

    def number(self, x: Any) -> Ratio:
        return Ratio(self._ring.constant(x), self._ring.constant(1))

    def unknown(self, key: object) -> Ratio:
        index = self._unknowns.setdefault(key, len(self._unknowns))
        return Ratio(self._ring.gen(index), self._ring.constant(1))

    def factors(self, x: Ratio) -> Factors:
        """Without those whose sign is known."""
        (a, above), (b, below) = x.top.factor(), x.bottom.factor()
        sign, odd = 1 if a * b > 0 else -1, []
        for factor in (f for f, power in (*above, *below) if power % 2):
            sign *= self._signs.get(str(factor), 1)
            odd += [factor] * (str(factor) not in self._signs)
        return Factors(sign, odd, [f for f, _ in above if str(f) not in self._signs])

    def dot(self, u: Point, v: Point) -> Ratio:
        return reduce(add, (u[i] * v[i] * self.lengths[i] for i in u if i in v), self.number(0))

    def combine(self, u: Point, c: Ratio, v: Point) -> Point:
        """u + c v."""
        total = u | {i: u[i] + c * x if i in u else c * x for i, x in v.items()}
        return {i: x for i, x in total.items() if x}

    def project(self, space: Space, v: Point) -> Point:
        fit: Point = {}
        for _, z, length in self.basis(space):
            fit = self.combine(fit, self.dot(z, v) / length, z)
        return fit

    def basis(self, space: Space) -> list[tuple[str, Point, Ratio]]:
        """Each name that gives the space a new direction, with that direction z, and z'z."""
        if space not in self._bases:
            last = max(space, key=self.names.index)
            x, earlier = self.points[last], space - {last}
            z = self.combine(x, self.number(-1), self.project(earlier, x))
            self._bases[space] = list(self.basis(earlier))
            if self._is_nonzero(z):
                self._bases[space].append((last, z, self._positive(self.dot(z, z))))
        return self._bases[space]

    def slope(self, space: Space, name: str) -> Ratio:
        """By back substitution. A column that gives no new direction has any coefficient."""
        basis, target = self.basis(space), self.points["y"]
        slopes = {x: self.unknown((space, x)) for x in sorted(space - {x for x, _, _ in basis})}
        for x, slope in slopes.items():
            target = self.combine(target, -slope, self.points[x])
        for x, z, length in reversed(basis):
            slopes[x] = self.dot(z, target) / length
            target = self.combine(target, -slopes[x], self.points[x])
        return slopes[name]

    def _place(self, name: str, scaled: bool, centred: bool) -> None:
        point = {i: self.unknown((name, i)) for i in range(centred, len(self.lengths))}
        # A vector that spans nothing needs no fork: its direction may have length 0.
        may_vanish = name != ONES and name not in self.spanning
        if name == ONES or may_vanish or not self._world.fork(2, f"{name} may add no direction"):
            point[len(self.lengths)] = self.number(1)
            key = "n" if name == ONES else (name, "length")
            length = self.number(1) if scaled else self.unknown(key)
            self.lengths.append(length if may_vanish else self._positive(length))
            self.may_vanish.append(may_vanish)
        self.points[name] = point

    def _positive(self, x: Ratio) -> Ratio:
        """Note what x > 0 tells of the sign of a factor."""
        sign, odd, _ = self.factors(x)
        if len(odd) == 1:
            self._signs[str(odd[0])] = sign
        return x

    def _is_nonzero(self, z: Point) -> bool:
        if not z or any(not self.factors(x).zeros for x in z.values()):
            return bool(z)
        key = frozenset(str(x.top / x.top.leading_coefficient()) for x in z.values())
        nonzero = self._world.choose(key, [True, False], "columns may be dependent")
        self.assumed.append((z, not nonzero))
        return nonzero
