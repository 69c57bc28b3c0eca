from itertools import combinations

import oracle
from hypothesis import given

from exactsubset import strategies
from exactsubset.counterexamples import Data


def columns(model):
    y, *predictors = Data.of(model).columns
    return y, dict(zip(model.names, predictors, strict=True))


@given(strategies.regressions(["u", "v"], (4, 5), (2, 9), full_rank=True, no_ties=True))
def test_regressions_keep_their_bounds(model):
    y, x = columns(model)
    assert len(y) in (4, 5)
    assert all(2 <= entry <= 9 for entry in (*y, *x["u"], *x["v"]))
    assert oracle.residuals(y, [[1] * len(y), *x.values()])[1] == 3
    assert oracle.rss(y, [x["u"]]) != oracle.rss(y, [x["v"]])


@given(strategies.tied())
def test_tied_has_two_predictors_that_tie_in_every_model(model):
    table = oracle.all_rss(*columns(model))
    assert any(
        all(table[s | {a}] == table[s | {b}] for s in table if not s & {a, b})
        for a, b in combinations(model.names, 2)
    )


@given(strategies.collinear(rows=8))
def test_collinear_lacks_rank(model):
    y, x = columns(model)
    assert oracle.residuals(y, [[1] * 8, *x.values()])[1] <= len(x)


@given(strategies.with_surds())
def test_with_surds_has_an_irrational_entry(model):
    y, x = columns(model)
    assert any(not isinstance(entry, int) for column in (y, *x.values()) for entry in column)


@given(strategies.tables(3), strategies.tables(3, complete=False))
def test_tables_obey_the_nested_inequality(whole, partial):
    assert len(whole.scores) == 8
    for table in whole.scores, partial.scores:
        assert all(table[b] <= table[a] for a in table for b in table if a < b)
