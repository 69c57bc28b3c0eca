"""The words for criteria and tests that need no logarithm, as terms."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from exactsubset.claims.conventions import spelling
from exactsubset.claims.words.registry import clause
from exactsubset.proofs.terms import Space, Term, cases, equal, first_of, named, square, unequal
from exactsubset.proofs.translation.operators import divide, root
from exactsubset.proofs.translation.translator import Translator
from exactsubset.proofs.translation.values import Unbounded, Unsupported, Value
from exactsubset.proofs.translation.words.fits import of_model, only, slope_of
from exactsubset.proofs.translation.words.registry import meaning
from exactsubset.selection.conventions import CONVENTIONS, convention_named, conventions_of
from exactsubset.syntax import Call


@meaning("df")
def degrees_of_freedom(t: Translator, call: Call) -> Value:
    return of_model(t, call.arguments, lambda space: t.models.n - t.models.rank(space))


@meaning("MSE")
def mean_square(t: Translator, call: Call) -> Value:
    return of_model(t, call.arguments, lambda space: _mse(t, space))


@meaning("RSE")
def residual_standard_error(t: Translator, call: Call) -> Value:
    return root(t, of_model(t, call.arguments, lambda space: _mse(t, space)))


@meaning("adjR2")
def adjusted_r2(t: Translator, call: Call) -> Value:
    models = t.models
    mse, tss = of_model(t, call.arguments, lambda s: _mse(t, s)), models.rss(models.space([]))
    return 1 - divide(t, mse * (models.n - int(models.intercept)), tss, "TSS is not 0")


@meaning("s2")
def variance(t: Translator, call: Call) -> Term:
    if t.question.open_ended:
        raise Unsupported("s² needs a fixed number of predictors")
    return _mse(t, t.models.space(t.predictors))


@meaning("Cp", clauses=["under"])
def mallows_cp(t: Translator, call: Call) -> Value:
    """With no convention, under any one of them, and the same one throughout the claim."""
    models, s2 = t.models, t.number(Call("s2", call.start, "s2", ()))
    t.require(unequal(s2, 0), "s² is not 0")
    under = [convention_named(spelling(node)) for node in clause(call, "under")]
    if not set(under) <= set(conventions_of("Cp")):
        raise Unsupported(f"there are no rules for {call.text}")
    formulas = {CONVENTIONS[name]["Cp"]: name for name in under or conventions_of("Cp")}

    def value(space: Space) -> Term:
        p = models.rank(space)
        m: Any = SimpleNamespace(
            rss=models.rss(space), n=models.n, p=p, d=p - int(models.intercept), s2=s2
        )
        each: list[Any] = [
            (Term("statement", "flag", (c,)), f.value(m)) for f, c in formulas.items()
        ]
        return first_of(each)

    return of_model(t, call.arguments, value)


@meaning("F", clauses=["given"])
def f_statistic(t: Translator, call: Call) -> Value:
    return _f(t, call, *_nested(t, call))


@meaning("t", clauses=["given"])
def t_statistic(t: Translator, call: Call) -> Value:
    smaller, larger, name = _coefficient(t, call)
    f, sign = _f(t, call, smaller, larger), cases(slope_of(t, larger, name) < 0, -1, 1)
    with t.where(equal(f.beyond, 0)):
        return Unbounded(named(call.text, sign * root(t, f.finite)), sign * f.beyond)


@meaning("se", clauses=["given"])
def standard_error(t: Translator, call: Call) -> Value:
    smaller, larger, name = _coefficient(t, call)
    z = t.models.residual(t.column(name), smaller)
    return root(t, divide(t, _mse(t, larger), square(z), f"{name} adds a direction"))


def _mse(t: Translator, space: Space) -> Term:
    models = t.models
    rank = models.rank(space)
    t.require(rank < models.n, f"n > {rank}")
    return models.rss(space) / (models.n - rank)


def _f(t: Translator, call: Call, smaller: Space, larger: Space) -> Unbounded:
    rank, rss = t.models.rank, t.models.rss
    t.require(rank(smaller) < rank(larger), f"{rank(larger)} > {rank(smaller)}")
    t.require(unequal(rss(smaller), 0), f"{rss(smaller)} is not 0")
    label = "F" + call.text[len(call.name) :]
    fall = (rss(smaller) - rss(larger)) / (rank(larger) - rank(smaller))
    return Unbounded(named(label, fall / _mse(t, larger)), cases(equal(rss(larger), 0), 1, 0))


def _nested(t: Translator, call: Call) -> tuple[Space, Space]:
    given = clause(call, "given")
    models = [t.model(nodes).each for nodes in (given, (*given, *call.arguments))]
    if any(len(options) > 1 for options in models):
        raise Unsupported(f"there are no rules for {call.name} of a search's choice")
    smaller, larger = (t.models.space(options[0][1]) for options in models)
    return smaller, larger


def _coefficient(t: Translator, call: Call) -> tuple[Space, Space, str]:
    """The model without the coefficient's column, the model with it, and its name."""
    larger = _nested(t, call)[1]
    name = only(t.model(call.arguments).each[0][1])
    return larger - {name}, larger, name
