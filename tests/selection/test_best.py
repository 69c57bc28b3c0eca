"""Best subset at full size: its options, its hard cases, and how a long search behaves."""

import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest
from hard_problems import Problem, mix, noise

import exactsubset as es
from exactsubset import progress
from exactsubset.numbers import to_sympy
from exactsubset.selection import branching
from exactsubset.selection.best import NOT_PROVED


def data(p, n, seed=0):
    rng = Random(seed)
    columns = {f"x{j}": noise(rng, n) for j in range(p)}
    return mix([*columns.values(), noise(rng, n)], [j % 2 for j in range(p)] + [2]), columns


def answers(search):
    return [
        [(choices.scores, {c.subset for c in choices}) for choices in search.ranked(size)]
        for size in search.sizes
    ]


def axes(p):
    return {f"x{i}": [int(i == j) for j in range(p)] for i in range(p)}


@pytest.mark.parametrize("entry", ["7", "1 + √2"])
def test_without_the_shortlist_every_answer_is_the_same(entry, monkeypatch):
    y, columns = data(13, 20)
    columns["x4"][0] = entry
    with_it = answers(es.best_subsets(es.Regression(y, columns), keep=2))
    monkeypatch.setattr(branching, "TEXTBOOK", 99)
    assert with_it == answers(es.best_subsets(es.Regression(y, columns), keep=2))


def test_thirty_predictors_with_a_known_answer():
    """On axes, the best subset holds the largest entries. Here they differ by 1e-30 at a time."""
    y = [i // 3 + 1 + Fraction(i % 3, 10**30) for i in range(30)]
    search = es.best_subsets(es.Regression(y, axes(30), intercept=False))
    for size in range(31):
        (choice,) = search[size]
        assert choice.subset == {f"x{i}" for i in range(30 - size, 30)}
        assert choice.rss == sum(entry**2 for entry in y[: 30 - size])


def test_more_predictors_than_rows_with_a_cap():
    y, columns = data(40, 10)
    model = es.Regression(y, columns)
    pairs = {frozenset(pair): model.score(frozenset(pair)) for pair in combinations(columns, 2)}
    found = es.best_subsets(model, max_size=2, keep=3).ranked(2)
    assert [choices[0].subset for choices in found] == sorted(pairs, key=pairs.get)[:3]


def test_a_copy_and_a_dependence_among_thirty_predictors():
    y, columns = data(30, 60)
    plain = es.best_subsets(es.Regression(y, columns))
    copied = es.best_subsets(es.Regression(y, columns | {"copy": columns["x1"]}))
    for size in plain.sizes:
        (choice,) = plain[size]
        swapped = {choice.subset ^ {"x1", "copy"}} if "x1" in choice.subset else set()
        assert {c.subset for c in copied[size]} == {choice.subset} | swapped
    total = mix([columns["x0"], columns["x2"]], [1, 1])
    summed = es.best_subsets(es.Regression(y, columns | {"sum": total}))
    assert len(summed[30]) == 3 and summed[30][0].rss == plain[30][0].rss


def test_thirty_copies_tie_in_every_way():
    search = es.best_subsets(es.Regression([1, 5, 2], {f"x{i}": [i + 1, 0, 0] for i in range(30)}))
    assert [len(choices) for choices in search] == [comb(30, size) for size in range(31)]


def test_a_copy_of_a_redundant_predictor_fills_the_largest_sizes():
    y, columns = data(11, 4)
    search = es.best_subsets(es.Regression(y, columns | {"copy": columns["x4"]}))
    assert [len(search[size]) for size in (10, 11, 12)] == [66, 12, 1]


@pytest.mark.parametrize(
    "model",
    [
        lambda: es.Regression([1] * 30, axes(30), intercept=False),
        lambda: es.Regression(*data(60, 30)),
        lambda: es.Regression(
            data(15, 40)[0], {k + n: c for k, c in data(15, 40)[1].items() for n in "ab"}
        ),
    ],
    ids=["equal effects", "too few rows", "every column twice"],
)
def test_a_vast_tie_with_no_rule_is_refused(model):
    with pytest.raises(es.Refused, match="more than 5,000"):
        es.best_subsets(model())


def test_many_bases_with_one_rule_are_not_refused():
    _, columns = data(30, 10)
    columns = {name: [*column, 0] for name, column in columns.items()} | {"y2": [0] * 10 + [2]}
    search = es.best_subsets(es.Regression([0] * 10 + [1], columns, intercept=False))
    assert len(search[11]) == comb(30, 10)


def test_the_best_by_bic_need_not_be_the_best_of_its_size():
    """The factor fits a little better than x0, at the price of five more coefficients."""
    y, columns = data(12, 40)
    y = mix([y, columns["x0"]], [1, 30])
    factor = [columns["x0"], *(noise(Random(i + 1), 40) for i in range(5))]
    case = Problem(y, {name: [column] for name, column in columns.items()} | {"f": factor})
    model = case.regression()
    assert es.best_subsets(model, max_size=1)[1][0].subset == {"f"}
    (curve,) = es.select(model, "BIC", convention="leaps", searches="best", max_size=1).curves
    assert list(curve.winners.subsets()) == [{"x0"}]


def test_the_best_few_of_a_table_keep_their_ties():
    table = es.RssTable({(): 9, ("A",): 5, ("B",): 6, ("C",): 6, ("D",): 7})
    search = es.best_subsets(table, keep=2, max_size=1)
    assert [repr(choices) for choices in search.ranked(1)] == ["{A}: RSS 5", "{B} or {C}: RSS 6"]
    assert "{B} or {C}" in repr(search) and "{D}" not in repr(search)


def test_a_runner_up_that_a_table_lacks_is_named():
    entries = {("A",): 5, ("B",): 8, ("C", "D"): 6, ("D",): 9}
    search = es.best_subsets(es.RssTable(entries), keep=2)
    assert search[1][0].subset == {"A"}
    with pytest.raises(es.CannotTell, match=r"RSS\(C\)"):
        search.ranked(1)
    assert len(es.best_subsets(es.RssTable(entries | {("B",): 5.5}), keep=2).ranked(1)) == 2


@pytest.mark.parametrize(
    "options", [{"keep": 0}, {"keep": 1.5}, {"keep": 10**6}, {"time_limit": 0}, {"time_limit": "1"}]
)
def test_bad_options_are_errors(options):
    with pytest.raises(es.InputError):
        es.best_subsets(es.Regression(*data(3, 6)), **options)


@pytest.mark.parametrize("keep", [1, 3])
def test_a_search_cut_short_says_so_and_is_no_worse_than_forward(keep):
    model = es.Regression(*data(60, 70))
    search = es.best_subsets(model, keep=keep, time_limit=0.001)
    assert not search.proved and NOT_PROVED in repr(search)
    for found, greedy in zip(search, es.forward(model), strict=True):
        assert model.score(found[0].subset) == found[0].score <= greedy[0].score


def test_a_search_that_ends_in_time_is_proved():
    model = es.Regression(*data(14, 30))
    search = es.best_subsets(model, time_limit=1e6)
    assert search.proved and NOT_PROVED not in repr(search)
    assert answers(search) == answers(es.best_subsets(model))


def test_a_long_search_reports_progress_and_can_be_stopped():
    def interrupt(status):
        seen.append(status)
        if sum("branches searched" in line for line in seen) == 3:
            raise KeyboardInterrupt

    seen = []
    with progress.listening(interrupt), pytest.raises(KeyboardInterrupt):
        es.best_subsets(es.Regression(*data(90, 100)))


@pytest.mark.parametrize(("p", "library"), [(11, "numpy"), (19, "numba")])
def test_a_textbook_search_imports_no_heavy_library(p, library):
    code = (
        "import sys, exactsubset as es;"
        f"es.best_subsets(es.Regression(*{data(p, 60)}));"
        f"sys.exit({library!r} in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_greedy_searches_on_cut_tableaux_agree_with_single_fits():
    """Past 45 columns a tableau keeps only what the next step needs. x46 is aliased."""
    y, columns = data(47, 60)
    columns["x46"] = mix([columns["x1"], columns["x2"]], [1, 1])
    model = es.Regression(y, columns)
    for search in es.forward(model, max_size=6), es.backward(model, force_in="x46"):
        for step in search.steps[:6]:
            some = list(step.scores)[:4]
            assert all(step.scores[n] == model.score(step.current ^ {n}) for n in some)


def test_a_gram_matrix_with_surds_is_searched_like_its_data():
    y, columns = data(6, 8)
    columns["x0"][0] = "√2"
    model = es.Regression(y, columns, intercept=False)
    gram = [[to_sympy(model.inner(i, j)) for j in range(7)] for i in range(7)]
    summary = es.Regression.from_gram(gram, model.names, intercept=False)
    assert summary.rss(*model.names) == model.rss(*model.names)
    assert answers(es.best_subsets(summary)) == answers(es.best_subsets(model))
