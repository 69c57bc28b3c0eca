"""Small inputs on which other tools go wrong, one test to each."""

from fractions import Fraction
from itertools import islice

import oracle
import pytest
from cases import D_PREDICTORS, D_RESPONSE
from sympy import Rational

import exactsubset as es


def subsets(choices):
    return {choice.subset for choice in choices}


def test_a_duplicated_column_ties_and_lowers_no_rss():
    a2 = [2 * x for x in D_PREDICTORS["a"]]
    model = es.Regression(D_RESPONSE, D_PREDICTORS | {"a2": a2})
    assert f"{float(min(rss for _, rss in model.all_rss())):.9f}" == "1.507047619"
    selection = es.select(model, "BIC", convention="R")
    swap = {"a": "a2", "a2": "a"}
    for search in selection.searches.values():
        for choices in search:
            assert subsets(choices) == {
                frozenset(swap.get(name, name) for name in subset) for subset in subsets(choices)
            }
    assert subsets(selection.best[1]) == {frozenset("c")}
    assert set(selection.curves[0].chosen) == {
        frozenset(names) for names in (["a", "c"], ["a2", "c"], ["a", "a2", "c"])
    }


def test_a_tie_is_reported():
    model = es.Regression([3, 3, 0, 1, -1], {"u": [1, 0, 0, 0, 0], "v": [0, 1, 0, 0, 0]})
    selection = es.select(model)
    for search in selection.searches.values():
        assert subsets(search[1]) == {frozenset("u"), frozenset("v")}
    assert "{u} or {v} (tie)" in selection.render()


def test_a_perfect_fit_has_no_cp():
    y = [a + b for a, b in zip(D_PREDICTORS["a"], D_PREDICTORS["b"], strict=True)]
    model = es.Regression(y, D_PREDICTORS)
    assert model.rss("a", "b") == model.rss("a", "b", "c") == 0
    for convention in None, "leaps", "ISLR2":
        with pytest.raises(es.Undefined, match="s² is 0"):
            es.criterion(model, "Cp", "a", convention=convention)
    assert "s² is 0" in es.select(model, "Cp").render()


def test_a_large_offset_leaves_the_slope():
    model = es.Regression([1, 3, 2, 5, 4], {"x": [10**8 + i for i in range(1, 6)]})
    assert model.fit("x").coefficients["x"] == Rational(4, 5)


def test_dependent_columns_have_one_fit_and_many_coefficients():
    x, y = [1, 2, 3, 5], [1, 3, 2, 5]
    model = es.Regression(y, {"x": x, "x2": [value + 1 for value in x]})
    fit = model.fit("x", "x2")
    assert (fit.rank, len(fit.null_space), dict(fit.standard_errors)) == (2, 1, {})
    assert (fit.fitted, fit.rss) == (model.fit("x2").fitted, oracle.rss(y, [x]))
    assert es.criterion(model, "MSE", "x", "x2").value == fit.rss / 2


def test_every_forced_name_is_honoured_and_no_other():
    columns = dict(zip(["x1", "x10", "x2"], D_PREDICTORS.values(), strict=True))
    selection = es.select(es.Regression(D_RESPONSE, columns), force_in=["x1", "x2"])
    for search in selection.searches.values():
        assert list(search.sizes) == [2, 3]
        assert subsets(search[2]) == {frozenset(["x1", "x2"])}


def test_cp_comes_from_one_stated_full_model():
    model = es.Regression(D_RESPONSE, D_PREDICTORS)
    rss = oracle.all_rss(D_RESPONSE, D_PREDICTORS)
    for full, s2, named in (
        (None, rss[frozenset("abc")] / 4, "{a, b, c}"),
        (["b", "c"], rss[frozenset("bc")] / 5, "{b, c}"),
    ):
        curve = es.select(model, "Cp", convention="leaps", force_out="a", full=full).curves[0]
        assert curve.formula.endswith(f"s² = RSS/(n − p) of {named}")
        assert {subset: Fraction(str(cp)) for subset, cp in curve.figures.items()} == {
            subset: rss[subset] / s2 - 8 + 2 * (len(subset) + 1)
            for subset in map(frozenset, ["", "c", "bc"])
        }


def test_the_null_rss_is_weighted():
    weights = [1, 2] * 4
    model = es.Regression(D_RESPONSE, D_PREDICTORS, intercept=False, weights=weights)
    null = sum(w * y * y for w, y in zip(weights, D_RESPONSE, strict=True))
    assert es.select(model).best[0][0].rss == null
    assert model.r2("a") == 1 - model.rss("a") / null


def test_a_factor_enters_whole_and_counts_its_coefficients():
    data = {"g": list("ppqqrr"), "x": [1, 2, 4, 3, 6, 5], "y": [1, 2, 9, 10, 2, 1]}
    model = es.read(data)
    assert subsets(es.forward(model)[1]) == {frozenset("g")}
    assert es.criterion(model, "Cp", "g", "x", convention="Mallows").value == 4
    assert subsets(es.forward(es.read(data, dummies=True))[1]) == {frozenset(["gq"])}


def test_all_subsets_of_forty_predictors_are_a_stream_or_a_refusal():
    columns = {f"x{j}": [pow(i + 2, j + 3, 101) for i in range(50)] for j in range(40)}
    model = es.Regression([i * i % 17 for i in range(50)], columns)
    assert len(list(islice(model.all_rss(), 50))) == 50
    lines = [f"given {name} = {tuple(x)}" for name, x in {"y": range(50), **columns}.items()]
    (refusal,) = es.check_text("\n".join([*lines, "best(by PRESS) = {x1}"])).errors
    assert f"{2**40:,} subsets" in refusal.message


def test_a_truncated_decimal_is_wrong():
    (entry,) = es.check_text("2/3 = 0.66").claims
    assert entry.verdict == "wrong"
    assert "truncated, not rounded" in entry.render()
