import random
from itertools import combinations
from math import comb

import oracle
import pytest
from cases import D_PREDICTORS, D_RESPONSE, problems
from hypothesis import given, settings

import exactsubset as es
from exactsubset.selection import greedy


def subsets(choices):
    listed = [choice.subset for choice in choices]
    assert len(listed) == len(set(listed)) == len(choices)
    assert listed == [choices[i].subset for i in range(len(choices))]
    return set(listed)


def assert_searches_agree(source, table):
    everything = max(table, key=len)
    forward = oracle.greedy(table, frozenset(), everything)
    backward = oracle.greedy(table, everything, frozenset())
    best = {size: oracle.best(table, size) for size in forward}
    for search, expected in (es.forward, forward), (es.backward, backward), (es.best_subsets, best):
        result = search(source)
        assert {size: subsets(result[size]) for size in expected} == expected
        assert all(c.rss == table[c.subset] for choices in result for c in choices)


@given(problems())
def test_searches_on_data_and_on_its_table_agree_with_brute_force(problem):
    table = oracle.all_rss(**problem)
    assert_searches_agree(es.Regression(**problem), table)
    assert_searches_agree(es.RssTable(table), table)


@settings(max_examples=150)
@given(problems(most_predictors=6))
def test_compact_ties_are_the_same_ties(problem):
    table, everything = oracle.all_rss(**problem), frozenset(problem["predictors"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(greedy, "_LISTED_PLATEAU", 1)
        model = es.Regression(**problem)
        assert_searches_agree(model, table)
        for search, ends in (
            (es.forward, (frozenset(), everything)),
            (es.backward, (everything, frozenset())),
        ):
            result = search(model)
            together = {
                frozenset(p) for path in oracle.paths(table, *ends) for p in combinations(path, 2)
            }
            reached = [choice.subset for choices in result for choice in choices]
            for a, b in combinations(reached[::3], 2):
                assert result.on_one_path(a, b) == ({a, b} in together)


@pytest.mark.parametrize("search", [es.forward, es.backward, es.best_subsets])
def test_a_difference_of_1e_40_among_surds_breaks_a_tie(search):
    def chosen(nudge):
        predictors = {"A": ["√2", 1, 0], "B": [f"√2 + {nudge}", 0, 1]}
        return subsets(search(es.Regression(["√3", 0, 0], predictors, intercept=False))[1])

    assert chosen("0") == {frozenset("A"), frozenset("B")}
    assert chosen("1e-40") == {frozenset("B")}
    assert chosen("-1e-40") == {frozenset("A")}


@pytest.mark.parametrize("search", [es.forward, es.backward, es.best_subsets])
def test_a_vast_tie_is_counted_and_not_listed(search):
    draw = random.Random(1)
    predictors = {f"x{i}": [draw.randint(-9, 9) for _ in range(50)] for i in range(30)}
    y = [a + b for a, b in zip(predictors["x3"], predictors["x7"], strict=True)]
    choices = search(es.Regression(y, predictors))[15]
    assert len(choices) == comb(28, 13)
    assert choices[-1].subset >= {"x3", "x7"} and choices[-1].rss == 0
    assert "any subset that contains {x3, x7} (37,442,160 in all)" in repr(choices)


@pytest.mark.parametrize("search", [es.forward, es.backward])
def test_too_many_branches_are_refused(search):
    axes = {f"x{i}": [int(i == j) for j in range(30)] for i in range(30)}
    with pytest.raises(es.Refused, match="tied branches"):
        search(es.Regression([1] * 30, axes, intercept=False))


def test_a_doubled_column_ties_wherever_it_is_chosen():
    doubled = {**D_PREDICTORS, "a2": [2 * x for x in D_PREDICTORS["a"]]}
    best = es.best_subsets(es.Regression(D_RESPONSE, doubled))
    assert subsets(best[1]) == {frozenset("c")}
    assert subsets(best[2]) == {frozenset("ac"), frozenset(["a2", "c"])}
    assert round(float(best[4][0].rss), 9) == 1.507047619


def test_steps_record_their_candidates():
    table = es.RssTable({("M",): 64, ("M", "X"): 48, ("M", "Z"): 55}, current=["M"])
    step = es.forward(table).steps[0]
    assert (step.candidates, step.reductions) == ({"X": 48, "Z": 55}, {"X": 16, "Z": 9})
    assert step.chosen == ("X",)


def test_a_comparison_gives_the_gaps():
    values = {"": 500, "A": 380, "B": 410, "C": 430, "AB": 320, "AC": 350, "BC": 210}
    comparison = es.compare(es.RssTable({tuple(key): rss for key, rss in values.items()}))
    assert (comparison[2].forward_gaps, comparison[1].backward_gaps) == ((110,), (30,))
    assert comparison[3].best[0].rss is None


def test_a_missing_entry_is_named():
    table = es.RssTable({("A",): 80, ("B",): 90, ("C",): 95, ("A", "B"): 70})
    assert subsets(es.forward(table)[1]) == {frozenset("A")}
    with pytest.raises(es.CannotTell, match=r"RSS\(A, C\)"):
        es.forward(table)[2]


def test_a_rise_across_two_sizes_names_both_entries():
    (violation,) = es.RssTable({("A",): 10, ("A", "B", "C"): 11}).violations()
    assert (violation.smaller, violation.larger) == ({"A"}, {"A", "B", "C"})
    assert "RSS(A, B, C) = 11 is greater than RSS(A) = 10" in violation.message


def test_a_fit_is_asked_of_the_searches_that_a_partial_table_settles():
    values = {"": 500, "A": 380, "B": 410, "C": 430, "AB": 320, "AC": 350}
    table = es.RssTable({tuple(key): rss for key, rss in values.items()})
    assert es.select(table, fit=2).fitted == (frozenset("AB"),)
