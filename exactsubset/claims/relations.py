"""Chains of comparisons, and the rule for rounded numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import ge, gt, le, lt
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import picks
from exactsubset.claims.operators import same_length
from exactsubset.claims.values import NUMBER, Matrix, Pick, Span, Subsets, Value, kind
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import Regression, Subset, Vector, dot
from exactsubset.numbers import Printed
from exactsubset.selection import Choices
from exactsubset.syntax import Brackets, Chain, Name, Negative, Node, Numeral

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation

_ORDER = {"<": lt, "<=": le, ">": gt, ">=": ge}


@dataclass(frozen=True, slots=True)
class Part(Node):
    """An entry of a vector that is not written out."""

    whole: Member
    index: int


@dataclass(frozen=True)
class Member:
    """One side of a comparison. `printed` is set if it stands for a rounded number."""

    node: Node
    value: Value
    printed: Printed | None = None


@dataclass(frozen=True)
class Link:
    """One comparison that was made. In an equality, `left` is the true value."""

    left: Member
    relation: str
    right: Member
    truth: bool


def chain_holds(ev: Evaluation, chain: Chain) -> bool:
    members = _members(ev, chain)
    relations, start = chain.relations, 0
    tests: list[Callable[[], bool]] = []
    for end, relation in enumerate([*relations, None]):
        if relation in ("=", "≈"):
            continue
        if start < end:
            tests.append(partial(_all_equal, ev, members[start : end + 1], relations[start:end]))
        if relation is not None:
            tests.append(partial(_related, ev, members[end], relation, members[end + 1]))
        start = end + 1
    return ev.all_hold(tests)


def bare_number(node: Node) -> Printed | None:
    """The digits of a number that stands alone, with or without a minus sign."""
    if isinstance(node, Negative) and isinstance(node.operand, Numeral):
        return Printed.read(f"-{node.operand.text}")
    return Printed.read(node.text) if isinstance(node, Numeral) else None


def in_span(vector: Vector, span: Span) -> bool:
    columns = {str(i): same_length(v, vector)[0] for i, v in enumerate(span.vectors)}
    return not Regression(vector, columns, intercept=False).score(frozenset(columns))


def _members(ev: Evaluation, chain: Chain) -> list[Member]:
    """Beside a set of predictors, a bare name means the predictor and not its vector."""
    values = list(map(ev.value, chain.operands))
    if any(isinstance(value, frozenset | Pick | Subsets | Choices) for value in values):
        values = [
            ev.subset([node]) if isinstance(node, Name) and isinstance(value, tuple) else value
            for node, value in zip(chain.operands, values, strict=True)
        ]
    return list(map(Member, chain.operands, values))


def _all_equal(ev: Evaluation, members: Sequence[Member], relations: Sequence[str]) -> bool:
    """Each member is compared with the first that is not a rounded number."""
    if any(isinstance(member.value, tuple | Matrix) for member in members):
        rows = zip(*(_entries(member, members) for member in members), strict=True)
        return ev.all_hold(partial(_all_equal, ev, row, relations) for row in rows)
    signs = [relations[0], *relations]
    members = [_rounded(ev, m, sign) for m, sign in zip(members, signs, strict=True)]
    anchor = next((member for member in members if member.printed is None), members[0])
    others = [(m, sign) for m, sign in zip(members, signs, strict=True) if m is not anchor]
    for member, sign in others:
        if sign == "≈" and member.printed is None:
            hint = "write the digits, as in ≈ 0.333, or use ="
            raise InputError("`≈` needs a decimal or a whole number", hint, member.node.span)

    def agrees(member: Member, sign: str) -> bool:
        return ev.record(Link(anchor, sign, member, _equal(ev, anchor, member)))

    return ev.all_hold(partial(agrees, *other) for other in others)


def _rounded(ev: Evaluation, member: Member, sign: str) -> Member:
    printed = bare_number(member.node)
    if printed is None or sign == "≈":
        return replace(member, printed=printed)
    decimal = "." in member.node.text or printed.places > 0
    return replace(member, printed=printed if decimal and not ev.scope.exact else None)


def _entries(member: Member, members: Sequence[Member]) -> Iterator[Member]:
    """The entries of a vector, or the rows of a matrix. 0 stands for the zero vector."""
    node, value = member.node, member.value
    other = next(m.value for m in members if isinstance(m.value, tuple | Matrix))
    size = len(other.rows if isinstance(other, Matrix) else other)
    if isinstance(value, fmpq) and not value and isinstance(node, Numeral):
        return iter([member] * size)
    if isinstance(value, NUMBER) and size == 1:
        return iter([member])
    if not isinstance(value, tuple | Matrix) or kind(value) != kind(other):
        raise InputError(f"{kind(other)} is compared with {kind(value)}", span=node.span)
    items = value.rows if isinstance(value, Matrix) else value
    if isinstance(node, Brackets):
        return map(Member, node.items, items)
    return (Member(Part(node.text, node.start, member, i), x) for i, x in enumerate(items, 1))


def _equal(ev: Evaluation, left: Member, right: Member) -> bool:
    a, b = left.value, right.value
    if isinstance(a, NUMBER) and isinstance(b, NUMBER):
        return right.printed.matches(a) if right.printed else a == b
    if isinstance(a, frozenset | Pick) and isinstance(b, frozenset | Pick):
        return picks.equal(ev, a, b)
    if isinstance(a, Subsets | Choices) and isinstance(b, Subsets | Choices):
        if isinstance(b, Subsets):
            a, b = b, a
        if _size(a) != _size(b):
            return False
        return all(subset in (b.members if isinstance(b, Subsets) else b) for subset in _listed(a))
    if isinstance(a, Span) and isinstance(b, Span):
        return all(in_span(v, a) for v in b.vectors) and all(in_span(v, b) for v in a.vectors)
    if isinstance(a, bool) and isinstance(b, bool):
        return a == b
    raise InputError(f"{kind(a)} is compared with {kind(b)}", span=right.node.span)


def _size(subsets: Subsets | Choices) -> int:
    return len(subsets.members) if isinstance(subsets, Subsets) else subsets.total


def _listed(subsets: Subsets | Choices) -> Iterator[Subset]:
    if isinstance(subsets, Subsets):
        return iter(subsets.members)
    if subsets.total > 100_000:
        raise CannotTell(f"{subsets.total:,} tied subsets are too many to compare one by one")
    return (choice.subset for choice in subsets)


def _related(ev: Evaluation, left: Member, relation: str, right: Member) -> bool:
    if relation == "!=":
        return not _all_equal(ev, [left, right], ["="])
    if relation == "∉":
        return not _related(ev, left, "in", right)
    return ev.record(Link(left, relation, right, _truth(ev, left.value, relation, right.value)))


def _truth(ev: Evaluation, a: Value, relation: str, b: Value) -> bool:
    if relation in _ORDER and isinstance(a, NUMBER) and isinstance(b, NUMBER):
        return bool(_ORDER[relation](a, b))
    match relation, a, b:
        case "in" | "⊆", frozenset() | Pick(), frozenset() | Pick():
            return picks.contains(ev, b, picks.resolve(ev, a))
        case "in", frozenset() | Pick(), Subsets(members):
            return picks.resolve(ev, a) in members
        case "in", frozenset() | Pick(), Choices():
            return b.includes(picks.resolve(ev, a))
        case "in", tuple(), Span():
            return in_span(a, b)
        case "⊆", Span(vectors), Span():
            return all(in_span(v, b) for v in vectors)
        case "⊥", tuple() | Span(), tuple() | Span():
            us, vs = (x.vectors if isinstance(x, Span) else (x,) for x in (a, b))
            return not any(dot(*same_length(u, v)) for u in us for v in vs)
    raise InputError(f"`{relation}` cannot relate {kind(a)} and {kind(b)}")
