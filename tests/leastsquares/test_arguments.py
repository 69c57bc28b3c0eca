from fractions import Fraction

import numpy as np
import pytest

import exactsubset as es

Y, A = [1, 3, 2, 5], {"A": [1, 2, 3, 5]}
MODEL = es.Regression(Y, A)


@pytest.mark.parametrize(
    "call",
    [
        lambda: es.Regression(Y, A, intercept="no"),
        lambda: es.Regression(Y, A, intercept=2),
        lambda: es.RssTable({"A": 1}, intercept=None),
        lambda: es.Regression(Y, {1: {"a": Y}}),
        lambda: es.Regression.from_gram([[4, 1], [1, 3]], [], n=4.5),
        lambda: MODEL.rss(0),
        lambda: MODEL.fit(None),
        lambda: MODEL.reduction(["A"]),
        lambda: es.forward(MODEL)[1.0],
    ],
)
def test_an_argument_of_the_wrong_kind_is_an_input_error(call):
    with pytest.raises(es.InputError):
        call()


def test_numpy_scalars_serve_as_their_python_kin():
    model = es.Regression(Y, {"A": [np.True_, np.False_, 1, 0]}, intercept=np.False_)
    assert model.rss("A") == Fraction(69, 2)
    assert es.select(MODEL, fit=np.int64(1)).fitted == (frozenset("A"),)


def test_one_name_is_not_taken_for_its_letters():
    assert es.RssTable({"age": 3}, predictors="age").names == ("age",)
