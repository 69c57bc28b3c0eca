"""The three answers, checked against published results and against brute force."""

import csv
from fractions import Fraction
from random import Random

import oracle
import pytest
import sympy
from realizability.samples import (
    ABC,
    FIRST,
    FOUR,
    NO_TOTAL,
    SECOND,
    entries,
    made_up_table,
    random_data,
    rounded_table,
    subsets,
)
from realizability.witnesses import assert_witness

import exactsubset as es

SHARES = ["0.250", "0.200", "0.150", "0.400", "0.300", "0.600"]


@pytest.mark.parametrize(
    ("size", "figures", "exactly", "within_rounding"),
    [
        (3, FIRST, "realizable", "realizable"),
        (3, SECOND, "realizable", "realizable"),
        (3, NO_TOTAL, "realizable", "realizable"),
        (4, FOUR[:11], "impossible", "realizable"),
        (3, ABC, "impossible", "realizable"),
        (4, FOUR, "impossible", "impossible"),
    ],
)
@pytest.mark.parametrize("exact", [True, False])
def test_known_results(size, figures, exactly, within_rounding, exact):
    result = es.realize(entries(size, figures), exact=exact)
    assert result.verdict == (exactly if exact else within_rounding)
    if result:
        assert assert_witness(result.table, result.data, exact) or exact
    else:
        assert result.data is None
        part = {subset: int(result.table.scores[subset]) for subset in result.conflict}
        assert es.realize(part, exact=exact).verdict == "impossible"


def test_hald(shared):
    with (shared / "reference" / "hald_cement.csv").open() as file:
        rows = list(csv.DictReader(file))
    y, *xs = ([Fraction(row[name]) for row in rows] for name in ("y", "x1", "x2", "x3", "x4"))
    exact = oracle.all_rss(y, dict(zip("ABCD", xs, strict=True)))
    for places in 1, 4:
        table = es.RssTable({s: f"{float(x):.{places}f}" for s, x in exact.items()}, n=13)
        assert assert_witness(table, es.realize(table).data)
    table = es.RssTable(exact)
    assert assert_witness(table, es.realize(table).data)


@pytest.mark.parametrize("seed", range(25))
def test_a_table_rounded_from_data_gets_a_witness(seed):
    table = rounded_table(Random(seed), sizes=range(2, 5))
    assert assert_witness(table, es.realize(table).data)


@pytest.mark.parametrize("seed", range(8))
def test_a_table_of_exact_fractions_gets_a_rational_witness(seed):
    data = random_data(Random(seed), 4, 7)
    table = es.RssTable({s: data.score(frozenset(s)) for s in subsets(4)})
    assert assert_witness(table, es.realize(table).data)


def test_made_up_tables_are_decided():
    verdicts = [es.realize(made_up_table(Random(seed))).verdict for seed in range(1, 21)]
    assert set(verdicts) == {"realizable", "impossible"}


@pytest.mark.parametrize(
    ("figures", "settings", "exact", "verdict"),
    [
        # Zero gains: predictors that are nearly equal can gain much together and little alone.
        (entries(2, [100, 100, 100, 40]), {}, True, "impossible"),
        (entries(2, [100, 100, 100, 40]), {}, False, "realizable"),
        (entries(2, [100, 100, 60, 40]), {}, True, "realizable"),
        (entries(3, [100] * 8), {}, True, "realizable"),
        # B is a copy of A, so C must add as much to one as to the other.
        (entries(3, [100, 60, 60, 70, 60, 50, 50, 50]), {}, True, "realizable"),
        (entries(3, [100, 60, 60, 70, 60, 50, 40]), {}, True, "impossible"),
        (entries(2, [100, 60, 70, 61]), {}, False, "impossible"),
        (entries(2, [100, 60, 70, "60.4"]), {}, False, "realizable"),
        (entries(2, [100, 60, 70, 0]), {}, True, "realizable"),
        (entries(1, [0, 0]), {}, True, "realizable"),
        (entries(0, [7]), {}, False, "realizable"),
        # A stated n.
        (entries(2, [100, 60, 70, 40]), {"n": 3}, False, "impossible"),
        (entries(2, [100, 60, 70, 40]), {"n": 3, "intercept": False}, False, "realizable"),
        (entries(2, [100, 60, 70, 40]), {"n": 4}, True, "realizable"),
        (entries(2, [100, 60, 70, 0]), {"n": 3}, False, "realizable"),
        (entries(2, [100, 60, 60, 60]), {"n": 3}, False, "realizable"),
        (entries(3, [100, 60, 60, 70, 60, 50, 50, 50]), {"n": 4}, False, "realizable"),
        (entries(3, [100, 60, 60, 100, 60, 60, 60, 60]), {"n": 3}, True, "realizable"),
        (entries(1, [8, 8]), {"n": 2}, False, "realizable"),
        (entries(3, FIRST), {"n": 4}, False, "impossible"),
        (entries(3, FIRST), {"n": 5}, False, "realizable"),
        (entries(1, [5, 3]), {"n": 1}, False, "impossible"),
        (entries(1, [0, 0]), {"n": 1}, False, "realizable"),
        # A missing total, or a missing single, has to be solved for.
        (entries(3, [*NO_TOTAL, 20]), {}, True, "realizable"),
        (entries(3, [100, None, 90, 95, 70, 75, 40, 20]), {}, True, "realizable"),
        # Beyond the reach of floating point, in digits and in size.
        (entries(3, [100, 80, 90, 95, 70, 75, 40, "20." + "0" * 30 + "1"]), {}, True, "impossible"),
        (entries(3, [f"{x}e400" for x in ABC]), {}, False, "realizable"),
        (entries(3, [f"{x}.0e-400" for x in ABC]), {}, False, "impossible"),
        # A factor has room that one column lacks.
        (entries(3, [*ABC[:7], 60]), {}, False, "impossible"),
        (entries(3, [*ABC[:7], 60]), {"df": {"A": 2}}, False, "realizable"),
        (entries(3, [0, *SHARES, "0.630"]), {"measure": "R2"}, False, "realizable"),
        (entries(3, [None, *SHARES, "0.700"]), {"measure": "R2"}, False, "impossible"),
    ],
)
def test_cases_of_their_own(figures, settings, exact, verdict):
    table = es.RssTable(figures, **settings)
    result = es.realize(table, exact=exact)
    assert result.verdict == verdict
    assert result.reason
    if result:
        assert_witness(table, result.data, exact)


def test_a_fraction_stands_for_itself_and_a_decimal_for_its_digits():
    assert es.realize(entries(3, map(float, ABC)))
    assert es.realize(entries(3, map(Fraction, ABC))).verdict == "impossible"
    assert es.realize(entries(3, [f"{x}.0" for x in ABC])).verdict == "impossible"


def test_one_fraction_among_rounded_entries_needs_no_root():
    result = es.realize(entries(3, [*FIRST[:6], "421/2"]))
    assert assert_witness(result.table, result.data)


def test_surds():
    result = es.realize(entries(2, [10, "4 + sqrt(2)", 7, "sqrt(3)"]), exact=True)
    y, *xs = result.data.values()
    model = es.Regression(y, dict(zip("AB", xs, strict=True)))
    assert (model.rss("A"), model.rss("A", "B")) == (4 + sympy.sqrt(2), sympy.sqrt(3))


def test_running_out_of_time_is_undecided():
    result = es.realize(entries(4, FOUR), time_limit=1e-9)
    assert (result.verdict, result.data, result.conflict, result.repair) == (
        "undecided",
        None,
        (),
        None,
    )


@pytest.mark.parametrize(
    ("table", "options"),
    [({}, {}), (3, {}), ({(): "t"}, {}), ({(): 1}, {"time_limit": 0}), ({(): 1}, {"line": 1})],
)
def test_bad_input(table, options):
    with pytest.raises(es.InputError):
        es.realize(table, **options)
