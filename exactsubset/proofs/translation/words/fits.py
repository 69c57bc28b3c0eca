"""The words for one least-squares fit, as terms."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from exactsubset.claims.words.registry import clause
from exactsubset.proofs.terms import (
    Projector,
    Space,
    Term,
    cases,
    equal,
    square,
)
from exactsubset.proofs.translation.operators import divide
from exactsubset.proofs.translation.translator import Translator
from exactsubset.proofs.translation.values import (
    ONES,
    Listing,
    Matrix,
    Unsupported,
    Value,
)
from exactsubset.proofs.translation.words.registry import meaning, with_word
from exactsubset.proofs.translation.words.searches import pick_in
from exactsubset.syntax import Call, Node


def of_model(t: Translator, nodes: Sequence[Node], term: Callable[[Space], Term]) -> Term:
    return t.over(t.model(nodes), lambda names: term(t.models.space(names)))


def of_addition(t: Translator, call: Call, term: Callable[[Space, Listing], Term]) -> Term:
    """For `word(B given A)`: a term in the space of A and the names that are added."""
    given, added = t.model(clause(call, "given")), t.model(call.arguments)
    return t.over(given, lambda a: t.over(added, lambda b: term(t.models.space(a), b)))


def rss_of(t: Translator, nodes: Sequence[Node]) -> Term:
    if pick := pick_in(t, nodes):
        return t.searches.rss(pick)
    return of_model(t, nodes, t.models.rss)


def slope_of(t: Translator, space: Space, name: str) -> Term:
    """Any one of the equally good coefficients, and the same one throughout the claim."""
    if space & t.blocks or not space <= {ONES, *t.predictors}:
        raise Unsupported("there are rules for coefficients only in a model of plain predictors")
    return Term("number", "slope", (space, name))


def only(names: Listing) -> str:
    if len(names) != 1:
        raise Unsupported("this word is about one column")
    return names[0]


@meaning("RSS", "TSS")
def rss(t: Translator, call: Call) -> Value:
    return rss_of(t, call.arguments)


@meaning("R2")
def r2(t: Translator, call: Call) -> Value:
    return 1 - divide(t, rss_of(t, call.arguments), rss_of(t, []), "TSS is not 0")


@meaning("reduction", clauses=["given"])
def reduction(t: Translator, call: Call) -> Value:
    if len(call.arguments) == 2:
        r, z = map(t.vector, call.arguments)
        return cases(equal(z, 0), 0, (z @ r) ** 2 / square(z))
    rss = t.models.rss
    return of_addition(t, call, lambda space, names: rss(space) - rss(space.union(names)))


@meaning("unexplained", clauses=["given"])
def unexplained(t: Translator, call: Call) -> Term:
    return of_addition(t, call, lambda space, b: t.models.residual(t.column(only(b)), space))


@meaning("alpha", clauses=["given"])
def alpha(t: Translator, call: Call) -> Value:
    if len(call.arguments) == 2:
        r, z = map(t.vector, call.arguments)
    else:
        r = of_model(t, clause(call, "given"), lambda s: t.models.residual(t.models.y, s))
        z = t.vector(with_word("unexplained", call))
    return divide(t, z @ r, square(z), f"{z} is not 0")


@meaning("fitted")
def fitted(t: Translator, call: Call) -> Value:
    return of_model(t, call.arguments, lambda space: Projector(*space)(t.models.y))


@meaning("residuals")
def residuals(t: Translator, call: Call) -> Value:
    return of_model(t, call.arguments, lambda space: t.models.residual(t.models.y, space))


@meaning("projection")
def projection(t: Translator, call: Call) -> Value:
    options = t.model(call.arguments)

    def times(v: Term) -> Term:
        return t.over(options, lambda names: Projector(*t.models.space(names))(v))

    return Matrix(times, times)


@meaning("rank")
def rank(t: Translator, call: Call) -> Value:
    return of_model(t, call.arguments, t.models.rank)


@meaning("coef")
def coef(t: Translator, call: Call) -> Value:
    (_, names), *others = t.model(call.arguments).each
    if others:
        raise Unsupported("there are no rules for the coefficients of a search's choice")
    space = t.models.space(names)
    return tuple(slope_of(t, space, x) for x in (*[ONES] * t.models.intercept, *names))


@meaning("intercept")
def intercept(t: Translator, call: Call) -> Value:
    return of_model(t, call.arguments, lambda space: slope_of(t, space | {ONES}, ONES))


@meaning("slope", clauses=["given"])
def slope(t: Translator, call: Call) -> Value:
    return of_addition(t, call, lambda space, b: slope_of(t, space.union(b), only(b)))


@meaning("n")
def rows(t: Translator, call: Call) -> Value:
    return t.models.n


@meaning("ones")
def ones(t: Translator, call: Call) -> Value:
    return t.models.ones
