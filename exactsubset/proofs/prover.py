"""`prove`: look for data against a claim, and then for a proof."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from exactsubset.claims import Verdict as Judged
from exactsubset.claims import parse_claim
from exactsubset.counterexamples import Data
from exactsubset.errors import ExactSubsetError, InputError, Refused, Undefined
from exactsubset.proofs.clock import TIME_LIMIT, Clock, OutOfTime
from exactsubset.proofs.methods import Argument, findings
from exactsubset.proofs.question import Predictors, Question
from exactsubset.proofs.refutation import Refuter
from exactsubset.proofs.results import Result, Step, Verdict
from exactsubset.proofs.translation import Unsupported

_LAST_TRIES = 4_000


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
    found, obstacle = None, ""
    try:
        found = next(findings(question, refuter, clock), None)
    except OutOfTime:
        obstacle = f" in {time_limit:g} s"
    except (Unsupported, Refused) as error:
        obstacle = f": {error.message}"
    except RecursionError:
        obstacle = ": the claim is too long"
    if isinstance(found, Argument):
        # What holds wherever its terms are defined is no theorem if that is nowhere.
        data = refuter.seek_a_value(_LAST_TRIES)
        if refuter.defined and not data:
            return _proved(unknown, found)
    else:
        data = found or refuter.sample(_LAST_TRIES, clock.left)
    if data:
        return _refuted(unknown, question, refuter, data)
    if not refuter.defined and refuter.fault:
        if not isinstance(refuter.fault, Undefined | Refused):
            raise refuter.fault
        return replace(unknown, remark=f"The claim had no value on any data: {refuter.fault}.")
    remark = f"No data against it was found, and no proof was found{obstacle}."
    return replace(unknown, remark=remark)


def _proved(unknown: Result, argument: Argument) -> Result:
    problem, steps, method = argument
    last = Step.of(unknown.statement, "hence" if steps else "expanding")
    return replace(
        unknown,
        verdict=Verdict.PROVED,
        conditions=problem.conditions,
        steps=(*dict.fromkeys(steps), last),
        method=method,
    )


def _refuted(unknown: Result, question: Question, refuter: Refuter, data: Data) -> Result:
    k, judgement = refuter.failures[data]
    verdict = "wrong" if judgement.verdict == Judged.WRONG else "wrong in some of the cases"
    remark = f"On this data{f', with k = {k},' * question.every_size} it is {verdict}"
    with suppress(ExactSubsetError):
        remark += f": {judgement.explanation.message}" * bool(judgement.explanation.message)
    return Result(
        Verdict.REFUTED, unknown.statement, method="data", witness=data, remark=f"{remark}."
    )
