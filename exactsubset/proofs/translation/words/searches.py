"""The words for the searches, their ties and their gaps, as terms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import add

from exactsubset.proofs.terms import (
    Term,
    all_of,
    as_term,
    cases,
    subterms,
)
from exactsubset.proofs.translation.operators import operate
from exactsubset.proofs.translation.translator import Translator
from exactsubset.proofs.translation.values import (
    Options,
    Pick,
    Tie,
    Unsupported,
    Value,
)
from exactsubset.proofs.translation.words.registry import meaning
from exactsubset.syntax import Call, Name, Node


@meaning("forward", "backward", "best")
def search(t: Translator, call: Call) -> Value:
    if len(call.arguments) != 1:
        raise Unsupported(f"there are no rules for {call.text}")
    return _sized(t, call.name.casefold(), t.number(call.arguments[0]))


@meaning("added")
def added(t: Translator, call: Call) -> Value:
    size = t.number(call.arguments[0])
    return _moved(t, call, Pick("forward", size), Pick("forward", size - 1))


@meaning("dropped")
def dropped(t: Translator, call: Call) -> Value:
    size = t.count - t.number(call.arguments[0])
    return _moved(t, call, Pick("backward", size + 1), Pick("backward", size))


@meaning("ties")
def ties(t: Translator, call: Call) -> Value:
    if not (pick := pick_in(t, call.arguments)):
        raise Unsupported(f"there are no rules for {call.text}")
    return t.searches.tie(pick.search, t.searches.size(pick))


@meaning("gap")
def gap(t: Translator, call: Call) -> Value:
    def best(size: Term) -> Term:
        return t.searches.rss(Pick("best", size))

    if pick := pick_in(t, call.arguments):
        return t.searches.rss(pick) - best(pick.size)
    rss, space = t.models.rss, t.models.space
    return t.over(t.model(call.arguments), lambda s: rss(space(s)) - best(as_term(len(s))))


@meaning("count")
def count(t: Translator, call: Call) -> Value:
    match value := t.value(call.arguments[0]):
        case Pick():
            return value.size
        case Options():
            return t.over(value, lambda names: as_term(len(names)))
        case Tie(members):
            return reduce(add, (cases(member, 1, 0) for member in members.values()))
        case tuple():
            return as_term(len(value))
        case Term(kind="vector"):
            return t.models.n
    raise Unsupported(f"there are no rules for {call.text}")


@meaning("always", "sometimes")
def however_ties_are_broken(t: Translator, call: Call) -> Value:
    """Around the whole claim, these ask no more than a proof gives anyway."""
    if call is not t.question.claim:
        raise Unsupported(f"there are rules for {call.name}(…) only around a whole claim")
    return t.statement(call.arguments[0])


def _sized(t: Translator, search: str, size: Term) -> Pick:
    if t.searches.abstract:
        for part in subterms(size):
            whole = part.op == "number" and part.args[0].q == 1
            if not (whole or part.op in ("+", "*") or part.args in (("k",), ("p",))):
                raise Unsupported("the size of a search must be a whole number, k or p")
    if t.question.counting or t.question.open_ended:
        t.require(all_of([size >= 0, size <= t.count]), "each size lies between 0 and p")
    return Pick(search, size)


def _moved(t: Translator, call: Call, larger: Pick, smaller: Pick) -> Value:
    return operate(t, "-", t.searches.options(larger), t.searches.options(smaller), call)


def pick_in(t: Translator, nodes: Sequence[Node]) -> Pick | None:
    """The search's result that these arguments are, with its tie unbroken."""
    match nodes:
        case [Name(name=name)] if name in t.question.lets:
            return pick_in(t, [t.question.lets[name]])
        case [Call() as call] if call.name.casefold() in ("forward", "backward", "best"):
            return value if isinstance(value := t.value(call), Pick) else None
    return None
