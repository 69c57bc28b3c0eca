"""Chains of comparisons, as statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from exactsubset.claims.relations import bare_number
from exactsubset.proofs.terms import (
    Projector,
    Term,
    all_of,
    any_of,
    as_term,
    equal,
    implies,
    vector,
)
from exactsubset.proofs.translation.values import (
    FALSE,
    TRUE,
    Matrix,
    Options,
    Pick,
    Span,
    Tie,
    Unbounded,
    Unsupported,
    Value,
    constant,
)
from exactsubset.syntax import Chain, Name, Node

if TYPE_CHECKING:
    from exactsubset.proofs.translation.translator import Translator


class Member(NamedTuple):
    node: Node
    value: Value


def chain(t: Translator, node: Chain) -> Term:
    values = list(map(t.value, node.operands))
    if any(isinstance(value, Options | Pick | Tie) for value in values):
        values = [
            t.model([x]) if isinstance(x, Name) and _is(value, "vector") else value
            for x, value in zip(node.operands, values, strict=True)
        ]
    members, links, start = list(map(Member, node.operands, values)), [], 0
    for end, relation in enumerate([*node.relations, None]):
        if relation in ("=", "≈"):
            continue
        if start < end:
            links += _all_equal(t, members[start : end + 1], node.relations[start:end])
        if relation is not None:
            links.append(_related(t, values[end], relation, values[end + 1]))
        start = end + 1
    return all_of(links) if links[1:] else links[0]


def _all_equal(t: Translator, members: Sequence[Member], relations: Sequence[str]) -> list[Term]:
    """Each member is compared with the first that is not a rounded number."""
    signs = [relations[0], *relations]
    rounded = [
        bare_number(m.node) if s == "≈" else None for m, s in zip(members, signs, strict=True)
    ]
    first = rounded.index(None) if None in rounded else 0
    anchor, links = members[first].value, []
    for i, (member, sign, printed) in enumerate(zip(members, signs, rounded, strict=True)):
        if i == first:
            continue
        if sign == "=":
            links.append(_equal(t, anchor, member.value))
        elif printed and isinstance(anchor, Term) and anchor.kind == "number":
            low, high = printed.interval
            links.append(all_of([anchor >= low, anchor <= high]))
        else:
            raise Unsupported("there are rules for `≈` only between numbers")
    return links


def _equal(t: Translator, a: Value, b: Value) -> Term:
    if isinstance(a, Term) and a.kind == "number" and not _is(b, "number"):
        a, b = b, a
    zero = isinstance(b, Term) and b.op == "number" and constant(b) == 0
    match a, b:
        case Term(kind="statement"), Term(kind="statement"):
            return all_of([implies(a, b), implies(b, a)])
        case Term(), Term() if a.kind == b.kind or (a.kind == "vector" and zero):
            return equal(a, b)
        case Unbounded(), Unbounded() | Term(kind="number"):
            return all_of([_related(t, a, "<=", b), _related(t, b, "<=", a)])
        case tuple(), tuple() if len(a) == len(b):
            return all_of(map(equal, a, b))
        case tuple(), Term(kind="number") if zero or len(a) == 1:
            return all_of(equal(entry, b) for entry in a)
        case Matrix(), Matrix() | Term() if zero or isinstance(b, Matrix):
            # Any vector at all, so one on which the two differ if there is one.
            v = vector(t.fresh("v"))
            return equal(a.times(v), b.times(v) if isinstance(b, Matrix) else 0)
        case Pick(), Pick() if a.search != b.search and "best" in (a.search, b.search):
            return all_of([equal(a.size, b.size), equal(t.searches.rss(a), t.searches.rss(b))])
        case (Pick() | Options(), Pick() | Options()) | (Span(), Span()):
            return all_of([_related(t, a, "⊆", b), _related(t, b, "⊆", a)])
        case Tie(first), Tie(second):
            pairs = ((first.get(s, FALSE), second.get(s, FALSE)) for s in first | second)
            return all_of(_equal(t, *pair) for pair in pairs)
    raise Unsupported("there are no rules for this equation")


def _related(t: Translator, a: Value, relation: str, b: Value) -> Term:
    if relation in ("!=", "∉"):
        return ~(_equal(t, a, b) if relation == "!=" else _related(t, a, "in", b))
    if relation in (">", ">="):
        return _related(t, b, relation.replace(">", "<"), a)
    match relation, a, b:
        case "<" | "<=", Term(kind="number"), Term(kind="number"):
            return a < b if relation == "<" else a <= b
        case "<" | "<=", Unbounded() | Term(kind="number"), Unbounded() | Term(kind="number"):
            x, y = (v if isinstance(v, Unbounded) else Unbounded(v, as_term(0)) for v in (a, b))
            real = all_of([equal(x.beyond, 0), equal(y.beyond, 0)])
            orders = (
                _related(t, x.finite, relation, y.finite),
                _related(t, x.beyond, relation, y.beyond),
            )
            return _either(real, *orders)
        case "in" | "⊆", Pick(), Pick() if t.searches.abstract:
            return Term("statement", "within", (a.search, a.size, b.search, b.size))
        case "in" | "⊆", Pick() | Options(), Pick() | Options():
            return _of_set(t, a, lambda s: _of_set(t, b, lambda u: TRUE if s <= u else FALSE))
        case "in", Pick() | Options(), Tie(members):
            return _of_set(t, a, lambda subset: members.get(subset, FALSE))
        case "in" | "⊆", Term(kind="vector") | Span(), Span(space):
            return all_of(equal(Projector(*space)(v), v) for v in _vectors(a))
        case "⊥", Term(kind="vector") | Span(), Term(kind="vector") | Span():
            return all_of(equal(u @ v, 0) for u in _vectors(a) for v in _vectors(b))
    raise Unsupported(f"there are no rules for this use of `{relation}`")


def _of_set(t: Translator, value: Pick | Options, test: Callable[[frozenset[str]], Term]) -> Term:
    options = t.searches.options(value) if isinstance(value, Pick) else value
    tested = ((condition, test(frozenset(names))) for condition, names in options.each)
    return any_of(all_of(pair) for pair in tested if pair[1] is not FALSE)


def _either(condition: Term, then: Term, otherwise: Term) -> Term:
    return any_of([all_of([condition, then]), all_of([~condition, otherwise])])


def _vectors(value: Term | Span) -> list[Term]:
    return list(map(vector, sorted(value.space))) if isinstance(value, Span) else [value]


def _is(value: Value, kind: str) -> bool:
    return isinstance(value, Term) and value.kind == kind
