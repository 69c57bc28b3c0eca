"""How far data is from making a claim true. This steers a search, and decides nothing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from exactsubset.claims import picks
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.values import Matrix, Pick, Value
from exactsubset.errors import CannotTell
from exactsubset.leastsquares import dot
from exactsubset.numbers import DEFINITE, ZERO, Number, ball
from exactsubset.syntax import Chain, Logic, Node

_UNMEASURED = 1.0


class Miss(NamedTuple):
    """A part of the claim that has the wrong truth value; of two vectors, one entry."""

    distance: float
    part: Node
    entry: int = 0
    equality: bool = False


def misses(ev: Evaluation, claim: Node, wanted: bool = True) -> list[Miss]:
    """What must change for the claim to have the wanted truth value, by the nearest way."""
    match claim:
        case Logic(operator="not"):
            return misses(ev, claim.operands[0], not wanted)
        case Logic(operator="if", operands=(condition, conclusion)):
            parts, every = [(condition, not wanted), (conclusion, wanted)], not wanted
        case Logic():
            parts = [(operand, wanted) for operand in claim.operands]
            every = wanted == (claim.operator == "and")
        case Chain() if len(claim.relations) > 1 and "≈" not in claim.relations:
            links = zip(pairwise(claim.operands), claim.relations, strict=True)
            parts = [(replace(claim, operands=o, relations=(r,)), wanted) for o, r in links]
            every = wanted
        case _:
            return _misses_of_comparison(ev, claim, wanted)
    ways = []
    for part, truth in parts:
        ways.append(misses(ev, part, truth))
        if not every and not ways[-1]:
            break
    if every:
        return [miss for way in ways for miss in way]
    return min(ways, key=lambda way: sum(miss.distance for miss in way))


def difference(ev: Evaluation, miss: Miss) -> Number | None:
    """The left side less the right."""
    pairs = list(_sides(ev, miss.part))[miss.entry :]
    return pairs[0][0] - pairs[0][1] if pairs else None


def _misses_of_comparison(ev: Evaluation, part: Node, wanted: bool) -> list[Miss]:
    try:
        if ev.truth(part) == wanted:
            return []
        sides = list(_sides(ev, part))
    except CannotTell:
        sides = []
    ordered = isinstance(part, Chain) and part.relations[0] in ("<", "<=", ">", ">=")
    found = [Miss(_apart(a, b), part, i, not ordered) for i, (a, b) in enumerate(sides) if a != b]
    return found or [Miss(_UNMEASURED, part)]


def _sides(ev: Evaluation, part: Node) -> Iterator[tuple[Number, Number]]:
    """The pairs of numbers that a comparison sets against each other."""
    if not isinstance(part, Chain):
        return
    known = {id(side.node): side.value for link in ev.links for side in (link.left, link.right)}
    a, b = (known.get(id(node)) or ev.value(node) for node in (part.operands[0], part.operands[-1]))
    if isinstance(a, frozenset | Pick) and isinstance(b, frozenset | Pick):
        if part.relations == ("=",):
            yield picks.rss(ev, a), picks.rss(ev, b)
    elif part.relations == ("⊥",) and isinstance(a, tuple) and isinstance(b, tuple):
        yield dot(a, b), ZERO
    else:
        left, right = _entries(a), _entries(b)
        left, right = (left * len(right), right) if len(left) == 1 else (left, right)
        for x, y in zip(left, right * len(left), strict=False):
            if isinstance(x, DEFINITE) and isinstance(y, DEFINITE):
                yield x, y


def _entries(value: Value) -> tuple[Value, ...]:
    if isinstance(value, Matrix):
        return tuple(x for row in value.rows for x in row)
    return value if isinstance(value, tuple) else (value,)


def _apart(a: Number, b: Number) -> float:
    """Below 1 by their ratio, if they have one sign; otherwise from 1 to 2, by their difference."""
    x, y = ball(a), ball(b)
    alike = x * y > 0
    size = float(abs((x / y).log()) if alike else (abs(x - y) + 1).log())
    return (not alike) + max(size, 1e-300) / (1 + size) if size < 1e300 else 2.0
