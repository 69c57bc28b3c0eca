"""Best subset against exact enumeration, with each way of searching forced in turn.

EXACTSUBSET_SEEDS=300 runs thousands of cases in place of the usual sample.
"""

import os
from fractions import Fraction
from random import Random

import hard_problems
import pytest
from flint import fmpq
from hard_problems import KINDS, places, problem

import exactsubset as es
from exactsubset.leastsquares import tableau
from exactsubset.selection import Space, best, branching
from exactsubset.selection.best import BestSubsets, contenders
from exactsubset.selection.shortlist import adding, bounds, dropping, planning, running

SEEDS = int(os.environ.get("EXACTSUBSET_SEEDS", "6"))
WAYS = "one by one", "exact", "interpreted", "compiled", "threads", "dropping only", "adding only"


def force(way, monkeypatch):
    """Small problems take the paths of large ones."""
    monkeypatch.setattr(branching, "TEXTBOOK", 99 if way == "exact" else 0)
    monkeypatch.setattr(branching, "NARROW", 1)
    monkeypatch.setattr(best, "FEW", 8 if way == "one by one" else -1)
    monkeypatch.setattr(running, "PATIENCE", float("inf") if way == "interpreted" else 0)
    monkeypatch.setattr(running, "ALONE", 0 if way == "threads" else 250)
    monkeypatch.setattr(running, "FIRST_SLICE", 1 if way == "threads" else 16)
    monkeypatch.setattr(tableau, "_CHAIN", range(99 if way == "dropping only" else 0))
    monkeypatch.setattr(running, "_threads", lambda: 3)
    monkeypatch.setattr(planning, "QUICK_COUNT", 0 if way == "dropping only" else 10**8)
    monkeypatch.setattr(planning, "MAX_DROPPING_COLUMNS", 0 if way == "adding only" else 300)


def options(rng, names):
    if rng.random() < 0.6:
        return {}
    names = rng.sample(names, len(names))
    force_in, force_out = names[: rng.randint(0, 2)], names[2 : rng.randint(2, 3)]
    cap = rng.choice([None, len(force_in) + rng.randint(0, 3)])
    return {"force_in": force_in, "force_out": force_out, "max_size": cap}


def allowed(space, table):
    return [s for s in table if space.forced <= s <= space.allowed and len(s) <= space.max_size]


def check_sizes(search, table):
    subsets = allowed(search.space, table)
    for size in search.sizes:
        expected = places(table, [s for s in subsets if len(s) == size], search.keep)
        ranked = search.ranked(size)
        assert [(c.scores[0], {choice.subset for choice in c}) for c in ranked] == expected
        assert [c.total for c in ranked] == [len(tied) for _, tied in expected]


def check_criterion(space, table, penalty):
    def value(subset):
        rss, rank = table[subset]
        return penalty(rank)[0] * rss + penalty(rank)[1]

    if subsets := [s for s in allowed(space, table) if penalty(table[s][1])]:
        families, least = contenders(space, penalty).families, min(map(value, subsets))
        for subset in subsets:
            holding = [family for family in families if subset in family]
            assert len(holding) == 1 if value(subset) == least else len(holding) <= 1
            for family in holding:
                assert family.score == table[subset][0]
                assert not family.score or table[family.core][1] == table[subset][1]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", KINDS)
def test_every_way_of_searching_agrees_with_enumeration(kind, seed, monkeypatch):
    rng = Random(f"{seed} {kind.__name__}")
    case = problem(kind, seed, rng.randint(5, 8))
    table, model = case.enumerated(), case.regression()
    space, keep = Space.of(model, **options(rng, list(case.terms))), rng.choice([1, 1, 2, 5])
    step = table[frozenset()][0] / rng.choice([3, 20, 1000]) or fmpq(1)
    penalty = rng.choice(
        [
            lambda rank: (fmpq(5, 4) ** rank, fmpq(0)),
            lambda rank: (fmpq(1), step * rank),
            lambda rank: (fmpq(1, model.n - rank), fmpq(0)) if rank < model.n else None,
        ]
    )
    for way in WAYS:
        force(way, monkeypatch)
        search = BestSubsets(space, keep)
        check_sizes(search if rng.random() < 0.25 else search.complete(), table)
        check_criterion(space, table, penalty)


@pytest.mark.parametrize("seed", range(max(1, SEEDS // 10)))
@pytest.mark.parametrize("kind", [hard_problems.ahead_by_a_hair, hard_problems.dependent])
def test_the_search_as_users_get_it(kind, seed):
    case = problem(kind, seed, 12)
    check_sizes(es.best_subsets(case.regression()), case.enumerated())


@pytest.mark.parametrize(
    ("way", "bound"), [("dropping only", "margin"), ("adding only", "adding_error")]
)
@pytest.mark.parametrize("kind", [hard_problems.mirrored, hard_problems.ahead_by_a_hair])
def test_with_no_margin_the_answers_are_wrong(kind, way, bound, monkeypatch):
    def check():
        for case, table in cases:
            check_sizes(es.best_subsets(case.regression()), table)

    cases = [(case, case.enumerated()) for case in (problem(kind, seed, 6) for seed in range(20))]
    force(way, monkeypatch)
    check()
    monkeypatch.setattr(bounds, bound, lambda _: 0.0)
    with pytest.raises(AssertionError):
        check()


@pytest.mark.parametrize("search", [dropping, adding])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_computed_figure_is_within_its_stated_error(search, seed):
    """With no limits, a search records every subset, each with the figure that it computed."""
    from exactsubset.selection.shortlist.board import Board, Layout
    from exactsubset.selection.shortlist.rounding import Rounded

    y, columns = hard_problems.ill_conditioned_ties(Random(seed), 6)
    case = hard_problems.Problem(y, {i: [c] for i, c in zip("abcdef", columns, strict=True)}, False)
    table, rounded = case.enumerated(), Rounded(case.regression().gram, range(6))
    scale = case.regression().rss_scale
    layout = Layout.of([[i] for i in range(6)], False, 6)
    board = Board.of(layout, keep=64)
    if search is adding:
        state = adding.start(rounded.gram, layout, board)
    elif inverse := bounds.invert(rounded.gram[1:, 1:]):
        beta, cost = rounded.coefficients(inverse.scales)
        state = dropping.start(inverse, beta, layout, board)
    else:
        return
    search.search(state, layout, board, 1000)
    lows, paths = board.lows[: board.count[0]].tolist(), board.taken()
    assert len(paths) == 64
    for low, path in zip(lows, paths, strict=True):
        names = frozenset("abcdef"[i] for i in path)
        if search is adding:
            assert low <= rounded.share(table[names][0] / scale)
        else:
            true = cost(table[frozenset("abcdef") - names][0] / scale)
            assert abs(Fraction(low) - Fraction(true)) <= true * inverse.margin / 3 + 2.0**-100
