from fractions import Fraction

import mpmath
import oracle
import pytest
import sympy
from cases import D_PREDICTORS, D_RESPONSE, problems
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsubset as es


def fractions(values):
    return [Fraction(x.p, x.q) for x in values]


def design(problem, names):
    ones = [[1] * len(problem["y"])] * problem["intercept"]
    return ones + [problem["predictors"][name] for name in names]


@given(problems())
def test_every_rss_agrees_with_brute_force(problem):
    assert dict(es.Regression(**problem).all_rss()) == oracle.all_rss(**problem)


@given(problems())
def test_a_fit_agrees_with_brute_force(problem):
    model, names, y = es.Regression(**problem), list(problem["predictors"]), problem["y"]
    fit, columns = model.fit(*names), design(problem, names)
    residuals, rank = oracle.residuals(y, columns, problem["weights"])
    fitted = [a - b for a, b in zip(y, residuals, strict=True)]
    assert (fractions(fit.residuals), fractions(fit.fitted), fit.rank) == (residuals, fitted, rank)
    x = sympy.Matrix(columns).T
    assert fractions(x * sympy.Matrix(list(fit.coefficients.values()))) == fitted
    assert len(fit.null_space) == len(fit.aliased) == len(columns) - rank
    assert all((x * sympy.Matrix(list(v.values()))).is_zero_matrix for v in fit.null_space)
    projection = model.projection(*names)
    assert fractions(projection * sympy.Matrix(y)) == fitted
    assert (projection * projection, projection.trace()) == (projection, rank)


@given(problems())
def test_the_reduction_agrees_with_brute_force(problem):
    *current, added = problem["predictors"]
    weights, columns = problem["weights"], design(problem, current)
    r, _ = oracle.residuals(problem["y"], columns, weights)
    z, _ = oracle.residuals(problem["predictors"][added], columns, weights)
    table = oracle.all_rss(**problem)
    found = es.Regression(**problem).reduction(added, given=current)
    assert (fractions(found.r), fractions(found.z)) == (r, z)
    assert found.amount == table[frozenset(current)] - table[frozenset([*current, added])]
    zz = oracle.inner(z, z, weights)
    assert found.alpha == (oracle.inner(z, r, weights) / zz if zz else None)


@given(problems())
def test_a_gram_matrix_gives_the_same_fits(problem):
    names, weights = list(problem["predictors"]), problem["weights"]
    columns = [*design(problem, names), problem["y"]]
    gram = [[oracle.inner(u, v, weights) for v in columns] for u in columns]
    model = es.Regression.from_gram(gram, names, intercept=problem["intercept"])
    assert dict(model.all_rss()) == oracle.all_rss(**problem)
    assert model.fit(names).coefficients == es.Regression(**problem).fit(names).coefficients


SURDS = ["0", "1", "-2", "sqrt(2)", "1 - sqrt(3)", "sqrt(6)/2", "2**(1/3)", "sqrt(1 + sqrt(2))"]


@settings(max_examples=20)
@given(st.lists(st.lists(st.sampled_from(SURDS), min_size=4, max_size=4), min_size=3, max_size=3))
def test_surds_agree_with_100_digits(vectors):
    def number(text):
        return mpmath.mpf(sympy.N(sympy.sympify(text), 130))

    y, predictors = vectors[0], {"A": vectors[1], "B": vectors[2]}
    with mpmath.workdps(130):
        expected = oracle.all_rss(y, predictors, number=number, tiny=1e-110)
        for subset, rss in es.Regression(y, predictors).all_rss():
            assert abs(number(rss) - expected[subset]) < 1e-100


def test_the_published_surface():
    predictors = {"A": ["3/5", 0, "4/5"], "B": ["1/2", "sqrt(3)/2", 0]}
    model = es.Regression(y=[1, 0, 0], predictors=predictors, intercept=False)
    assert model.rss("A", "B") == model.fit("A", "B").rss == sympy.Rational(48, 91)
    assert model.r2("A") == sympy.Rational(9, 25)
    assert model.reduction("B", given=["A"]).z[1] == sympy.sqrt(3) / 2


def test_a_reduction_from_r_and_z():
    found = es.reduction(r=[2, 0, -1, -1], z=[1, -1, 1, -1])
    assert (found.alpha, found.amount, found.rss) == (sympy.Rational(1, 2), 1, 5)
    nothing = es.reduction(r=[1, -1], z=[0, 0])
    assert (nothing.alpha, nothing.amount, nothing.rss) == (None, 0, 2)


def test_roots_that_only_scale_columns_are_not_mixed():
    primes = list(sympy.primerange(72))
    plain = {f"x{p}": [p % 5, p % 7, p % 3, 1] for p in primes}
    scaled = {f"x{p}": [f"{x}*sqrt({p})" for x in plain[f"x{p}"]] for p in primes}
    y = [1, 2, 3, 9]
    assert es.Regression(y, scaled).rss("x2", "x71") == oracle.rss(y, [plain["x2"], plain["x71"]])


def test_a_large_offset_does_not_hide_a_slope():
    model = es.Regression([1, 3, 2, 5, 4], {"x": [10**8 + i for i in range(1, 6)]})
    assert model.fit("x").coefficients["x"] == sympy.Rational(4, 5)


def test_a_zero_that_is_not_simplified_does_not_raise_the_rank():
    predictors = {"A": ["(1 + sqrt(2))^2 - 3 - 2*sqrt(2)", 0], "B": [0, 1]}
    assert es.Regression([1, 1], predictors, intercept=False).fit("A", "B").rank == 1


def test_the_null_rss_is_weighted():
    weights = [1, 2] * 4
    model = es.Regression(D_RESPONSE, D_PREDICTORS, intercept=False, weights=weights)
    assert model.rss() == oracle.inner(D_RESPONSE, D_RESPONSE, weights)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: es.Regression([1, 2], {"A": [1]}), "A has 1 entries, but the response has 2"),
        (lambda: es.Regression([], {}), "no entries"),
        (lambda: es.Regression([1, None], {}), "entry 2 of the response"),
        (lambda: es.Regression("12", {}), "sequence of numbers"),
        (lambda: es.Regression([1, 2], {}, weights=[1, -1]), "negative"),
        (lambda: es.Regression([1, 2], {"age": [1, 3]}).rss("aeg"), "did you mean `age`"),
        (lambda: es.Regression([1, 1], {"A": [1, 3]}).r2("A"), "undefined"),
        (lambda: es.Regression.from_gram([[1, 2], [2, 1]], []), "positive semidefinite"),
        (lambda: es.Regression.from_gram([[1, 2], [3, 9]], []), "not symmetric"),
        (lambda: es.Regression.from_gram([[1, 0], [0, 1]], ["A"]), "3 by 3"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(es.InputError, match=message):
        build()
