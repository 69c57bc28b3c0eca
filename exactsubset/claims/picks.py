"""Questions about a subset that a search chose, breaking its tie only where the answer needs it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from exactsubset.claims.values import Pick, Reached
from exactsubset.claims.worlds import MAX_WORLDS
from exactsubset.errors import CannotTell, Refused
from exactsubset.leastsquares import Design, Source, Subset
from exactsubset.leastsquares.measures import RSS
from exactsubset.numbers import Number
from exactsubset.selection import BestSubsets, Choices, Chosen, Family, Greedy, Search, lacking
from exactsubset.selection.best import NOT_PROVED

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation

_STEPS_TO_TRACE = 20  # what checking one subset against a path costs, in steps of evaluation
_MOST_GUESSES = 300  # at a choice that a table leaves open


def resolve(ev: Evaluation, pick: Pick | Subset, favourite: Subset | None = None) -> Subset:
    """The subset in this world. Trying a `favourite` first shows soon that a vast tie matters."""
    if isinstance(pick, frozenset):
        return pick
    path: dict[int, Subset] = ev.world.memory.setdefault(pick.search, {})
    if pick.size not in path:
        choices = pick.choices
        if choices.missing and choices.total > _MOST_GUESSES:
            raise CannotTell(f"{pick.search.name}({pick.size}) depends on {lacking(choices)}")
        passed = frozenset(path.values())
        options = ev.scope.cached((pick, passed), lambda: _on_path(ev, pick, passed))
        if choices.missing:
            reason = f"{pick.search.name}({pick.size}) depends on {lacking(choices)}"
        else:
            reason = f"there is a tie: {pick.search.name}({pick.size}) is {choices.text()}"
        index = ev.world.fork(options.total, reason, real=not choices.missing)
        subset = options[index].subset
        if favourite is not None and options.includes(favourite):
            subset = (
                favourite if index == 0 else options[0].subset if subset == favourite else subset
            )
        path[pick.size] = subset
        if choices.missing:
            _assume_it_won(ev, pick, subset)
    return path[pick.size]


def check_proved(search: Search) -> None:
    if not search.proved:
        raise CannotTell(f"the subsets found are {NOT_PROVED}")


def rss(ev: Evaluation, pick: Pick | Subset) -> Number:
    source = ev.scope.source
    scores = pick.choices.scores if isinstance(pick, Pick) and source.measure is RSS else []
    if len(scores) == 1 and scores[0] is not None:
        return scores[0]
    return residual(ev, source, resolve(ev, pick))


def residual(ev: Evaluation, source: Source, subset: Subset) -> Number:
    """The RSS: an unknown within its bounds, if a table of RSS lacks it."""
    if source.measure is RSS:
        return ev.facts.rss(source, subset)
    if source.relative:
        raise CannotTell(f"the table gives {source.measure.name}, and no RSS", "state the TSS")
    return source.known_residual(subset)


def equal(ev: Evaluation, a: Pick | Subset, b: Pick | Subset) -> bool:
    """A greedy choice equals the best one if it is among the best."""
    if isinstance(a, frozenset) or (isinstance(b, Pick) and a.search.name == "best"):
        a, b = b, a
    if isinstance(a, frozenset):
        return a == b
    if isinstance(b, Reached) and a.search.name == "best":
        return _is_a_best(b, a)
    if isinstance(b, frozenset):
        return a.choices.includes(b) and resolve(ev, a, favourite=b) == b
    if isinstance(b.search, Chosen) and a.search.name != "best" == b.search.name:
        return _is_a_best(resolve(ev, a), b)
    if a.size != b.size or a == b:
        return a == b
    if b.search.name != "best":
        return resolve(ev, a) == resolve(ev, b, favourite=resolve(ev, a))
    if isinstance(ev.scope.source, Design) and all(
        isinstance(p.search, BestSubsets | Greedy) for p in (a, b)
    ):
        return rss(ev, a) == rss(ev, b)
    return _is_a_best(resolve(ev, a), b)


def _is_a_best(subset: Subset, best: Pick) -> bool:
    if isinstance(best.search, Chosen):  # whose tie may span several sizes
        return any(choices.includes(subset) for choices in best.search.by_size.values())
    if best.choices.includes(subset) and best.choices.missing:
        raise CannotTell(f"best({best.size}) depends on {lacking(best.choices)}")
    return best.choices.includes(subset)


def contains(ev: Evaluation, pick: Pick | Subset, part: Subset) -> bool:
    if isinstance(pick, Pick):
        families = pick.choices.families
        if all(part <= family.core for family in families):
            return True
        if not any(part <= family.core | family.free for family in families):
            return False
        return part <= resolve(ev, pick, favourite=_exception(pick.choices, part))
    return part <= pick


def _exception(choices: Choices, part: Subset) -> Subset | None:
    """A choice that differs from the first on whether it contains the part."""
    wanted = not part <= choices[0].subset
    for family in choices.families:
        free = sorted(sorted(family.free), key=lambda name: (name in part) != wanted)
        subset = family.core.union(free[: choices.size - len(family.core)])
        if (part <= subset) == wanted:
            return subset
    return None


def _on_path(ev: Evaluation, pick: Pick, passed: Collection[Subset]) -> Choices:
    """The choices that lie on one path with those that the line has already fixed."""
    search, choices = pick.search, pick.choices
    if not passed or choices.total == 1 or not isinstance(search, Greedy):
        return choices
    if choices.total > MAX_WORLDS:
        raise Refused(f"{choices.total:,} tied subsets are too many to trace along one path")
    ev.world.steps += _STEPS_TO_TRACE * choices.total * len(passed)
    kept = [c for c in choices if all(search.on_one_path(c.subset, other) for other in passed)]
    return Choices(choices.source, pick.size, [Family(c.subset, c.score) for c in kept])


def _assume_it_won(ev: Evaluation, pick: Pick, subset: Subset) -> None:
    """In a world where a missing entry is chosen, it is no worse than its listed rivals."""
    source, search = pick.choices.source, pick.search
    if not isinstance(search, Greedy) or search.before(pick.size).total == 1:
        for score in pick.choices.scores:
            if score is not None:
                ev.facts.assume(score - ev.facts.rss(source, subset))
