"""The ways to settle a claim, the cheapest first. z3 is imported only if it is needed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from exactsubset.counterexamples import Data
from exactsubset.proofs.clock import Clock
from exactsubset.proofs.identities import by_kernel
from exactsubset.proofs.question import Question
from exactsubset.proofs.refutation import Refuter
from exactsubset.proofs.results import Step
from exactsubset.proofs.translation import Problem, Unsupported, translate

#: The most predictors whose subsets are listed one by one, and the most columns in coordinates.
MAX_LISTED, MAX_PLACED = 8, 7
_FEW_PREDICTORS = 4
_QUICK_TRIES, _MORE_TRIES = 40, 400


class Argument(NamedTuple):
    problem: Problem
    steps: list[Step]
    method: str


def findings(question: Question, refuter: Refuter, clock: Clock) -> Iterator[Data | Argument]:
    """A method that fails yields nothing, so the first finding settles the claim."""
    count = len(question.names)
    tries = _QUICK_TRIES if count <= MAX_LISTED or not question.searching else 0
    if data := refuter.sample(tries, clock.left / 10):
        yield data
    clock.report("looking for a proof")
    if question.searching and (question.open_ended or question.counting or count > MAX_LISTED):
        yield from _over_sets(question, clock, clock.left / 2)
        if question.open_ended and not question.counting:
            raise Unsupported("a fixed number of predictors may be easier")
        return
    if question.searching and count > _FEW_PREDICTORS:
        with suppress(Unsupported):
            yield from _over_sets(question, clock, clock.left / 4)
    problem = translate(question, clock, abstract=not question.searching)
    if (steps := by_kernel(problem)) is not None:
        yield Argument(problem, steps, "kernel")
    yield from _subset_by_subset(problem, refuter, clock)


def _over_sets(question: Question, clock: Clock, seconds: float) -> Iterator[Argument]:
    from exactsubset.proofs.solver import for_any_count

    problem = translate(question, clock, abstract=True)
    count = None if question.open_ended else len(question.names)
    if (steps := for_any_count(problem, count, question.orthogonal, clock, seconds)) is not None:
        yield Argument(problem, steps, "z3")


def _subset_by_subset(
    problem: Problem, refuter: Refuter, clock: Clock
) -> Iterator[Data | Argument]:
    from exactsubset.proofs.solver import Counterexample, by_coordinates, from_lemmas

    placed = not problem.blocks and len(frozenset().union(*problem.models.spaces)) <= MAX_PLACED
    seconds = clock.left / (5 if placed else 1.5)
    if (steps := from_lemmas(problem, clock, seconds)) is not None:
        yield Argument(problem, steps, "z3")
    if data := refuter.sample(_MORE_TRIES, clock.left / 10):
        yield data
    for found in by_coordinates(problem, clock) if placed else ():
        if not isinstance(found, Counterexample):
            yield Argument(problem, found, "z3")
        elif data := refuter.near(found):
            yield data
