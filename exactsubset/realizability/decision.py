"""The verdict: a search for data and a search for a proof take turns until one succeeds."""

from dataclasses import dataclass
from enum import StrEnum

from exactsubset.leastsquares import Regression
from exactsubset.realizability import rules
from exactsubset.realizability.problem import Problem
from exactsubset.realizability.refutation import Cause, Conflict, refute
from exactsubset.realizability.steps import Clock, Steps, at_most, race
from exactsubset.realizability.witness import find_witness

#: The default, in seconds of computing.
TIME_LIMIT = 10.0
#: Steps in which the search runs alone. They find data for most small tables.
_HEAD_START = 100


class Answer(StrEnum):
    REALIZABLE = "realizable"
    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Decision:
    witness: Regression | None = None
    conflict: Conflict | None = None

    @property
    def answer(self) -> Answer:
        if self.witness:
            return Answer.REALIZABLE
        return Answer.IMPOSSIBLE if self.conflict else Answer.UNDECIDED


def decide(problem: Problem, clock: Clock) -> Decision:
    return (
        clock.run(_deciding(problem), "looking for data, or a proof that there is none")
        or Decision()
    )


def _deciding(problem: Problem) -> Steps[Decision]:
    if models := (yield from rules.rises(problem)):
        return Decision(conflict=Conflict(Cause.RISE, tuple(models)))
    search = find_witness(problem)
    if witness := (yield from at_most(_HEAD_START, search)):
        return Decision(witness)
    jobs: list[Steps[Regression | Conflict | None]] = [search, refute(problem)]
    found = yield from race(*jobs)
    return Decision(found) if isinstance(found, Regression) else Decision(conflict=found)
