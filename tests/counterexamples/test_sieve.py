"""The sieve only proposes, but one that disagreed with the exact verdict would hide data."""

import numpy as np
import pytest

from exactsubset.claims import Scope, Verdict, judge, parse_claim
from exactsubset.counterexamples import Data
from exactsubset.counterexamples.sieve.estimates import Estimates


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    "claim",
    [
        "RSS(A) < RSS(BC) <= TSS - 1",
        "gap(forward(2)) = 0",
        "backward(1) != best(1) or forward(2) = {A, B}",
        "not R2(forward(1), C) >= 3/4",
        "adjR2(A, B) > adjR2(A)",
        "reduction(B given A) > reduction(B)",
        "slope(B given A, C)^2 < -slope(A)/n",
        "R2(A, B, C) ≈ 0.8",
    ],
)
def test_estimates_agree_with_verdicts_on_data_in_general_position(claim, intercept):
    batch, node = np.random.default_rng(1).integers(-9, 9, (4, 5, 80)), parse_claim(claim)
    guesses = Estimates(batch, tuple("ABC"), intercept).plausible(node)
    each = (tuple(map(tuple, columns)) for columns in batch.transpose(2, 0, 1).tolist())
    models = (Data(tuple("ABC"), columns, intercept).model for columns in each)
    truths = [judge(node, Scope.of(model, exact=True)).verdict == Verdict.HOLDS for model in models]
    assert guesses.tolist() == truths
    assert set(truths) == {True, False}


def test_rank_and_ties_agree_on_degenerate_data():
    batch = np.random.default_rng(1).integers(0, 3, (4, 4, 200))
    estimates = Estimates(batch, tuple("ABC"), intercept=True)
    each = [Data(tuple("ABC"), tuple(map(tuple, c))) for c in batch.transpose(2, 0, 1).tolist()]
    assert estimates.full_rank.tolist() == [data.full_rank for data in each]
    assert estimates.untied().tolist() == [not data.tied for data in each]
