"""The wrong values here are worked by hand, or in Fraction, with the slip made on purpose."""

import pytest

from exactsubset.claims import check_text

GREEDY = "no intercept, y = (1,0,0), A = (3/5,0,4/5), B = (1/2,√3/2,0), C = (1/2,-√3/2,0)"
TABLE = "RSS()=500, RSS(A)=380, RSS(B)=410, RSS(C)=430, RSS(AB)=320, RSS(AC)=350, RSS(BC)=210"
LINE = "y = (2, 4, 4), x = (1, 2, 3)"
PAIR = "y = (4, 4, 3, 2), x1 = (2, 0, -2, 0), x2 = (0, 0, 2, 0)"
D = "a = (1,2,3,4,5,6,7,8), b = (2,1,4,3,7,5,6,9), c = (1,0,0,1,1,0,2,1), y = (4,2,3,8,9,5,14,11)"


def hints(premises, claim):
    report = check_text(f"given {premises}\n{claim}")
    (entry,) = (entry for entry in report.claims if entry.line == 2)
    assert entry.verdict == "wrong"
    return "\n".join(entry.hints)


@pytest.mark.parametrize(
    ("premises", "claim", "cause"),
    [
        (GREEDY, "RSS(A, B) = 0.5274", "truncated, not rounded"),
        (GREEDY, "RSS(A, B) = 0.528", "rounded twice, first to 0.5275"),
        (GREEDY, "RSS(A, B) = 0.5257", "two digits are swapped: 0.5257 for 0.5275"),
        (TABLE, "RSS(A, B) = 230", "two digits are swapped"),
        (TABLE, "RSS(A, B) = 350", "another subset: RSS(A, C)"),
        (TABLE, "350 = RSS(A, B)", "another subset: RSS(A, C)"),
        (PAIR, "R2(x1, x2) = 0.182", "another subset: R2(x1)"),
        (PAIR, "fitted(x1) = (4, 3, 3, 3)", "another subset: fitted(x1, x2)"),
        (GREEDY, "RSS(A) = 0.36", "the reduction, RSS() - RSS(A), not the RSS"),
        (TABLE, "RSS(A, B) = 60", "the reduction from adding B, not the RSS"),
        (TABLE, "reduction(B given A) = 320", "the RSS that is left"),
        (GREEDY, "reduction(B given A) = 1/4", "the marginal reduction of B, not that given A"),
        (GREEDY, "RSS(A) - RSS(A, B) = 0.25", "the marginal reduction of B, not that given A"),
        (GREEDY, "RSS(A, B) = 0.39", "less the marginal reduction"),
        (PAIR, "slope(x1 given x2) = 1/4", "the marginal coefficient of x1"),
        (LINE, "RSS(x) = 10/7", "the intercept left out"),
        (LINE, "slope(x) = 11/7", "the intercept left out"),
        (f"no intercept, {LINE}", "RSS(x) = 2/3", "with an intercept"),
        (LINE, "MSE(x) = 1/3", "intercept left out of the count"),
        (f"{D}, convention ISLR2", "AIC(a, c) = 17.441", "under R's convention"),
        (D, "Cp(a, c under ISLR2) = 2.047", "under Mallows's convention"),
        (LINE, "(2/3) * 9 = 6.03", "rounding early: (2/3) to 0.67"),
        (LINE, "R2(x) = 0.749", "rounding early"),
        (LINE, "RSS(x) = 0.6667 - 0.0001", "would need more digits"),
        (GREEDY, "RSS(A) - RSS(A, B) = 0.64 - 0.53", "would need more digits"),
        (LINE, "RSS(x) = 0.6700", "rounding early: the coefficients to (1.3, 1.0)"),
        (TABLE, "best(2) = {A, B}", "the choice of forward selection, which misses the best"),
        (GREEDY, "best(2) = {A, C}", "the choice of forward selection"),
        (TABLE, "RSS(best(2)) = 320", "the choice of forward selection"),
        (TABLE, "forward(2) = {B, C}", "the best subset, which forward selection does not reach"),
        (LINE, "slope(x) = -1", "the sign is reversed"),
        (LINE, "RSS() = 3", "write ≈ 3"),
    ],
)
def test_the_cause_is_named(premises, claim, cause):
    assert cause in hints(premises, claim)


@pytest.mark.parametrize(
    ("premises", "claim"),
    [
        (GREEDY, "RSS(A, B) = 0.6123"),
        (TABLE, "RSS(A, B) = 333"),
        (D, "R2(a, b) = 0.71"),
        (LINE, "2/3 = 0.61"),
        (LINE, "RSS(x) < 0.6"),
    ],
)
def test_no_cause_is_invented(premises, claim):
    assert not hints(premises, claim)
