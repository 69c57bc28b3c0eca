"""Words that choose across sizes: by a criterion, or by stepwise selection."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import picks, working
from exactsubset.claims.conventions import criterion_in, spelling
from exactsubset.claims.values import Pick, Reached, Value
from exactsubset.claims.words.registry import clause, word
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import RssTable, Subset
from exactsubset.numbers import Number
from exactsubset.selection import Chosen, Criterion, Greedy, Stepwise, criterion_named
from exactsubset.selection.choosing import along, among, choose
from exactsubset.selection.counts import model_count, models_fitted
from exactsubset.selection.refitting import HELD_OUT
from exactsubset.selection.rules import ByCriterion, ByTest, Direction, Rule, test_named
from exactsubset.selection.search import SEARCHES
from exactsubset.syntax import Call, Chain, Name, Node

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation

MAX_COUNTED = 10_000


def choice_by(ev: Evaluation, call: Call) -> Value:
    """`best(by BIC)`, `forward(by Cp)`, or `backward(by p > 0.05)`."""
    chosen = contest(ev, call)
    if isinstance(chosen, Stepwise):
        return _walk(ev, chosen)
    reason = f"there is a tie: {call.text} is {chosen.text()}"
    search = ev.scope.search(chosen.name)
    if chosen.total > 1 and isinstance(search, Greedy):
        if _criterion(ev, call).name in HELD_OUT:
            return Pick(search, ev.world.choose((chosen, "size"), list(chosen.by_size), reason))
        path = [picks.resolve(ev, Pick(search, size)) for size in search.sizes]
        winners = tuple(_criterion(ev, call).chosen(path))
        return Reached(ev.world.choose((chosen, winners), winners, reason))
    return Pick(chosen, ev.world.choose((chosen, "size"), list(chosen.by_size), reason))


def contest(ev: Evaluation, call: Call) -> Chosen | Stepwise:
    """All that a call with `by` could choose, with no tie broken."""
    scope, name = ev.scope, call.name.casefold()
    if name == "stepwise":
        return _stepwise(ev, call, _direction(call.arguments))
    if call.arguments:
        hint = f"write {name}(2) for a size, or {name}(by BIC) for the choice across sizes"
        raise InputError("a size and a criterion cannot go together", hint, call.span)
    if name != "best" and isinstance(clause(call, "by")[0], Chain):
        return _stepwise(ev, call, "forward" if name == "forward" else "backward")
    criterion, rivals = _criterion(ev, call), clause(call, "among")
    ev.remarks.append(f"the candidates are {scope.source.listing(scope.space.allowed)}")
    search = scope.search(name)
    if [node.text for node in rivals] == ["best"]:
        chosen = scope.cached((criterion, "among best"), lambda: along(criterion, search))
    elif rivals:
        subsets = models_among(ev, rivals)
        chosen = scope.cached((criterion, subsets), lambda: among(criterion, scope.space, subsets))
    else:
        try:
            chosen = scope.cached((criterion, name), lambda: choose(criterion, search))
        except CannotTell as error:
            if name == "best" and isinstance(scope.source, RssTable):
                error.hint = error.hint or "`among listed` asks only about the table's models"
            raise
    picks.check_proved(chosen)
    ev.working.append(partial(working.of_choice, criterion, chosen))
    return chosen


@word("stepwise", counts=[0, 1], clauses=["by", "under"])
def stepwise(ev: Evaluation, call: Call) -> Value:
    """`stepwise(by AIC)`, `stepwise(forward by AIC)`, or `stepwise(by F > 4, F < 3.9)`."""
    return choice_by(ev, call)


@word("step", counts=[1, 2], clauses=["by", "under"])
def step(ev: Evaluation, call: Call) -> Value:
    """The model after so many steps of stepwise selection, or where it stopped before that."""
    if (steps := ev.whole_number(call.arguments[0])) < 0:
        raise InputError("the number of steps is not negative", span=call.arguments[0].span)
    return _walk(ev, _stepwise(ev, call, _direction(call.arguments[1:])), steps)


@word("models", counts=[1, 2])
def models(ev: Evaluation, call: Call) -> Value:
    """How many a search fits: `models(best)`, `models(forward, 20)`, `models(stepwise(by AIC))`."""
    search, *candidates = call.arguments
    if isinstance(search, Call) and search.name.casefold() == "stepwise" and not candidates:
        run = _stepwise(ev, search, _direction(search.arguments))
        path = _path(ev, run)
        return fmpq(len({*path, *(s ^ {name} for s in path for name in run.decide(s).figures)}))
    if (name := search.text.casefold()) not in SEARCHES:
        raise InputError("expected forward, backward, best or stepwise(…)", span=search.span)
    if not candidates:
        return fmpq(models_fitted(ev.scope.search(name)))
    if not 0 <= (size := ev.whole_number(candidates[0])) <= MAX_COUNTED:
        raise InputError(f"expected 0 to {MAX_COUNTED:,} candidates", span=candidates[0].span)
    return fmpq(model_count(name, size))


def models_among(ev: Evaluation, nodes: Sequence[Node]) -> tuple[Subset, ...]:
    """The models after `among`: those written, or the ones `listed` in the table."""
    source = ev.scope.source
    if [node.text for node in nodes] == ["listed"] and isinstance(source, RssTable):
        return source.listed
    return tuple(dict.fromkeys(ev.subset([node]) for node in nodes))


def _criterion(ev: Evaluation, call: Call) -> Criterion:
    if len(by := clause(call, "by")) != 1:
        hint = f"write {call.name}(by AIC), or {call.name}(by p < 0.05)"
        raise InputError(f"{call.name} needs one criterion", hint, call.span)
    if test := test_named(spelling(by[0])):
        hint = f"write stepwise(by {'F > 4' if test == 'F' else 'p < 0.05'})"
        raise InputError(f"{test} needs a threshold, and a stepwise search", hint, by[0].span)
    return criterion_in(ev, criterion_named(spelling(by[0])), clause(call, "under"))


def _direction(arguments: Sequence[Node]) -> Direction:
    directions: dict[str, Direction] = {
        "both": "both",
        "forward": "forward",
        "backward": "backward",
    }
    if (spelt := arguments[0].text.casefold() if arguments else "both") not in directions:
        raise InputError("expected forward, backward or both", span=arguments[0].span)
    return directions[spelt]


def _stepwise(ev: Evaluation, call: Call, direction: Direction) -> Stepwise:
    scope, by = ev.scope, clause(call, "by")
    key: Hashable
    if by and isinstance(by[0], Chain):
        if clause(call, "under"):
            raise InputError("F and p have no convention", span=clause(call, "under")[0].span)
        rule: Rule = (test := _by_test(ev, by, direction))
        key = test.name, test.enter, test.remove
        ev.remarks.append(rule.definition)
    else:
        rule = ByCriterion(key := _criterion(ev, call))
    ev.remarks.append(f"the candidates are {scope.source.listing(scope.space.allowed)}")
    start = scope.settings.get("start")
    return scope.cached(
        ("stepwise", key, direction), lambda: Stepwise(scope.space, rule, direction, start)
    )


def _by_test(ev: Evaluation, conditions: Sequence[Node], direction: Direction) -> ByTest:
    """`F > 4` and `p < 0.05` say when to add; `F < 4` and `p > 0.1`, when to drop."""
    thresholds: dict[tuple[str, bool], Number] = {}
    for node in conditions:
        match node:
            case Chain(operands=(Name(name=name), limit), relations=("<" | ">" as sign,)) if (
                test := test_named(name)
            ):
                thresholds[test, (test == "F") == (sign == ">")] = ev.number(limit)
            case _:
                hint = "write F > 4 or p < 0.05 to add, and F < 4 or p > 0.1 to drop"
                raise InputError("expected a threshold", hint, node.span)
    (test, *others), adding = {t for t, _ in thresholds}, {add for _, add in thresholds}
    if others or len(thresholds) < len(conditions):
        raise InputError("give at most one threshold to add and one to drop, both for F or for p")
    if direction != "both" and adding != {direction == "forward"}:
        wanted = "add, such as p < 0.05" if direction == "forward" else "drop, such as p > 0.05"
        raise InputError(f"{direction} selection takes a threshold to {wanted}")
    return ByTest(
        ev.scope.source,
        test,
        direction,
        thresholds.get((test, True)),
        thresholds.get((test, False)),
    )


def _walk(ev: Evaluation, run: Stepwise, steps: int | None = None) -> Subset:
    return Reached(_path(ev, run, steps)[-1])


def _path(ev: Evaluation, run: Stepwise, steps: int | None = None) -> list[Subset]:
    """The models on this world's path, which the whole line shares."""
    path = [run.start]
    for _ in count() if steps is None else range(steps):
        decision = run.decide(path[-1])
        ev.world.steps += len(decision.figures)
        ev.working.append(partial(working.of_decision, decision))
        if not decision.following:
            break
        model = run.space.source.listing(path[-1])
        reason = f"there is a tie: from {{{model}}}, {decision.text()}"
        path.append(ev.world.choose((run, path[-1]), decision.following, reason))
        if path[-1] in path[:-1]:
            run.complete()  # raises, and names the cycle
    return path
