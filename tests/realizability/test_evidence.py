"""Arguments, repairs and the values of missing entries."""

from random import Random

import pytest
from realizability.samples import ABC, FIRST, FOUR, NO_TOTAL, SECOND, entries, made_up_table
from realizability.witnesses import assert_witness

import exactsubset as es


def floats(values):
    return [(round(float(low), 4), round(float(high), 4)) for low, high in values.ranges]


def test_forced_values():
    def forced(figures):
        return floats(es.realize(entries(3, figures), exact=True).values("A", "B", "C"))

    assert forced(FIRST) == [(193.5827, 193.5827)]
    assert forced(SECOND) == [(21.7386, 21.7386), (29.7781, 29.7781)]
    assert (20, 20) in forced([100, *NO_TOTAL[1:]])


def test_values_within_rounding():
    values = es.realize(entries(3, ABC[:7])).missing[frozenset("ABC")]
    assert values.sharp
    assert floats(values) == [(70.48, 76.24)]
    assert es.realize(entries(3, [*ABC[:7], "70.47"])).verdict == "impossible"
    assert es.realize(entries(3, [*ABC[:7], "70.50"]))
    (a, b), (c, d) = floats(es.realize(entries(3, SECOND)).values("A", "B", "C"))
    assert a < 21.7386 < b < c < 29.7781 < d == 30.5


def test_values_with_no_upper_end_and_of_r_squared():
    assert floats(es.realize(entries(2, [None, 60, 70, 40])).values()) == [(69.5, float("inf"))]
    table = es.RssTable(entries(2, [None, "0.4", "0.3"]), measure="R2")
    assert floats(es.realize(table).values("A", "B")) == [(0.35, 1)]


def test_an_impossible_table_has_no_values():
    with pytest.raises(es.CannotTell):
        es.realize(entries(4, FOUR)).values("A")


def test_the_argument_names_few_entries_and_what_they_force():
    result = es.realize(entries(4, FOUR), exact=True)
    assert len(result.conflict) == 8
    assert "force RSS(A, B, C) to be 73.56796, but the table has 70" in result.reason
    assert len(es.realize(entries(4, FOUR)).conflict) == 8


@pytest.mark.parametrize(("exact", "distance"), [(False, 2), (True, 2.07)])
def test_the_nearest_table(exact, distance):
    repair = es.realize(entries(4, FOUR), exact=exact).repair
    assert round(float(repair.largest_change), 2) == distance
    assert assert_witness(repair.table, repair.data, exact)
    assert es.forward(repair.table)[2][0].subset == set("AB")
    assert es.best_subsets(repair.table)[2][0].subset == set("BC")


@pytest.mark.parametrize("seed", [6, 11, 24, 73])
def test_a_repair_keeps_the_searches(seed):
    table = made_up_table(Random(seed))
    repair = es.realize(table).repair
    assert assert_witness(repair.table, repair.data)
    for search in es.forward, es.backward, es.best_subsets:
        assert [c[0].subset for c in search(repair.table)] == [c[0].subset for c in search(table)]


def premises(table):
    return "".join(f"given {table.entry(s)} = {x}\n" for s, x in table.scores.items())


def test_a_repair_keeps_the_claims_that_held(tmp_path):
    claims = "gap(forward(2)) = 40\nRSS(ABC) = 70\nRSS() = 200\nforward(3) != best(3)\n"
    path = tmp_path / "four.claims"
    path.write_text(premises(es.RssTable(entries(4, FOUR))) + claims + "RSS(A) = 1\nnot realizable")
    repair = es.realize(path).repair
    assert (repair.kept, repair.lost) == (tuple(claims.splitlines()), ())
    assert es.check_text(premises(repair.table) + claims + "realizable").ok


def test_claims_that_no_possible_table_keeps_are_named(tmp_path):
    path = tmp_path / "rises.claims"
    path.write_text("given RSS() = 9, RSS(A) = 5, RSS(A, B) = 7\nRSS(A, B) > RSS(A)\nRSS() = 9")
    repair = es.realize(path, time_limit=1).repair
    assert (repair.kept, repair.lost) == (("RSS() = 9",), ("RSS(A, B) > RSS(A)",))
    assert assert_witness(repair.table, repair.data)
