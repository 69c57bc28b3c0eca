"""The verdict on one claim: evaluate it in every world, then combine."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from exactsubset.claims import picks
from exactsubset.claims.conventions import CLAIM, CONVENTION, OPEN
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

_MOST_GUESSES = 1_000  # worlds that differ in what a table's missing entries are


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
        undeclared = next((ev for ev, *_ in self.outcomes if OPEN in ev.world.memory), None)
        if undeclared is None:
            return explain(self.verdict, self.outcomes)
        memory, scope = undeclared.world.memory, undeclared.scope
        each = {c: judge(memory[CLAIM], scope, c) for c in memory[OPEN].conventions}
        return _by_convention(self.verdict, each)

    def working(self) -> list[str]:
        steps = (step for outcome in self.outcomes[:8] for step in outcome.evaluation.working)
        blocks = dict.fromkeys(tuple(step()) for step in steps)
        return [line for block in blocks for line in block]

    def entry(self, line: Line) -> Entry:
        if self.verdict == Verdict.HOLDS:
            return Entry(line, self.verdict, working=self.working)
        return Entry(line, self.verdict, *self.explanation, self.working)


def judge(claim: Node, scope: Scope, convention: str | None = None) -> Judgement:
    """Raises `Undefined` where a term has no value on this data, and `InputError` for a fault."""
    outcomes: list[Outcome] = []
    seen: set[bool | None] = set()
    seen_for_certain: set[bool | None] = set()
    for world in worlds():
        world.memory |= {CLAIM: claim} | ({CONVENTION: convention} if convention else {})
        outcomes.append(outcome := _outcome(claim, Evaluation(scope, world)))
        seen.add(outcome.truth)
        if world.real:
            seen_for_certain.add(outcome.truth)
        if seen_for_certain >= {True, False}:
            return Judgement(Verdict.AMBIGUOUS, tuple(outcomes))
        if seen not in ({True}, {False}) and not any(fork.real for fork in world.forks):
            break
        if not world.real and len(outcomes) > _MOST_GUESSES:
            return Judgement(Verdict.UNDECIDED, tuple(outcomes))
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


def _by_convention(verdict: Verdict, each: Mapping[str, Judgement]) -> Explanation:
    """Which conventions a line matches, and what is true under the others."""
    told = {
        c: explain(j.verdict, j.outcomes) for c, j in each.items() if j.verdict != Verdict.HOLDS
    }
    groups: dict[tuple[str, str], list[str]] = {}
    for convention, judgement in each.items():
        opened = (ev.world.memory.get(OPEN) for ev, *_ in judgement.outcomes)
        formulas = dict.fromkeys(f"{k} = {f}" for o in opened if o for k, f in o.formulas.items())
        finding = told[convention].message if convention in told else "this holds"
        groups.setdefault((", ".join(formulas), finding), []).append(convention)
    findings = {finding for _, finding in groups}
    hints = [
        f"under {', '.join(names)}: {formulas}" + f"; {finding}" * (len(findings) > 1)
        for (formulas, finding), names in groups.items()
    ]
    if matches := [convention for convention in each if convention not in told]:
        message = f"no convention is given, and this holds only under {', '.join(matches)}"
        hints.append(f"say which is meant, as in `given convention {matches[0]}`")
    elif len(findings) == 1:
        message = f"under every convention, {findings.pop()}"
    else:
        message = (
            "this matches no convention"
            if verdict == Verdict.WRONG
            else "this is not settled under any convention"
        )
    remarks = (r for j in each.values() for ev, *_ in j.outcomes for r in ev.remarks)
    causes = (hint for e in told.values() for hint in e.hints if not matches)
    spans = {e.span for e in told.values()}
    rest = filter(None, dict.fromkeys([*causes, *remarks]))
    return Explanation(message, (*hints, *rest), spans.pop() if len(spans) == 1 else None)


def _outcome(claim: Node, ev: Evaluation) -> Outcome:
    try:
        return Outcome(ev, ev.truth(claim))
    except CannotTell as error:
        return Outcome(ev, None, str(error))
    except Undefined as error:
        if ev.world.real:
            raise
        return Outcome(ev, None, str(error))
