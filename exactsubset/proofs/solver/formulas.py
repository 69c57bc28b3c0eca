"""Terms as z3 formulas, and z3 under a time limit."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from itertools import count
from time import monotonic
from typing import Any, TypeAlias

import z3

from exactsubset.proofs.clock import Clock
from exactsubset.proofs.kernel import inner, parts
from exactsubset.proofs.terms import Term, square
from exactsubset.proofs.translation import ONES

Formula: TypeAlias = Any

_QUICK = 0.2


class Formulas(ABC):
    """The logic of a statement. A subclass says what its comparisons mean."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._made: dict[Term, Formula] = {}

    def __call__(self, term: Term) -> Formula:
        self.clock.check()
        if term not in self._made:
            self._made[term] = self._make(term)
        return self._made[term]

    def _make(self, term: Term) -> Formula:
        match term.op, term.args:
            case "named", (_, inside):
                return self(inside)
            case "flag", (name,):
                return z3.Bool(name)
            case "not", (statement,):
                return z3.Not(self(statement))
            case "and", statements:
                return z3.And(True, *map(self, statements))
            case "or", statements:
                return z3.Or(False, *map(self, statements))
        return self._arithmetic(term)

    @abstractmethod
    def _arithmetic(self, term: Term) -> Formula: ...


class InnerProducts(Formulas):
    """The kernel's calculus: an unknown for each inner product that it cannot reduce."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._unknowns: dict[Hashable, Formula] = {(ONES, ((), ONES)): z3.Real("n")}

    def _arithmetic(self, term: Term) -> Formula:
        match term.op, term.args:
            case "number", (x,):
                return z3.RealVal(str(x))
            case "scalar", (name,):
                return z3.Real(name)
            case "=", (u, v) if u.kind == "vector":
                return self(square(u - v)) == 0
            case "=", (a, b):
                return self(a) == self(b)
            case "<", (a, b):
                return self(a) < self(b)
            case "<=", (a, b):
                return self(a) <= self(b)
            case "+", (a, b):
                return self(a) + self(b)
            case "*", (a, b):
                return self(a) * self(b)
            case "/", (a, b):
                return self(a) / self(b)
            case "^", (a, exponent):
                return z3.Product([self(a)] * exponent)
            case "cases", (condition, a, b):
                return z3.If(self(condition), self(a), self(b))
            case "·", (u, v):
                return z3.simplify(inner(parts(u, self), parts(v, self), self._unknown), som=True)
            case "rank" | "slope", _:
                return self._unknown((term.op, *term.args))
        raise NotImplementedError(term.op)

    def _unknown(self, key: Hashable) -> Formula:
        if key not in self._unknowns:
            self._unknowns[key] = z3.Real(f"#{len(self._unknowns)}")
        return self._unknowns[key]


def solve(formulas: Sequence[Formula], seconds: float) -> tuple[Any, z3.Solver]:
    """Nonlinear arithmetic is erratic: try two procedures and several orders of the variables."""
    end = monotonic() + seconds
    for seed in count():
        if seed % 3 == 1:
            solver = z3.SimpleSolver()
            solver.set(random_seed=seed)
        else:
            solver = z3.With("qfnra-nlsat", seed=seed, shuffle_vars=seed > 0).solver()
        solver.add(formulas)
        verdict = _answer(solver, min(_QUICK * 1.4**seed, end - monotonic()))
        if verdict != z3.unknown or monotonic() >= end:
            break
    return verdict, solver


def needed(
    fixed: Sequence[Formula], facts: Sequence[Formula], seconds: float, linear: bool = False
) -> list[int] | None:
    """If the formulas contradict each other, which of the facts that takes."""
    end, solver = monotonic() + seconds, z3.SimpleSolver()
    labels = [z3.Bool(f"fact #{i}") for i in range(len(facts))]
    solver.add(*fixed, *map(z3.Implies, labels, facts))
    verdict = _answer(solver, seconds if linear else min(_QUICK, seconds), *labels)
    if verdict == z3.unsat:
        core = {label.get_id() for label in solver.unsat_core()}
        kept = [i for i, label in enumerate(labels) if label.get_id() in core]
    elif verdict == z3.sat or linear or solve([*fixed, *facts], end - monotonic())[0] != z3.unsat:
        return None
    else:
        kept = list(range(len(facts)))
    # A shorter list reads better, but is worth little time.
    end = min(end, monotonic() + _QUICK)
    for i in list(kept):
        rest = [j for j in kept if j != i]
        if monotonic() < end and _answer(solver, 0.02, *(labels[j] for j in rest)) == z3.unsat:
            kept = rest
    return kept


def _answer(solver: z3.Solver, seconds: float, *assumptions: Formula) -> Any:
    """sat, unsat or unknown. z3 takes Ctrl-C for itself, so it is passed on from here."""
    solver.set(timeout=max(1, int(min(seconds, 10**6) * 1000)))
    verdict = solver.check(*assumptions)
    if verdict == z3.unknown and "keyboard" in solver.reason_unknown():
        raise KeyboardInterrupt
    return verdict
