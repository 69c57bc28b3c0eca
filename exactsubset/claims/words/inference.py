"""Words for tests and standard errors, under the normal linear model."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from exactsubset.claims import working
from exactsubset.claims.values import Value
from exactsubset.claims.words.fits import one_given_others, solve
from exactsubset.claims.words.registry import clause, word
from exactsubset.errors import InputError
from exactsubset.leastsquares import Solution
from exactsubset.leastsquares.inference import F_FORMULA, SE_FORMULA, T_FORMULA, FTest, f_test
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation, Model


@word("F", clauses=["given"])
def f_statistic(ev: Evaluation, call: Call) -> Value:
    """`F(B, C given A)` tests B and C within the model that has all three."""
    return _test(ev, call).statistic


@word("p", "pvalue", "p_value", clauses=["given"])
def p_value(ev: Evaluation, call: Call) -> Value:
    """Of the F test, which for one column is the two-sided t test."""
    if _is_intercept(ev, call):
        fit, position = _coefficient(ev, call)
        return fit.test(position).p_value
    return _test(ev, call).p_value


@word("se", counts=[1], clauses=["given"])
def standard_error(ev: Evaluation, call: Call) -> Value:
    ev.remarks.append(f"se is {SE_FORMULA}")
    return Solution.standard_error(*_coefficient(ev, call))


@word("t", counts=[1], clauses=["given"])
def t_statistic(ev: Evaluation, call: Call) -> Value:
    ev.remarks.append(f"t is {T_FORMULA}")
    return Solution.t(*_coefficient(ev, call))


@word("leverage", "leverages")
def leverage(ev: Evaluation, call: Call) -> Value:
    return solve(ev, ev.model(call.arguments)).leverages


def _test(ev: Evaluation, call: Call) -> FTest:
    given = clause(call, "given")
    smaller, larger = ev.model(given), ev.model([*given, *call.arguments])
    if smaller.subset == larger.subset:
        hint = f"write {call.name}(B given A) to test B in the model with A and B"
        raise InputError("no predictor is tested here", hint)
    test = f_test(larger.source, smaller.subset, larger.subset)
    ev.remarks.append(f"F is {F_FORMULA}, on {test.added} and {test.freedom} degrees of freedom")
    ev.remarks.append(_within(larger))
    ev.working.append(partial(working.of_test, test))
    return test


def _within(model: Model) -> str:
    listing = model.source.listing(model.subset)
    return f"the model is {{{listing}}}; other predictors go after `given`"


def _is_intercept(ev: Evaluation, call: Call) -> bool:
    spelt = [node.text.casefold() for node in call.arguments]
    return spelt == ["intercept"] and call.arguments[0].text not in ev.scope.source.names


def _coefficient(ev: Evaluation, call: Call) -> tuple[Solution, int]:
    """For `se(B given A)` or `se(intercept given A)`: the fit, and the coefficient's position."""
    if _is_intercept(ev, call):
        if not ev.scope.source.intercept:
            raise InputError("this example has no intercept")
        return solve(ev, ev.model(clause(call, "given"))), 0
    model, name = one_given_others(ev, call)
    fit = solve(ev, model)
    ev.remarks.append(_within(model))
    return fit, fit.columns.index(fit.design.terms[name][0])
