"""Choices by a criterion and by stepwise selection, against brute force on data full of ties."""

from fractions import Fraction
from unittest.mock import patch

import numpy as np
import oracle
import pytest
from cases import problems
from hypothesis import assume, given
from hypothesis import strategies as st

import exactsubset as es
from exactsubset.selection import choosing


class Truth:
    """Each subset's RSS and rank, and keys that order models as the criteria do."""

    def __init__(self, y, predictors, intercept, weights):
        self.n, self.rss, self.rank = len(y), {}, {}
        self.whole = frozenset(predictors)
        for subset in oracle.all_rss(y, dict.fromkeys(predictors, y)):
            columns = [[1] * self.n] * intercept
            for x in map(predictors.get, subset):
                columns += x.values() if isinstance(x, dict) else [x]
            left, self.rank[subset] = oracle.residuals(y, columns, weights)
            self.rss[subset] = oracle.inner(left, left, weights)

    def keys(self, name):
        """For the subsets on which the criterion is defined."""
        n, rss, rank = self.n, self.rss, self.rank
        if name == "BIC":
            return {s: rss[s] ** n * n ** rank[s] for s in rss}
        if name == "MSE":
            return {s: rss[s] / (n - rank[s]) for s in rss if rank[s] < n}
        assume(rss[self.whole] and rank[self.whole] < n)
        return {s: rss[s] + 2 * rank[s] * rss[self.whole] / (n - rank[self.whole]) for s in rss}

    def f(self, smaller, larger):
        gain, rss = self.rss[smaller] - self.rss[larger], self.rss[larger]
        if not gain or not rss:
            return float("inf") if gain else 0
        return gain / (self.rank[larger] - self.rank[smaller]) / rss * (self.n - self.rank[larger])


@st.composite
def with_factors(draw):
    problem = draw(problems())
    columns = problem["predictors"]
    if len(columns) > 2 and draw(st.booleans()):
        columns["G"] = {name: columns.pop(name) for name in "AB"}
    return problem


criteria = st.sampled_from(["BIC", "Cp", "MSE"])


@given(with_factors(), criteria, st.booleans())
def test_the_choice_of_each_search(problem, name, every_size):
    truth = Truth(**problem)
    keys = truth.keys(name)
    assume(frozenset() in keys)
    with patch.object(choosing, "_FEW", 0):  # so that even these go to branch and bound
        selection = es.select(
            es.Regression(**problem), name, convention="step", every_size=every_size
        )
    best, forward, backward = (set(curve.chosen) for curve in selection.curves)
    assert best == oracle.lowest(keys, keys)
    for chosen, ends in (
        (forward, (frozenset(), truth.whole)),
        (backward, (truth.whole, frozenset())),
    ):
        paths = oracle.paths(truth.rss, *ends)
        assert chosen == {s for path in paths for s in oracle.lowest(keys, keys.keys() & set(path))}


def ends(start, following):
    return {end for step in following(start) for end in ends(step, following)} or {start}


directions = st.sampled_from(["both", "forward", "backward"])


@given(with_factors(), criteria, directions)
def test_stepwise_by_a_criterion(problem, name, direction):
    truth = Truth(**problem)
    keys = truth.keys(name)
    start = truth.whole if direction == "backward" else frozenset()
    assume(start in keys)

    def following(here):
        names = {"both": truth.whole, "forward": truth.whole - here, "backward": here}[direction]
        moves = keys.keys() & {here ^ {name} for name in names}
        return [
            move
            for move in (oracle.lowest(keys, moves) if moves else ())
            if keys[move] < keys[here]
            or (keys[move] == keys[here] and move < here and truth.rss[move] == truth.rss[here])
        ]

    found = es.stepwise(es.Regression(**problem), name, convention="step", direction=direction)
    assert {choice.subset for choice in found} == ends(start, following)


@given(problems(), directions, st.sampled_from([Fraction(1, 2), 1, 2, 4]))
def test_stepwise_by_f(problem, direction, threshold):
    truth = Truth(**problem)
    start = truth.whole if direction == "backward" else frozenset()
    assume(truth.rank[start] < truth.n)

    def following(here):
        drops = {here - {x}: truth.f(here - {x}, here) for x in here if direction != "forward"}
        if drops and min(drops.values()) < threshold:
            return oracle.lowest(drops, drops)
        larger = [here | {x} for x in truth.whole - here if direction != "backward"]
        adds = {s: -truth.f(here, s) for s in larger if truth.rank[s] < truth.n}
        return oracle.lowest(adds, adds) if adds and -min(adds.values()) > threshold else ()

    found = es.stepwise(es.Regression(**problem), "F", enter=threshold, direction=direction)
    assert {choice.subset for choice in found} == ends(start, following)


@given(problems(most_predictors=2))
def test_press_is_the_error_of_leaving_each_row_out(problem):
    model, rows = es.Regression(**problem), range(len(problem["y"]))
    assume(len(rows) > 1)
    try:
        errors = [
            es.criterion(model, "validation", model.names, validation=[i == k for i in rows]).value
            for k in rows
        ]
    except es.Undefined:
        with pytest.raises(es.Undefined, match="leverage 1"):
            es.criterion(model, "PRESS", model.names)
    else:
        assert es.criterion(model, "PRESS", model.names).value == sum(errors)


def test_a_search_is_rerun_within_each_fold():
    y = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]
    columns = {
        name: [pow(i + 2, k, 13) + i % k for i in range(12)] for k, name in enumerate("ABCD", 2)
    }
    folds = [i % 3 for i in range(12)]
    model = es.Regression(y, columns)
    curve = es.select(model, "CV", convention="ISLR2", folds=folds).curves[0]
    differs = False
    for size in range(5):
        errors = []
        for k in range(3):
            held = [fold == k for fold in folds]
            (chosen,) = oracle.best(oracle.all_rss(y, columns, weights=[1 - h for h in held]), size)
            differs |= chosen != es.best_subsets(model)[size][0].subset
            errors.append(es.criterion(model, "validation", chosen, validation=held).value)
        assert Fraction(str(curve.values[size])) == sum(errors) / 3
    assert differs
    assert [len(subset) for subset in curve.chosen] == [min(curve.values, key=curve.values.get)]


def test_a_vast_tie_stays_compact():
    columns = {f"x{j}": [pow(i + 2, j + 3, 101) for i in range(40)] for j in range(24)}
    model = es.Regression(
        [a + b for a, b in zip(columns["x0"], columns["x1"], strict=True)], columns
    )
    curve = es.select(model, "AIC", convention="R", searches="best").curves[0]
    assert curve.winners.total == 2**22
    (end,) = es.stepwise(model, "AIC", convention="R", direction="backward")
    assert end.subset == {"x0", "x1"}


def test_held_out_errors_of_long_arrays():
    x, noise = np.random.default_rng(0).normal(size=(2, 1500)).round(3)
    y, design = (x + noise).round(3), np.column_stack([np.ones(1500), x])
    hat = design @ np.linalg.pinv(design)
    model, held = es.Regression(y, {"x": x}), np.arange(1500) % 3 == 0
    press = (((y - hat @ y) / (1 - hat.diagonal())) ** 2).sum()
    assert float(es.criterion(model, "PRESS", "x")) == pytest.approx(press)
    errors = y[held] - design[held] @ np.linalg.lstsq(design[~held], y[~held])[0]
    found = es.criterion(model, "validation", "x", validation=held)
    assert float(found) == pytest.approx((errors**2).mean())
