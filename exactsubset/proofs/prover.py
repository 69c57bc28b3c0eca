"""`prove`: look for data against a claim, and then for a proof."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from exactsubset.claims import Verdict as Judged
from exactsubset.claims import parse_claim
from exactsubset.counterexamples import Data
from exactsubset.errors import ExactSubsetError, InputError, Refused, Undefined
from exactsubset.proofs.clock import TIME_LIMIT, Clock, OutOfTime
from exactsubset.proofs.identities import by_kernel
from exactsubset.proofs.question import Predictors, Question
from exactsubset.proofs.refutation import Refuter
from exactsubset.proofs.results import Result, Step, Verdict
from exactsubset.proofs.translation import Problem, Unsupported, translate

_QUICK_TRIES, _MORE_TRIES, _LAST_TRIES = 40, 400, 4_000
#: The most predictors whose subsets are listed one by one, and the most vectors in coordinates.
MAX_LISTED, MAX_PLACED = 8, 8


def prove(
    claim: str,
    *,
    predictors: Predictors = None,
    intercept: bool = True,
    time_limit: float = TIME_LIMIT,
    seed: int = 0,
) -> Result:
    """Whether the claim holds of all data: of any rows and rank, however ties are broken.

    `predictors` is their number, their names or "any". By default they are those in the claim.
    """
    if not isinstance(claim, str):
        raise InputError(f"a claim is text, not {type(claim).__name__}")
    question = Question(parse_claim(claim), intercept=intercept).about(predictors)
    return settle(question, time_limit, seed)


def settle(question: Question, time_limit: float = TIME_LIMIT, seed: int = 0) -> Result:
    clock = Clock(time_limit)
    unknown = Result(Verdict.UNKNOWN, question.claim.text, question.generality())
    refuter = Refuter(question, clock, seed)
    data = refuter.sample(_QUICK_TRIES, clock.left / 10)
    remark = "no proof was found"
    try:
        for found in () if data else _reason(question, refuter, clock):
            if isinstance(found, Data):
                data = found
                break
            problem, steps, method = found
            # What holds wherever its terms are defined is no theorem if that is nowhere.
            if not refuter.defined:
                data = refuter.sample(_MORE_TRIES, clock.left)
            if data or not refuter.defined:
                break
            return replace(
                unknown,
                verdict=Verdict.PROVED,
                conditions=problem.conditions,
                steps=(
                    *dict.fromkeys(steps),
                    Step.of(question.claim.text, "hence" if steps else "expanding"),
                ),
                method=method,
            )
    except OutOfTime:
        remark = f"no proof was found in {time_limit:g} s"
    except (Unsupported, Refused) as error:
        remark = f"no proof was found: {error.message}"
    except RecursionError:
        remark = "no proof was found: the claim is too long"
    if data or (data := refuter.sample(_LAST_TRIES, clock.left)):
        return _refuted(unknown, question, refuter, data)
    if not refuter.defined and refuter.fault:
        if not isinstance(refuter.fault, Undefined | Refused):
            raise refuter.fault
        return replace(unknown, remark=f"The claim had no value on any data: {refuter.fault}.")
    return replace(unknown, remark=f"No data against it was found, and {remark}.")


def _reason(
    question: Question, refuter: Refuter, clock: Clock
) -> Iterator[Data | tuple[Problem, list[Step], str]]:
    """Each method in turn, the cheapest first. A method that fails yields nothing."""
    searching = question.searching
    count = None if question.open_ended else len(question.names)
    listed = not searching or not (count is None or count > MAX_LISTED or question.counting)
    clock.report("looking for a proof")
    if not searching:
        problem = translate(question, clock, abstract=True)
        if (steps := by_kernel(problem)) is not None:
            yield problem, steps, "kernel"

    from exactsubset.proofs import solver

    if searching and not question.blocks and (not listed or (count or 0) > 4):
        with suppress(*[Unsupported] * listed):
            problem = translate(question, clock, abstract=True)
            seconds = clock.left / (4 if listed else 1.5)
            steps = solver.for_any_count(problem, count, question.orthogonal, clock, seconds)
            if steps is not None:
                yield problem, steps, "z3"
    if not listed:
        if count is None and not question.counting:
            raise Unsupported("a fixed number of predictors may be easier")
        return
    problem = translate(question, clock, abstract=not searching)
    vectors = frozenset().union(*problem.models.spaces)
    placed = not question.blocks and len(vectors) < MAX_PLACED
    if (
        steps := solver.from_lemmas(problem, clock, clock.left / (5 if placed else 1.5))
    ) is not None:
        yield problem, steps, "z3"
    if data := refuter.sample(_MORE_TRIES, clock.left / 10):
        yield data
    for found in solver.by_coordinates(problem, clock) if placed else ():
        if not isinstance(found, solver.Counterexample):
            yield problem, found, "z3"
        elif data := refuter.near(found):
            yield data


def _refuted(unknown: Result, question: Question, refuter: Refuter, data: Data) -> Result:
    k, judgement = refuter.failures[data]
    verdict = "wrong" if judgement.verdict == Judged.WRONG else "wrong in some of the cases"
    sized = question.counting and "size k" in unknown.generality
    remark = f"On this data{f', with k = {k},' * sized} it is {verdict}"
    with suppress(ExactSubsetError):
        remark += f": {judgement.explanation.message}" * bool(judgement.explanation.message)
    return Result(
        Verdict.REFUTED, unknown.statement, method="data", witness=data, remark=f"{remark}."
    )
