"""Found data is judged here by brute force in `Fraction`, from the JSON that a user would get."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import oracle
import pytest
import sympy

import exactsubset as es
from exactsubset.claims import parse_claim
from exactsubset.counterexamples import Data, Finding, claim_names, shrink
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.stated import stated
from exactsubset.counterexamples.trial import Trial

PATIENT = {"time_limit": 120}


def read(finding):
    columns = {k: list(map(Fraction, v)) for k, v in finding.as_json()["data"].items()}
    return columns.pop("y"), columns


def table_of(finding):
    table = oracle.all_rss(*read(finding))
    return lambda names="": table[frozenset(names)]


def misses(table, search, size):
    ends = frozenset(), max(table, key=len)
    chosen = oracle.greedy(table, *(ends if search == "forward" else ends[::-1]))[size]
    return not chosen & oracle.best(table, size)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("searches", "size", "predictors", "rows"),
    [(["forward"], 2, 3, 4), (["backward"], 1, 3, 4), (["forward", "backward"], 2, 4, 5)],
)
def test_the_known_minima_are_reached(searches, size, predictors, rows, seed):
    claim = " and ".join(f"gap({search}({size})) > 0" for search in searches)
    y, x = read(
        es.find(claim, predictors=predictors, full_rank=True, no_ties=True, seed=seed, **PATIENT)
    )
    table = oracle.all_rss(y, x)
    assert all(misses(table, search, size) for search in searches)
    assert len(y) == rows
    assert {*y, *(entry for column in x.values() for entry in column)} <= {0, 1, 2}
    assert oracle.residuals(y, [[1] * rows, *x.values()])[1] == predictors + 1
    assert len({(len(subset), rss) for subset, rss in table.items()}) == len(table)


@pytest.mark.parametrize(
    ("claim", "true"),
    [
        ("RSS(A) = 1234", lambda r: r("A") == 1234),
        ("RSS(A) > 10^9", lambda r: r("A") > 10**9),
        ("R2(A, B) = 1/2 and R2(A) = 0.25", lambda r: 4 * r("A") == 6 * r("AB") == 3 * r() > 0),
        ("RSS(A) = 1/1000", lambda r: r("A") == Fraction(1, 1000)),
        (
            "R2(A) < 0.01 and R2(B) < 0.01 and R2(AB) > 0.99",
            lambda r: min(r("A"), r("B")) * 100 > 99 * r() and r("AB") * 100 < r(),
        ),
    ],
)
def test_equalities_and_rare_events(claim, true):
    assert true(table_of(es.find(claim, **PATIENT)))


def test_a_stated_table_is_built():
    trial = Trial(parse_claim("RSS(A) = 1001, RSS(B) = 50.5, TSS = 2000, R2(C) = 1/7"))
    y, *x = stated(trial, Bounds(tuple("ABC"), ()), Random(0)).as_json().values()
    rss = [oracle.rss(y, [column]) for column in x]
    assert rss == [1001, Fraction(101, 2), Fraction(12000, 7)]


def test_shrinking_leaves_no_needless_minus_sign():
    data = Data(("A", "B"), ((0, -1, -1), (0, 0, -1), (0, -1, 0)))
    small = shrink(data, Trial(parse_claim("RSS(A) - RSS(A, B) > TSS - RSS(B)")).holds)
    assert {entry for column in small.columns for entry in column} == {0, 1}


def test_a_surd_is_used_where_no_fraction_will_do():
    y = es.find("TSS = sqrt(2)", predictors=1, rows=2, **PATIENT).data["y"]
    assert sympy.simplify((y[0] - y[1]) ** 2 / 2 - sympy.sqrt(2)) == 0


def test_a_claim_may_give_a_column_or_the_rows():
    y, x = read(es.find("y = (1, 2, 3, 5, 8) and RSS(A) = 0", predictors=1, **PATIENT))
    assert y == [1, 2, 3, 5, 8]
    assert oracle.rss(y, x.values()) == 0
    assert len(es.find("n = 37 and RSS(A) < TSS", predictors=1, **PATIENT).data["A"]) == 37


def test_bounds_are_kept():
    finding = es.find("RSS(A) < RSS(B)", rows=(6, 7), entries=(-9, -4), intercept=False, **PATIENT)
    y, x = read(finding)
    assert len(y) == 6
    assert all(-9 <= entry <= -4 for column in (y, *x.values()) for entry in column)
    assert oracle.rss(y, [x["A"]], intercept=False) < oracle.rss(y, [x["B"]], intercept=False)


def test_a_tie_does_not_count_as_holding():
    table = oracle.all_rss(*read(es.find("best(1) = {A}", **PATIENT)))
    assert oracle.best(table, 1) == {frozenset("A")}


def test_undefined_data_is_skipped_and_the_condition_is_printed():
    finding = es.find("not R2(A) > 0", predictors=1, **PATIENT)
    assert table_of(finding)() > 0
    assert "skipped: R² is undefined" in str(finding)


@pytest.mark.parametrize("mode", [[], ["--nice"], ["--maximize", "TSS"]])
def test_an_impossible_claim_ends_with_no_data(command, mode):
    status, out, _ = command("find", "RSS(A, B) > RSS(A)", "--time-limit", 0.3, "--json", *mode)
    assert (status, json.loads(out)["data"]) == (1, None)


def test_a_seed_gives_the_same_data_in_another_process(tmp_path):
    claim = "forward(2) != backward(2) and RSS(A) = 2"
    arguments = ["find", claim, "--seed", "7", "--time-limit", "120", "--json"]
    done = subprocess.run([sys.executable, "-m", "exactsubset", *arguments], capture_output=True)
    assert json.loads(done.stdout) == es.find(claim, seed=7, **PATIENT).as_json()


def test_hypothesis_finds_and_shrinks_and_leaves_no_folder(tmp_path):
    script = """
from random import Random
from exactsubset.claims import parse_claim
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.structured import structured
from exactsubset.counterexamples.trial import Trial

trial = Trial(parse_claim("RSS(A) = RSS(B) < TSS"))
print(list(map(list, next(structured(trial, Bounds(("A", "B"), (6, 7, 8)), Random(0))).columns)))
"""
    # hypothesis settles on its folder when it is imported, so this needs a process of its own.
    environment = os.environ | {"PYTHONPATH": str(Path(es.__file__).parents[1])}
    environment.pop("HYPOTHESIS_STORAGE_DIRECTORY", None)
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    y, a, b = json.loads(printed)
    assert oracle.rss(y, [a]) == oracle.rss(y, [b]) < oracle.rss(y, [])
    assert len(y) == 6
    assert not list(tmp_path.iterdir())


def test_the_second_check_refuses_data_of_which_the_claim_is_false():
    with pytest.raises(es.CannotTell, match="second check"):
        Finding(Data(("A",), ((0, 1, 3), (0, 1, 2))), ("RSS(A) = 0",), finished=True)


@pytest.mark.parametrize(
    ("claim", "count", "names"),
    [
        ("RSS(B) < TSS", 3, "A B C"),
        ("RSS(AB) < RSS(C) and y[1] = n", None, "A B C"),
        ("RSS(x10) < RSS(x2)", 3, "x1 x2 x10"),
        ("AIC(age under R) < 0 and stepwise(forward by BIC) = {}", None, "age"),
    ],
)
def test_the_predictors_are_those_that_the_claim_names(claim, count, names):
    assert claim_names(parse_claim(claim), count) == tuple(names.split())
