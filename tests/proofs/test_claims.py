"""Claims that nobody prepared the prover for, each with the verdict that it must get."""

from fractions import Fraction
from pathlib import Path

import oracle
import pytest

import exactsubset as es
from exactsubset.claims import Scope, judge, parse_claim
from exactsubset.proofs.refutation import Refuter

LINES = (Path(__file__).parent / "claims.txt").read_text(encoding="utf-8").splitlines()[1:]
CASES = [tuple(part.strip() for part in line.split("|", 2)) for line in LINES]


def prove(count, claim, **options):
    return es.prove(claim, predictors=int(count) if count.isdigit() else count or None, **options)


@pytest.mark.parametrize(("verdict", "count", "claim"), CASES, ids=[case[2] for case in CASES])
def test_verdict(verdict, count, claim):
    result = prove(count, claim, time_limit=0.3 if verdict == "unknown" else 60)
    assert result.verdict == verdict, result
    assert bool(result) == (verdict == "proved")
    if verdict == "refuted" and "(k)" not in claim:
        judgement = judge(parse_claim(claim), Scope.of(result.data, exact=True))
        assert judgement.verdict in ("wrong", "ambiguous")
        assert [Fraction(x) for column in result.as_json()["data"].values() for x in column]


@pytest.mark.parametrize(
    "claim",
    [
        "RSS(A) > 0 and sqrt(1/RSS(A)) > 0 or TSS = 0",  # a root that is never reached
        "TSS > 0 and R2(A) >= 0",
        "F(A) + 1 > F(A)",  # false only at ∞
        "t(A) > -1000000",
        "slope(A) = 0",
        "if A = ones then slope(A) = 0",  # false only for some of the solutions
        "rank(A, B) = 3",
        "if RSS(A) <= RSS(B) then forward(1) = {A}",  # false only under a tie
        "forward(k) = best(k)",
        "if k = 1 then p > 1 or RSS(best(k)) < 0",  # false only with one predictor
        "n >= 2",
    ],
)
def test_reasoning_alone_proves_nothing_that_fails_only_at_an_edge(claim, monkeypatch):
    monkeypatch.setattr(Refuter, "sample", lambda self, *_: setattr(self, "defined", True))
    assert not es.prove(claim, time_limit=2)


def test_a_refutation_is_small_and_stands_up_to_brute_force():
    data = es.prove("RSS(A) - RSS(A, B) <= RSS() - RSS(B)").as_json()["data"]
    y, a, b = ([Fraction(x) for x in data[name]] for name in "yAB")
    assert oracle.rss(y, [a]) - oracle.rss(y, [a, b]) > oracle.rss(y, []) - oracle.rss(y, [b])
    assert len(y) == 3
    assert max(map(abs, y + a + b)) == 1


def test_data_on_which_a_claim_is_plainly_wrong_beats_a_tie():
    result = es.prove("best(1) ⊆ best(2)", predictors=3)
    assert judge(parse_claim(result.statement), Scope.of(result.data)).verdict == "wrong"


def test_the_same_seed_gives_the_same_data():
    first, second = (es.prove("forward(2) = best(2)", predictors=3, seed=5) for _ in "12")
    assert first.witness == second.witness


def test_a_result_names_its_method_and_its_conditions():
    identity, inequality = es.prove("fitted(A) ⊥ residuals(A)"), es.prove("R2(A) <= R2(A, B)")
    assert (identity.method, identity.conditions) == ("kernel", ())
    assert (inequality.method, inequality.conditions) == ("z3", ("TSS is not 0",))
    assert "z3" in inequality.render()


def test_the_intercept_matters():
    assert es.prove("sum(residuals(A)) = 0")
    result = es.prove("sum(residuals(A)) = 0", intercept=False)
    assert result.verdict == "refuted"
    assert not result.data.intercept


@pytest.mark.parametrize(
    "claim",
    [
        "PRESS(A) >= RSS(A)",
        "RSS(A) <= 9^9^9",
        "((((RSS(A) + RSS(B))^12)^12)^12)^12 >= 0",
        "(RSS(A) + RSS(B) + RSS(C) + RSS(D) + RSS(E))^12 * (RSS(A, B) + RSS(C))^12 >= 0",
        f"sum({'centred(' * 25}y{')' * 25}) = 0",
    ],
)
def test_what_is_beyond_the_prover_is_unknown(claim):
    assert es.prove(claim, time_limit=0.2).verdict == "unknown"


@pytest.mark.parametrize(
    ("claim", "options", "message"),
    [
        ("RSS(A) <=", {}, "expected a number"),
        ("RSS(A)", {}, "not a claim"),
        ("if RSS(A) < 0 then RS(A) = 1", {}, "did you mean `RSS`"),
        ("if RSS(A) < 0 then RSS(A) = A", {}, "is compared with"),
        ("RSS(A, B) <= RSS(C)", {"predictors": 2}, "more than 2"),
        ("RSS(A) <= RSS(Z)", {"predictors": ["A"]}, "unknown predictor"),
        ("RSS(best(4)) >= 0", {"predictors": 3}, "sizes 0 to 3"),
        ("RSS(A) >= 0", {"predictors": 1000}, "at most"),
        ("RSS(A) >= 0", {"predictors": -1}, "a count"),
        ("RSS(A) >= 0", {"time_limit": 0}, "positive"),
        (None, {}, "is text"),
    ],
)
def test_bad_input(claim, options, message):
    with pytest.raises(es.InputError, match=message):
        es.prove(claim, **options)
