"""The words for vectors, fits and searches, as terms. A word that is not here is never proved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import add

from exactsubset.claims.words.registry import clause
from exactsubset.proofs.terms import (
    Projector,
    Space,
    Term,
    all_of,
    as_term,
    cases,
    equal,
    square,
    subterms,
)
from exactsubset.proofs.translation.operators import divide, operate, root
from exactsubset.proofs.translation.translator import MEANINGS, Translator
from exactsubset.proofs.translation.values import (
    ONES,
    Listing,
    Matrix,
    Options,
    Pick,
    Span,
    Tie,
    Unbounded,
    Unsupported,
    Value,
)
from exactsubset.syntax import Call, Name, Node

Meaning = Callable[[Translator, Call], Value]


def meaning(*words: str, clauses: Sequence[str] = ()) -> Callable[[Meaning], Meaning]:
    """Give these words a meaning, where they have no clause but those listed."""

    def register(function: Meaning) -> Meaning:
        def guarded(t: Translator, call: Call) -> Value:
            if any(keyword not in clauses for keyword, _ in call.clauses):
                raise Unsupported(f"there are no rules for {call.text}")
            return function(t, call)

        MEANINGS.update(dict.fromkeys(words, guarded))
        return function

    return register


def of_model(t: Translator, nodes: Sequence[Node], term: Callable[[Space], Term]) -> Term:
    return t.over(t.model(nodes), lambda names: term(t.models.space(names)))


def of_addition(t: Translator, call: Call, term: Callable[[Space, Listing], Term]) -> Term:
    """For `word(B given A)`: a term in the space of A and the names that are added."""
    given, added = t.model(clause(call, "given")), t.model(call.arguments)
    return t.over(given, lambda a: t.over(added, lambda b: term(t.models.space(a), b)))


def rss_of(t: Translator, nodes: Sequence[Node]) -> Term:
    if pick := _pick(t, nodes):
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
        z = t.vector(_with_word("unexplained", call))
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


@meaning("transpose")
def transpose(t: Translator, call: Call) -> Value:
    if not isinstance(matrix := t.value(call.arguments[0]), Matrix):
        raise Unsupported("there are no rules for a matrix that is written out")
    return Matrix(matrix.transposed, matrix.times)


@meaning("identity")
def identity(t: Translator, call: Call) -> Value:
    if call.arguments[0].text != "n" or t.number(call.arguments[0]).kind != "number":
        raise Unsupported("there are rules only for identity(n)")
    return Matrix(lambda v: v, lambda v: v)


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


@meaning("centred")
def centred(t: Translator, call: Call) -> Value:
    return t.models.residual(t.vector(call.arguments[0]), frozenset([ONES]))


@meaning("sum")
def total(t: Translator, call: Call) -> Term:
    if len(call.arguments) == 1:
        return t.models.ones @ t.vector(call.arguments[0])
    return reduce(add, map(t.number, call.arguments))


@meaning("mean")
def mean(t: Translator, call: Call) -> Value:
    size = t.models.n if len(call.arguments) == 1 else len(call.arguments)
    return as_term(1) / size * t.number(_with_word("sum", call))


@meaning("min")
def least(t: Translator, call: Call) -> Value:
    return reduce(lambda a, b: cases(a <= b, a, b), map(t.number, call.arguments))


@meaning("max")
def greatest(t: Translator, call: Call) -> Value:
    return reduce(lambda a, b: cases(a <= b, b, a), map(t.number, call.arguments))


@meaning("abs")
def length(t: Translator, call: Call) -> Value:
    match t.value(call.arguments[0]):
        case Term(kind="vector") as v:
            return root(t, square(v))
        case Term(kind="number") as x:
            return cases(x < 0, -x, x)
        case Unbounded(x, beyond):
            return Unbounded(cases(x < 0, -x, x), beyond**2)
    raise Unsupported(f"there are no rules for {call.text}")


@meaning("sqrt")
def square_root(t: Translator, call: Call) -> Value:
    return root(t, t.number(call.arguments[0]), 2, f"{call.arguments[0].text} is not negative")


@meaning("cbrt")
def cube_root(t: Translator, call: Call) -> Value:
    return root(t, t.number(call.arguments[0]), 3)


@meaning("dot")
def dot(t: Translator, call: Call) -> Value:
    return t.vector(call.arguments[0]) @ t.vector(call.arguments[1])


@meaning("orthogonal")
def orthogonal(t: Translator, call: Call) -> Value:
    return all_of(equal(u @ v, 0) for u, v in combinations(map(t.vector, call.arguments), 2))


@meaning("span")
def span(t: Translator, call: Call) -> Value:
    return Span(frozenset(t.as_column(t.vector(node)) for node in call.arguments))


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
    if not (pick := _pick(t, call.arguments)):
        raise Unsupported(f"there are no rules for {call.text}")
    return t.searches.tie(pick.search, t.searches.size(pick))


@meaning("gap")
def gap(t: Translator, call: Call) -> Value:
    def best(size: Term) -> Term:
        return t.searches.rss(Pick("best", size))

    if pick := _pick(t, call.arguments):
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


def _with_word(word: str, call: Call) -> Call:
    return replace(call, name=word, text=word + call.text[len(call.name) :])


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


def _pick(t: Translator, nodes: Sequence[Node]) -> Pick | None:
    """The search's result that these arguments are, with its tie unbroken."""
    match nodes:
        case [Name(name=name)] if name in t.question.lets:
            return _pick(t, [t.question.lets[name]])
        case [Call() as call] if call.name.casefold() in ("forward", "backward", "best"):
            return value if isinstance(value := t.value(call), Pick) else None
    return None
