"""What a premise does, and does not, allow a claim to conclude."""

import pytest

import exactsubset as es

SINGLES = "given RSS(A) = 380, RSS(B) = 410, RSS(C) = 420, RSS(A, B) = 320"
FORCED = f"{SINGLES}, force in A\ngiven best(2) = {{A, B}}"
UNLISTED = f"{SINGLES}\ngiven best(2) = {{B, C}}"
TIED_TABLE = "given RSS() = 10, RSS(A) = 5, RSS(B) = 5"
TIED = """given y = (3, 3, 0, 1, -1, 0, 0), u = (1, 0, 0, 0, 0, 0, 0), v = (0, 1, 0, 0, 0, 0, 0)
given max size 1, convention R"""
PERFECT = "given y = (1, 2, 3, 4), A = (1, 2, 3, 4), B = (0, 1, 1, 3), convention R"
# Backward selection reaches {A, B} or {A, C}, above the cap, so {B} and {C} are never rivals.
CAPPED = """given RSS(A, B) = 1, RSS(A, C) = 1, RSS(B, C) = 2, RSS(A) = 9, RSS(C) = 5
given max size 1, illustrative"""


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        (FORCED, "RSS(A, C) >= 320", "holds"),
        (FORCED, "RSS(B, C) >= 320", "undecided"),
        (FORCED, "best(2 among {A, B}, {B, C}) = {A, B}", "undecided"),
        (UNLISTED, "RSS(best(2)) <= 320", "holds"),
        (UNLISTED, "RSS(best(2)) <= 319", "undecided"),
        (CAPPED, "if backward(1) = {B} then RSS(B) <= 5", "undecided"),
        (TIED_TABLE, "sometimes(forward(1) = {A} or RSS(A, B) = 3)", "holds"),
        (TIED_TABLE, "always(forward(1) = {A} and RSS(A, B) = 3)", "wrong"),
        (TIED_TABLE, "sometimes(RSS(A, B) = 3)", "undecided"),
        (TIED, "forward(by AIC) = best(by AIC)", "holds"),
        (TIED, "best(by AIC) = stepwise(by AIC)", "holds"),
        (TIED, "RSS(forward(by AIC)) = RSS(stepwise(forward by AIC))", "holds"),
        (TIED, "RSS(stepwise(backward by AIC)) = RSS(backward(by AIC))", "holds"),
        (TIED, "step(1 by AIC) = best(1)", "holds"),
        (TIED, "stepwise(by AIC) = best(0)", "wrong"),
        (TIED, "best(by AIC) = {u}", "ambiguous"),
        (TIED, "forward(by AIC) = backward(by AIC)", "ambiguous"),
        (PERFECT, "forward(1) = best(by AIC) and forward(2) = best(by AIC)", "holds"),
        ("given y = (1, 2, 4), A = (1, 2, 3)\ngiven r = residuals(A)", "r ⊥ A", "holds"),
    ],
)
def test_verdict(premises, claim, verdict):
    report = es.check_text(f"{premises}\n{claim}")
    assert not report.errors
    assert report.claims[-1].verdict == verdict


@pytest.mark.parametrize(
    ("premises", "message"),
    [
        (
            "given RSS(C) = 300, RSS(A) = 400, RSS(A, B) = 320\ngiven best(2) = {A, B}",
            "contradicts",
        ),
        ("given RSS(A, B) = 3, RSS(B, C, D) = 4\ngiven best(2) = {B, C}", "contradicts"),
        ("given y = (1, 2, 4), A = (1, 2, 3)\ngiven g = RSS(A)\ngiven no intercept", "value of g"),
    ],
)
def test_premises_that_disagree(premises, message):
    (error,) = es.check_text(f"{premises}\n1 = 1").errors
    assert error.line == 2
    assert message in error.message
