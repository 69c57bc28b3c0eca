from fractions import Fraction

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsubset as es

FAMILY = """given t in [-1, 1], no intercept, y = (1, 0, 0), A = (t, 0, sqrt(1 - t^2))
given B = (1/2, √3/2, 0), C = (1/2, -√3/2, 0)
"""


def entry_for(text):
    return es.check_text(text).entries[0]


@pytest.mark.parametrize(
    "text",
    [
        FAMILY + "RSS(A, B) = 3(1 - t^2)/(4 - t^2)",
        FAMILY + "always(forward(2) != best(2)) iff 1/2 < |t| < 1",
        "given t in (-inf, inf)\nsqrt(t^2) = |t|",
        "given 0 < t < 1, t != 1/2\n1/(t * (2t - 1)) != 0",
        "given t in [0, 1]\n√(1 - t) * √(1 + t) = √(1 - t^2)",
    ],
)
def test_a_claim_holds_over_the_whole_range(text):
    assert es.check_text(text).ok


@pytest.mark.parametrize(
    ("text", "holding", "hint"),
    [
        (FAMILY + "gap(forward(2)) > 0", "-1 < t < -1/2 or 1/2 < t < 1", "ambiguous for t = -1/2"),
        (FAMILY + "rank(A, B, C) = 3", "-1 < t < 1", "at t = -1, rank(A, B, C) is 2"),
        (FAMILY + "RSS(A) < t^3", "0.7548777… < t <= 1", "a root of t^3 + t^2 - 1"),
        (FAMILY + "t/t = 1", "-1 <= t < 0 or 0 < t <= 1", "undefined for t = 0"),
        ("given t in (-inf, 5)\nsqrt(t^2) = t", "0 <= t < 5", "wrong for t < 0"),
        (
            "given t > 0, y = (1, 2, 4), x = (2, t^2, 2)\nRSS(x) < RSS()",
            "0 < t < √2 or √2 < t",
            "wrong for t = √2",
        ),
        (
            "given t > 0, y = (1, 2, 4), x = (2, t^5 + t, 2)\nrank(x) = 2",
            "0 < t < 1 or 1 < t",
            "wrong for t = 1",
        ),
    ],
)
def test_a_failure_gives_the_exact_set(text, holding, hint):
    entry = entry_for(text)
    assert (entry.verdict, entry.message) == ("wrong", f"it holds exactly for {holding}")
    assert hint in entry.render()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("given t > 0, y = (1, sqrt(1 - t))", "only for 0 < t <= 1"),
        ("given t > 1, t < 0", "no value of t"),
        ("given t > 1, s > 1", "only one parameter"),
        ("given t > 1, RSS(A) = t", "table"),
    ],
)
def test_a_range_must_make_sense(text, message):
    assert message in es.check_text(text).errors[0].render()


vectors = st.lists(st.sampled_from(["0", "1", "2", "t", "1 - t"]), min_size=3, max_size=3)


@settings(max_examples=25)
@given(vectors, vectors, vectors)
def test_the_set_agrees_with_brute_force_at_each_point(y, a, b):
    premises = ", ".join(f"{k} = ({', '.join(v)})" for k, v in zip("yAB", (y, a, b), strict=True))
    message = entry_for(f"given t in [-2, 2], {premises}\nRSS(A) < RSS(B)").message
    holding = message.partition("exactly for ")[2] or ("1 = 0" if message else "1 = 1")
    for t in (Fraction(k, 2) for k in range(-4, 5)):
        at = [[{"t": t, "1 - t": 1 - t}.get(x, x) for x in v] for v in (y, a, b)]
        expected = oracle.rss(at[0], [at[1]]) < oracle.rss(at[0], [at[2]])
        assert es.check_text(f"given t = {t}\n{holding.replace('…', '')}").ok == expected
