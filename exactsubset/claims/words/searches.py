"""Words for the searches, their ties and their gaps."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import picks, working
from exactsubset.claims.values import Pick, Subsets, Value, kind
from exactsubset.claims.words.fits import as_pick
from exactsubset.claims.words.registry import clause, word
from exactsubset.errors import InputError
from exactsubset.leastsquares import RssTable, Subset
from exactsubset.selection import Among, Choices, Search
from exactsubset.syntax import Call, Node

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation


@word("forward", counts=[1])
def forward(ev: Evaluation, call: Call) -> Value:
    return pick(ev, ev.scope.search("forward"), ev.whole_number(call.arguments[0]))


@word("backward", counts=[1])
def backward(ev: Evaluation, call: Call) -> Value:
    return pick(ev, ev.scope.search("backward"), ev.whole_number(call.arguments[0]))


@word("best", counts=[1], clauses=["among"])
def best(ev: Evaluation, call: Call) -> Value:
    """`best(2)`, `best(2 among {A, B}, {A, C})`, or `best(2 among listed)`."""
    search = ev.scope.search("best")
    if among := clause(call, "among"):
        subsets = models_among(ev, among)
        search = ev.scope.cached(("among", subsets), lambda: Among(ev.scope.space, subsets))
    return pick(ev, search, ev.whole_number(call.arguments[0]))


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
    size = search.sizes[-1] - ev.whole_number(call.arguments[0])
    return _difference(ev, search, size + 1, size)


@word("ties", counts=[1])
def ties(ev: Evaluation, call: Call) -> Value:
    """Every subset that some way of breaking ties would choose."""
    chosen = as_pick(ev, call.arguments[0])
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
    space = search.space
    ev.remarks.append(f"the candidates are {space.source.listing(space.allowed)}")
    ev.working.append(partial(working.of_search, search, size))
    return Pick(search, size)


def models_among(ev: Evaluation, nodes: tuple[Node, ...]) -> frozenset[Subset]:
    """The models after `among`: those written, or the ones `listed` in the table."""
    source = ev.scope.source
    if [node.text for node in nodes] == ["listed"] and isinstance(source, RssTable):
        return frozenset(source.scores)
    return frozenset(ev.subset([node]) for node in nodes)


def _difference(ev: Evaluation, search: Search, larger: int, smaller: int) -> Subset:
    if larger not in search.sizes or smaller not in search.sizes:
        raise InputError(f"{search.name} selection has steps 1 to {len(search.sizes) - 1}")
    first, second = (picks.resolve(ev, pick(ev, search, size)) for size in (smaller, larger))
    return second - first
