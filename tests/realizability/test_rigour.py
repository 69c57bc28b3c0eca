"""A proof must never discard a true table, however narrow its ranges or degenerate its data."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from realizability.samples import random_data, subsets

import exactsubset as es
from exactsubset.numbers import fixed
from exactsubset.realizability import Clock, Reading
from exactsubset.realizability.affine import Affine
from exactsubset.realizability.cells import cells, charts
from exactsubset.realizability.pruning import prune
from exactsubset.realizability.refutation import refute
from exactsubset.realizability.steps import at_most

ranges = st.tuples(st.floats(1e-6, 1e3), st.sampled_from([0, 1e-15, 1e-6, 1, 100]))


@given(ranges, ranges)
def test_affine_forms_enclose_the_exact_value(first, second):
    box = [(low, low + width) for low, width in (first, second)]
    x, y = (Affine.input(v, 2, *ends) for v, ends in enumerate(box))
    for places in product([-1, Fraction(1, 3), 1], repeat=2):
        a, b = (
            (Fraction(low) * (1 - e) + Fraction(high) * (1 + e)) / 2
            for (low, high), e in zip(box, places, strict=True)
        )

        def at(form, places=places):
            middle = Fraction(form.centre)
            middle += sum(Fraction(s) * e for s, e in zip(form.slopes, places, strict=True))
            return middle - Fraction(form.error), middle + Fraction(form.error)

        difference = x - y.linear(0.1, 0.3)
        exact = a - b * Fraction(0.1) - Fraction(0.3)
        for form, value in (
            (x * y, a * b),
            (difference * difference, exact**2),
            (x.inverse(), 1 / a),
        ):
            assert form.low <= at(form)[0] <= value <= at(form)[1] <= form.high
        low, high = at(y.root())
        assert max(low, 0) ** 2 <= b <= high**2


def true_table(seed):
    """Tiny entries and few rows make ties, zero gains, exact fits and dependent columns."""
    random = Random(seed)
    size, rows = random.randint(3, 4), random.randint(2, 7)
    y, *xs = ([random.randint(-1, 1) for _ in range(rows)] for _ in range(size + 1))
    tiny = es.Regression(y, dict(zip("ABCD", xs, strict=False)))
    data = tiny if seed % 2 else random_data(random, size, rows)
    places, gaps = random.choice([None, 1, 3, 12]), random.choice([0, 0.2])
    scores = {s: data.score(frozenset(s)) for s in subsets(size) if random.random() >= gaps}
    return es.RssTable({s: fixed(x, places) if places else x for s, x in scores.items()}, n=rows)


@pytest.mark.parametrize("seed", range(40))
def test_no_true_table_is_refuted(seed):
    problem = Reading(true_table(seed), exact=False).problem
    assert Clock(60).run(at_most(200, refute(problem))) is None
    for cell in filter(None, cells(problem)):
        for chart in charts(problem, cell):
            assert not Clock(60).run(at_most(25, prune(chart)))


@pytest.mark.parametrize("seed", range(6))
def test_an_error_in_the_eighth_digit_is_found(seed):
    random = Random(seed)
    y, *xs = ([random.randint(-9, 9) for _ in range(9)] for _ in range(4))
    data = es.Regression(y, dict(zip("ABC", xs, strict=True)))
    figures = {s: fixed(data.score(frozenset(s)), 9) for s in subsets(3)}
    assert es.realize(figures)
    figures["A", "B", "C"] = fixed(data.score(frozenset("ABC")) * 10**7 / (10**7 + 1), 9)
    assert es.realize(figures).verdict == "impossible"
