"""A claim in coordinates, one case of rank at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import z3
from flint import fmpq

from exactsubset.claims.worlds import worlds
from exactsubset.proofs.clock import Clock
from exactsubset.proofs.results import Step
from exactsubset.proofs.solver.coordinates import Coordinates
from exactsubset.proofs.solver.formulas import solve
from exactsubset.proofs.solver.polynomials import Polynomials
from exactsubset.proofs.solver.rows import Counterexample
from exactsubset.proofs.translation import Problem

_FIRST_TRY, _MOST_ROUNDINGS, _MOST_FAILED_CASES = 0.5, 8, 10


def by_coordinates(problem: Problem, clock: Clock) -> Iterator[list[Step] | Counterexample]:
    """Counterexamples to try, as they are found; or else the steps of a proof."""
    # The second coordinates have more unknowns, but leave more counterexamples rational.
    for plain in True, False:
        cases = failed = 0
        for formula, verdict, solver in _outcomes(problem, clock, plain):
            cases, failed = cases + 1, failed + (verdict != z3.unsat)
            if verdict == z3.sat:
                yield from _counterexamples(formula, solver, clock)
            if failed > _MOST_FAILED_CASES:
                break
        clock.check()
        if failed:
            continue
        split = f"in each of {cases} cases of rank" if cases > 1 else "with no cases"
        reason = f"Gram–Schmidt gives any such vectors triangular coordinates, {split}"
        yield [
            *(Step.of(*x) for x in problem.given),
            Step.of(", ".join(formula.space.names), reason),
        ]


def _outcomes(
    problem: Problem, clock: Clock, plain: bool
) -> Iterator[tuple[Polynomials, Any, z3.Solver]]:
    """Of every case. A hard one waits, as an easy one after it may hold a counterexample."""
    hard = []
    for number, world in enumerate(worlds(), 1):
        clock.report(f"case {number} of rank")
        formula = Polynomials(Coordinates(problem, world, plain), clock)
        formulas = formula.against(problem)
        verdict, solver = solve(formulas, min(_FIRST_TRY, clock.left))
        if verdict == z3.unknown:
            hard.append((formula, formulas))
        else:
            yield formula, verdict, solver
    for formula, formulas in hard:
        clock.report("the hard cases of rank")
        yield formula, *solve(formulas, clock.left)


def _counterexamples(
    formula: Polynomials, solver: z3.Solver, clock: Clock
) -> Iterator[Counterexample]:
    """z3's own values, rounded if they are irrational; then more, with one such value fixed."""
    formulas = list(solver.assertions())
    for _ in range(_MOST_ROUNDINGS):
        yield _rounded(formula, model := solver.model())
        irrational = [
            x() for x in model.decls() if not x.arity() and z3.is_algebraic_value(model[x])
        ]
        if not irrational:
            return
        formulas.append(irrational[0] == z3.RealVal(str(_rational(model.eval(irrational[0]), 1))))
        verdict, solver = solve(formulas, min(_FIRST_TRY, clock.left))
        if verdict != z3.sat:
            return


def _rounded(formula: Polynomials, model: z3.ModelRef) -> Counterexample:
    def value(x: Any) -> fmpq:
        return _rational(model.eval(formula.polynomial(x.top), model_completion=True), 12)

    space = formula.space
    points = {name: {i: value(x) for i, x in p.items()} for name, p in space.points.items()}
    rows = int(value(space.unknown("n")).ceil())
    return Counterexample(points, list(map(value, space.lengths)), rows)


def _rational(x: Any, digits: int) -> fmpq:
    return fmpq((x.approx(digits) if z3.is_algebraic_value(x) else x).as_string())
