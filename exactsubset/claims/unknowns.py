"""Numbers that are not pinned down: a table's missing entries, and aliased coefficients.

Such a number is a linear form in unknowns. Asking for its sign forks the world on each sign that
is consistent with what that world already knows, so `x <= y` or `x > 0 or x <= 0` can still hold.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, NoReturn

from exactsubset.claims.worlds import World
from exactsubset.errors import CannotTell
from exactsubset.leastsquares import Source, Subset
from exactsubset.numbers import ONE, ZERO, Number, Quantity, brief, sign

_MAX_INEQUALITIES = 400


class Unknown(NamedTuple):
    """`free` if it really takes every value, and not if it has one that we are not told."""

    name: str
    reason: str
    free: bool


class Linear(Quantity):
    __slots__ = ("constant", "facts", "terms")
    generality = 4

    def __init__(self, facts: Facts, terms: Mapping[Unknown, Number], constant: Number) -> None:
        self.facts, self.terms, self.constant = facts, terms, constant

    def plus(self, other: Number) -> Number:
        if not isinstance(other, Linear):
            return Linear(self.facts, self.terms, self.constant + other)
        terms = dict(self.terms)
        for unknown, coefficient in other.terms.items():
            terms[unknown] = terms.get(unknown, ZERO) + coefficient
        terms = {unknown: c for unknown, c in terms.items() if c}
        constant = self.constant + other.constant
        return Linear(self.facts, terms, constant) if terms else constant

    def times(self, other: Number) -> Number:
        if isinstance(other, Linear):
            raise self.cannot_tell()
        terms = {unknown: c * other for unknown, c in self.terms.items()}
        return Linear(self.facts, terms, self.constant * other) if other else ZERO

    def inverse(self) -> Number:
        raise self.cannot_tell()

    def root(self, degree: int) -> Number:
        raise self.cannot_tell()

    def sign(self) -> int:
        return self.facts.sign(self)

    def ball(self) -> NoReturn:
        raise self.cannot_tell()

    @property
    def reason(self) -> str:
        return "; ".join(dict.fromkeys(unknown.reason for unknown in self.terms))

    def cannot_tell(self) -> CannotTell:
        return CannotTell(self.reason)

    def __str__(self) -> str:
        terms = [u.name if c == 1 else f"{brief(c)}*{u.name}" for u, c in self.terms.items()]
        text = " + ".join([brief(self.constant)] * bool(self.constant) + terms)
        return text.replace("-1*", "-").replace("+ -", "- ")


class Inequality(NamedTuple):
    """form > 0 if strict, or else form >= 0."""

    form: Number
    strict: bool = False


class Facts:
    """What one world knows about its unknowns."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._inequalities: list[Inequality] = []
        self._solved: list[tuple[Unknown, Number]] = []
        self._entries: dict[Subset, Number] = {}
        self._free: dict[str, str] = {}

    def free(self, key: str, reason: str) -> Number:
        """A number that can be anything. Each key has one, shown as c1, c2, …"""
        name = self._free.setdefault(key, f"c{len(self._free) + 1}")
        unknown = Unknown(name, f"{reason}, so {name} can be any number", free=True)
        return Linear(self, {unknown: ONE}, ZERO)

    def rss(self, source: Source, subset: Subset) -> Number:
        """The score or, if a table lacks it, an unknown that obeys the nested inequality."""
        if (score := source.score(subset)) is not None:
            return score
        low, high = source.bounds(subset)
        if low is not None and high is not None and low == high:
            return low
        if subset not in self._entries:
            measure, entry = source.measure, source.entry(subset)
            ends = (low, high) if measure.top is None else (high, low)
            limits = [
                f"at {side} {source.text(measure.figure(end))}"
                for side, end in zip(("least", "most"), ends, strict=True)
                if end is not None
            ]
            reason = f"the table does not give {entry}" + f" ({' and '.join(limits)})" * bool(
                limits
            )
            name = entry if measure.top is None else f"({measure.top} - {entry})"
            x = Linear(self, {Unknown(name, reason, free=False): ONE}, ZERO)
            for bound, direction in (low, 1), (high, -1):
                if bound is not None:
                    self.assume((x - bound) * direction)
            for other, y in self._entries.items():
                if other < subset or subset < other:
                    self.assume(y - x if other < subset else x - y)
            self._entries[subset] = x
        return self._entries[subset]

    def assume(self, form: Number) -> None:
        """Take the form to be at least 0, if it can be."""
        inequality = Inequality(self._current(form))
        if _feasible([*self._inequalities, inequality]):
            self._inequalities.append(inequality)

    def sign(self, x: Linear) -> int:
        form = self._current(x)
        if not isinstance(form, Linear):
            return sign(form)
        cases = {
            0: [Inequality(form), Inequality(-form)],
            1: [Inequality(form, strict=True)],
            -1: [Inequality(-form, strict=True)],
        }
        signs = [s for s, case in cases.items() if _feasible(self._inequalities + case)]
        free = all(unknown.free for unknown in form.terms)
        taken = signs[self._world.fork(len(signs), form.reason, real=free)]
        if taken:
            self._inequalities += cases[taken]
        else:
            unknown, coefficient = next(iter(form.terms.items()))
            self._solved.append((unknown, form / coefficient))
            self._inequalities = [Inequality(self._current(f), s) for f, s in self._inequalities]
        return taken

    def _current(self, form: Number) -> Number:
        """The form without the unknowns that an equality has settled."""
        for unknown, zero in self._solved:
            form = form - zero * _coefficient(form, unknown)
        return form


def _feasible(inequalities: Iterable[Inequality]) -> bool:
    """Fourier–Motzkin elimination."""
    remaining = list(inequalities)
    while linear := [form for form, _ in remaining if isinstance(form, Linear)]:
        unknown = next(iter(linear[0].terms))
        sides: dict[int, list[Inequality]] = {-1: [], 0: [], 1: []}
        for form, strict in remaining:
            c = _coefficient(form, unknown)
            sides[sign(c)].append(Inequality(form / abs(c) if c else form, strict))
        if len(sides[-1]) * len(sides[1]) > _MAX_INEQUALITIES:
            raise linear[0].cannot_tell()
        remaining = sides[0] + [
            Inequality(a.form + b.form, a.strict or b.strict) for a in sides[1] for b in sides[-1]
        ]
    return all(form > 0 if strict else form >= 0 for form, strict in remaining)


def _coefficient(form: Number, unknown: Unknown) -> Number:
    return form.terms.get(unknown, ZERO) if isinstance(form, Linear) else ZERO
