from fractions import Fraction
from itertools import combinations, islice, product
from random import Random

import oracle
import pytest
import sympy

import exactsubset as es
from exactsubset.counterexamples import nice_data
from exactsubset.counterexamples.nice.lattice import whole_vectors
from exactsubset.counterexamples.nice.predictors import nice_responses


def nice_table(data, decimals=0, margin=0):
    """The table by brute force, once the data has passed every test of being nice."""
    y, *columns = data.columns
    table = oracle.all_rss(y, dict(zip(data.names, columns, strict=True)), data.intercept)
    assert all(type(entry) is int for column in data.columns for entry in column)
    assert all((rss * 10**decimals).denominator == 1 for rss in table.values())
    ones = [[1] * len(y)] * data.intercept
    centred = [oracle.residuals(column, ones)[0] for column in columns]
    assert all(oracle.inner(u, v) for u, v in combinations(centred, 2))
    assert oracle.residuals(y, ones + columns)[1] == len(ones + columns)
    everything = frozenset(data.names)
    contests = [[s for s in table if len(s) == size] for size in range(len(columns) + 1)]
    assert all(len({table[s] for s in contest}) == len(contest) for contest in contests)
    for start, goal in (frozenset(), everything), (everything, frozenset()):
        (path,) = oracle.paths(table, start, goal)
        contests += [[here ^ {name} for name in here ^ goal] for here in path]
    for scores in (sorted(map(table.get, contest)) for contest in contests):
        assert not scores[1:] or scores[1] - scores[0] >= margin
    return table


@pytest.mark.parametrize(
    ("count", "rows", "options"),
    [
        (1, 3, {}),
        (2, 5, {"intercept": False}),
        (3, 5, {}),
        (3, 7, {"decimals": 2}),
        (3, 8, {"margin": 25}),
        (3, 50, {}),
        (4, 6, {}),
        (4, 11, {"margin": 5}),
        (5, 8, {}),
    ],
)
def test_the_stream_is_nice(count, rows, options):
    for data in islice(filter(None, nice_data("ABCDE"[:count], rows=rows, **options)), 3):
        table = nice_table(data, options.get("decimals", 0), options.get("margin", 1))
        assert data.rows == rows
        assert len({0, *table.values()}) == len(table) + 1


def test_the_stream_can_have_a_predictor_that_adds_nothing():
    table = nice_table(next(filter(None, nice_data("ABC", idle=True))))
    assert any(table[s] in (0, table[s - {name}]) for s in table for name in s)


def test_the_lattice_holds_exactly_the_responses_with_whole_tables():
    rng, hits = Random(0), 0
    for columns in [(1, 1, 0), (0, 1, 1)], [(2, 0, 2), (1, 1, -1)], [(1, 2, 2)]:
        inverse = sympy.Matrix(nice_responses(whole_vectors(3, False), columns, 0)).inv()
        for y in rng.sample(list(product(range(-6, 7), repeat=3)), 150):
            table = oracle.all_rss(y, dict(enumerate(columns)), intercept=False)
            whole = all(rss.denominator == 1 for rss in table.values())
            assert whole == all(c.is_integer for c in sympy.Matrix([y]) * inverse)
            hits += whole
    assert hits > 30


def test_a_hundred_seeds_give_small_and_distinct_tables():
    tables = set()
    for seed in range(100):
        data = es.find("gap(forward(2)) > 0", nice=True, seed=seed, time_limit=120).sample
        table = nice_table(data)
        assert not oracle.greedy(table, frozenset(), frozenset("ABC"))[2] & oracle.best(table, 2)
        assert max(map(max, data.columns)) < 60
        tables.add(tuple(sorted(table.values())))
    assert len(tables) >= 95


@pytest.mark.parametrize(
    ("claim", "true"),
    [
        ("RSS(A) = 100 and RSS(B) = 50", lambda r: (r("A"), r("B")) == (100, 50)),
        ("R2(A, B) = 0.75", lambda r: 4 * r("AB") == r("")),
        ("RSS(A, B) = RSS(A)", lambda r: r("AB") == r("A")),
    ],
)
def test_equalities(claim, true):
    table = nice_table(es.find(claim, nice=True, time_limit=120).sample)
    assert true(lambda names: table[frozenset(names)])


def test_the_options_reach_the_search():
    options = {"predictors": 4, "rows": 10, "decimals": 1, "margin": "7/2", "entries": (1, 40)}
    data = es.find(nice=True, time_limit=120, **options).sample
    nice_table(data, 1, Fraction(7, 2))
    assert (data.rows, len(data.names)) == (10, 4)
    assert all(1 <= entry <= 40 for column in data.columns for entry in column)


@pytest.mark.parametrize("seed", range(3))
def test_surd_examples_have_unit_vectors_and_short_fractions(seed):
    columns = dict(es.find("gap(forward(2)) > 0", surds=True, seed=seed, time_limit=120).data)
    assert all(sum(x**2 for x in column) == 1 for column in columns.values())
    assert not all(x.is_rational for column in columns.values() for x in column)
    y = columns.pop("y")
    exact = oracle.all_rss(y, columns, intercept=False, number=sympy.expand)
    table = {subset: sympy.simplify(rss) for subset, rss in exact.items()}
    assert all(rss.is_Rational and rss.q < 100 for rss in table.values())
    assert not oracle.greedy(table, frozenset(), frozenset("ABC"))[2] & oracle.best(table, 2)
