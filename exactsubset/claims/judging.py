"""The verdict on one claim: evaluate it in every world, then combine."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from exactsubset.claims import picks
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.explanation import Explanation, explain
from exactsubset.claims.report import Entry, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Line
from exactsubset.claims.unknowns import Linear
from exactsubset.claims.values import Pick, Value
from exactsubset.claims.worlds import World, worlds
from exactsubset.errors import CannotTell, Undefined
from exactsubset.syntax import Node


class Outcome(NamedTuple):
    """The claim in one world. `truth` is None, and `doubt` says why, if it cannot be told."""

    evaluation: Evaluation
    truth: bool | None
    doubt: str = ""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    outcomes: tuple[Outcome, ...]

    @cached_property
    def explanation(self) -> Explanation:
        """Put in words only on demand: `find` judges many claims and reads none."""
        return explain(self.verdict, self.outcomes)

    def working(self) -> list[str]:
        steps = (step for outcome in self.outcomes[:8] for step in outcome.evaluation.working)
        blocks = dict.fromkeys(tuple(step()) for step in steps)
        return [line for block in blocks for line in block]

    def entry(self, line: Line) -> Entry:
        if self.verdict == Verdict.HOLDS:
            return Entry(line, self.verdict, working=self.working)
        return Entry(line, self.verdict, *self.explanation, self.working)


def judge(claim: Node, scope: Scope) -> Judgement:
    """Raises `Undefined` where a term has no value on this data, and `InputError` for a fault."""
    outcomes: list[Outcome] = []
    seen: set[bool | None] = set()
    seen_for_certain: set[bool | None] = set()
    for world in worlds():
        outcomes.append(outcome := _outcome(claim, Evaluation(scope, world)))
        seen.add(outcome.truth)
        if world.real:
            seen_for_certain.add(outcome.truth)
        if seen_for_certain >= {True, False}:
            return Judgement(Verdict.AMBIGUOUS, tuple(outcomes))
        if seen not in ({True}, {False}) and not any(fork.real for fork in world.forks):
            break
    verdict = Verdict.HOLDS if seen == {True} else Verdict.WRONG if seen == {False} else None
    return Judgement(verdict or Verdict.UNDECIDED, tuple(outcomes))


def value_of(expression: Node, scope: Scope) -> Value:
    """The one value that an expression has, however ties are broken; or else `CannotTell`."""

    def value_in(world: World) -> Value:
        ev = Evaluation(scope, world)
        value = ev.value(expression)
        for entry in value if isinstance(value, tuple) else [value]:
            if isinstance(entry, Linear):
                raise entry.cannot_tell()
        return picks.resolve(ev, value) if isinstance(value, Pick) else value

    each = worlds()
    first = value_in(next(each))
    for world in each:
        if value_in(world) != first:
            raise CannotTell(f"{expression.text} has no single value: {world.forks[-1].reason}")
    return first


def _outcome(claim: Node, ev: Evaluation) -> Outcome:
    try:
        return Outcome(ev, ev.truth(claim))
    except CannotTell as error:
        return Outcome(ev, None, str(error))
    except Undefined as error:
        if ev.world.real:
            raise
        return Outcome(ev, None, str(error))
