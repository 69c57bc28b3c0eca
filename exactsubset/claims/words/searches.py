"""Words for the searches, their ties and their gaps."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import picks, working
from exactsubset.claims.values import Pick, Subsets, Value, kind
from exactsubset.claims.words.choosing import choice_by, contest, models_among
from exactsubset.claims.words.fits import as_pick
from exactsubset.claims.words.registry import clause, find_word, word
from exactsubset.claims.worlds import MAX_WORLDS
from exactsubset.errors import InputError, Refused
from exactsubset.leastsquares import Subset
from exactsubset.selection import Among, BestSubsets, Choices, Greedy, Search, Stepwise
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation


@word("forward", counts=[0, 1], clauses=["by", "under"])
@word("backward", counts=[0, 1], clauses=["by", "under"])
@word("best", counts=[0, 1], clauses=["by", "under", "among"])
def chosen_by_search(ev: Evaluation, call: Call) -> Value:
    """`forward(2)`, `best(2 among {A, B}, {A, C})`, `best(2 among listed)`, or `best(by BIC)`."""
    name = call.name.casefold()
    if clause(call, "by"):
        return choice_by(ev, call)
    if not call.arguments or clause(call, "under"):
        hint = f"write {name}(2) for a size, or {name}(by BIC) for the choice across sizes"
        raise InputError(f"{name} takes a size or a criterion", hint, call.span)
    search = ev.scope.search(name)
    if among := clause(call, "among"):
        subsets = models_among(ev, among)
        search = ev.scope.cached(("among", subsets), lambda: Among(ev.scope.space, subsets))
    return pick(ev, search, ev.whole_number(call.arguments[0]))


@word("nth", counts=[2])
def nth(ev: Evaluation, call: Call) -> Value:
    """`nth(2, best(3))` is the second best of size 3. Tied subsets share their places."""
    place, best = ev.whole_number(call.arguments[0]), as_pick(ev, call.arguments[1])
    if best is None or not isinstance(best.search, BestSubsets) or place < 1:
        raise InputError("nth takes a place from 1 up, and a size's best", "write nth(2, best(3))")
    search = ev.scope.cached(
        ("nth", place),
        lambda: BestSubsets(ev.scope.space, place, ev.scope.settings.get("time limit")),
    )
    ranked = search.ranked(best.size)
    picks.check_proved(search)
    before = 0
    for choices in ranked:
        if (before := before + choices.total) >= place:
            break
    else:
        raise InputError(f"there are only {before} subsets of size {best.size}")
    # One order of the tied subsets serves the line, so that no two places get the same one.
    taken: dict[int, Subset] = ev.world.memory.setdefault(("nth", best.size), {})
    if before == choices.total and 1 not in taken:
        taken[1] = picks.resolve(ev, best)
    if place not in taken:
        left = [c.subset for c in islice(choices, MAX_WORLDS + 1) if c.subset not in taken.values()]
        ev.world.steps += 2 * len(left)
        reason = f"there is a tie: {call.text} is {choices.text()}"
        taken[place] = left[ev.world.fork(len(left), reason)]
    return taken[place]


@word("added", counts=[1])
def added(ev: Evaluation, call: Call) -> Value:
    """The predictor that forward selection adds at this step."""
    search = ev.scope.search("forward")
    size = search.sizes[0] + ev.whole_number(call.arguments[0])
    return _difference(ev, search, size, size - 1)


@word("dropped", "removed", counts=[1])
def dropped(ev: Evaluation, call: Call) -> Value:
    """The predictor that backward selection drops at this step."""
    search = ev.scope.search("backward")
    assert isinstance(search, Greedy)
    size = len(search.start) - ev.whole_number(call.arguments[0])
    return _difference(ev, search, size + 1, size)


@word("ties", counts=[1])
def ties(ev: Evaluation, call: Call) -> Value:
    """Every subset that some way of breaking ties would choose."""
    (node,) = call.arguments
    if isinstance(node, Call) and node.name.casefold() != "step" and clause(node, "by"):
        find_word(node)
        found = contest(ev, node)
        if isinstance(found, Stepwise):
            return Subsets(frozenset(choice.subset for choice in found))
        if len(found.by_size) == 1:
            return found[found.sizes[0]]
        if found.total > MAX_WORLDS:
            raise Refused(f"{found.total:,} tied subsets of several sizes are too many to list")
        return Subsets(frozenset(found.subsets()))
    chosen = as_pick(ev, node)
    if chosen is None:
        raise InputError("ties takes the result of a search", "write ties(forward(2))")
    return chosen.search[chosen.size]


@word("gap")
def gap(ev: Evaluation, call: Call) -> Value:
    """How far a subset's RSS lies above the best of its size."""
    chosen = as_pick(ev, call.arguments[0]) if len(call.arguments) == 1 else None
    subset = chosen or ev.subset(call.arguments)
    size = subset.size if isinstance(subset, Pick) else len(subset)
    return picks.rss(ev, subset) - picks.rss(ev, pick(ev, ev.scope.search("best"), size))


@word("count", "size", counts=[1])
def count(ev: Evaluation, call: Call) -> Value:
    match value := ev.value(call.arguments[0]):
        case Pick(size=size) | Choices(total=size):
            return fmpq(size)
        case Subsets(members):
            return fmpq(len(members))
        case frozenset() | tuple():
            return fmpq(len(value))
    raise InputError(f"expected a set or a vector, found {kind(value)}")


def pick(ev: Evaluation, search: Search, size: int) -> Pick:
    search.possible(size)
    picks.check_proved(search)
    space = search.space
    ev.remarks.append(f"the candidates are {space.source.listing(space.allowed)}")
    ev.working.append(partial(working.of_search, search, size))
    return Pick(search, size)


def _difference(ev: Evaluation, search: Search, larger: int, smaller: int) -> Subset:
    if larger not in search.sizes or smaller not in search.sizes:
        if search.name == "backward" and larger > search.space.max_size < len(search.space.allowed):
            raise InputError("backward selection takes this step above the size cap")
        raise InputError(f"{search.name} selection has steps 1 to {len(search.sizes) - 1}")
    first, second = (picks.resolve(ev, pick(ev, search, size)) for size in (smaller, larger))
    return second - first
