from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import oracle

import exactsubset as es


def backward_gap(y, columns):
    table = oracle.all_rss(y, dict(zip("ABC", columns, strict=True)))
    chosen = oracle.greedy(table, frozenset("ABC"), frozenset())[1]
    return min(map(table.get, chosen)) - min(map(table.get, oracle.best(table, 1)))


def test_the_gap_is_the_largest_in_a_box_small_enough_to_list():
    # The order of the rows, and swapping 0 and 1 in a column, change no RSS.
    columns = [(0, *rest) for rest in product((0, 1), repeat=4)][1:]
    responses = (0, 0, 0, 0, 1), (0, 0, 0, 1, 1)
    most = max(backward_gap(y, x) for y in responses for x in combinations(columns, 3))
    finding = es.find(largest_gap="backward", rows=5, entries=(0, 1), time_limit=120)
    y, *x = finding.sample.columns
    assert Fraction(str(finding.value)) == backward_gap(y, x) == most > 0


def test_any_value_can_be_made_large_where_a_claim_holds():
    options = {"predictors": 1, "rows": 4, "entries": (0, 4), "time_limit": 120}
    totals = (oracle.rss(y, []) for y in combinations_with_replacement(range(5), 4))
    finding = es.find("TSS < 10", maximize="TSS", **options)
    assert Fraction(str(finding.value)) == max(total for total in totals if total < 10)
