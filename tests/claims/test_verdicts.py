import oracle
import pytest
from cases import problems
from hypothesis import given
from hypothesis import strategies as st

import exactsubset as es

PAIR = """given no intercept, y = (1, 0, 0), A = (3/5, 0, 4/5)
given B = (1/2, sqrt(3)/2, 0), C = (1/2, -sqrt(3)/2, 0)"""
TIE = "given y = (3, 3, 0, 1, -1), u = (1, 0, 0, 0, 0), v = (0, 1, 0, 0, 0), w = (0, 0, 0, 1, 0)"
ALIASED = "given x = (1, 2, 3, 5), x2 = x + 1, y = (1, 3, 2, 5)"
PARTIAL = "given RSS() = 500, RSS(A) = 380, RSS(B) = 410, RSS(C) = 430, RSS(A, B) = 320"
STATED = """given RSS(x4) = 880.85, RSS(x1, x2) = 58.01, RSS(x1, x2, x3, x4) = 47.86
given best(1) = {x4}, best(2) = {x1, x2}"""
ODD_NAMES = """given y = (1, 2, 4, 8), E = (1, 0, 0, 0), I = (0, 1, 0, 0), N = (0, 0, 1, 0)
given S = (1, 1, 0, 0), beta = (1, 2, 3, 4), größe = (1, 2, 4, 8), `in` = (0, 0, 0, 1)"""

CASES = {
    "": {
        "holds": [
            *("2/3 = 0.67", "0.67 = 2/3", "2/3 ≈ 1", "1/8 = 0.12", "1/8 = 0.13", "-2/3 = -0.67"),
            *("1200.4 ≈ 1200", "1249 ~ 1.2e3", "2/3 != 0.66", "2/3 = 66.7%", "0.5275 ≈ 0.53"),
            *("0.33 ≈ 1/3", "(0.33, 1/2) = (1/3, 0.5)", "0 < 2/3 = 0.67 < 1", "√2 ≤ 1.4143"),
            *(
                "2/3 = 0.7 = 0.67",
                "ln(2) = 0.693",
                "pi > 3",
                "3 − 1 = 2, 2² = 4",
                "1 < 2 iff 2 < 3",
            ),
            *("if 1 = 2 then 1/0 = 1", "1 = 1 or ln(2) + pi = pi + ln(2)", "|(3, 4)| = 5"),
        ],
        "wrong": [
            *("2/3 = 0.66", "2/3 = 0.670", "1201 ≈ 1200", "1200.4 = 1200", "2/3 >= 0.67"),
            *("2/3 = 0.67 + 0", "2/3 != 0.67", "0.649 = 0.65 = 0.7", "2/3 ≈ 0.67 = 67/100"),
            *("√2 = √2 + 1e-40", "(1/3, 2/3) = (0.33, 0.66)", "1 < 2 iff 3 < 2", "1400 = 1e3"),
        ],
        "undecided": ["exp(ln(2)) = 2"],
    },
    PAIR: {
        "holds": [
            *("rss(AB) = SSE({A, B}) = 48/91", "R²(A) = R^2(A) = R2(A) = 0.36", "rank(ABC) = 3"),
            *("forward(2) = {A, B} or forward(2) = {A, C}", "RSS(forward(2)) = 48/91"),
            *("A in forward(2)", "best(2) = BC", "count(ties(backward(1))) = 2", "dropped(1) = A"),
            *("projection(A, B) * y = fitted(A, B)", "transpose(projection(A)) = projection(A)"),
            *("sometimes(forward(2) = {A, B})", "not always(forward(2) = {A, B})"),
        ],
        "wrong": ["forward(2) = best(2)", "forward(2) = {B, C}", "ties(forward(2)) = {{A, B}}"],
        "ambiguous": ["forward(2) = {A, B}", "added(2) = C", "B in forward(2)"],
    },
    TIE: {
        "holds": [
            "forward(1) = best(1)",
            "best(1) = forward(1)",
            "forward(1) ⊆ forward(2)",
            "let S = forward(1)\nS = forward(1)",
            "added(1) != added(2)",
        ],
        "ambiguous": ["best(1) = {u}", "best(1) != {u}", "forward(1) = backward(1)"],
    },
    ALIASED: {
        "holds": [
            "rank(x, x2) = 2",
            "fitted(x, x2) = fitted(x)",
            "slope(x given x2) + slope(x2 given x) = 31/35",
            "coef(x, x2)[2] = coef(x2, x)[3]",
            "unexplained(x2 given x) = 0 and reduction(x2 given x) = 0",
        ],
        "ambiguous": ["coef(x, x2) = (11/35, 31/35, 0)", "slope(x given x2) > 0"],
        "wrong": ["coef(x, x2) = (12/35, 31/35, 0)"],
    },
    PARTIAL: {
        "holds": [
            *("RSS(A, B, C) <= RSS(A, C) <= 380", "RSS(best(2)) <= 320", "A in forward(2)"),
            *("RSS(A, C) > 100 or RSS(A, C) <= 100", "R2(A, C) >= 0.24", "forward(3) = ABC"),
        ],
        "wrong": ["RSS(A, C) = 400", "forward(2) = {B, C}", "RSS(A, B, C) < 0"],
        "undecided": [
            *("RSS(A, C) = 100", "forward(2) = {A, B}", "best(2) = {A, B}", "RSS(A, C) < 380"),
            *("forward(2) = best(2)", "coef(A)[1] = 1", "n = 10", "RSS(A, C) * RSS(B, C) = 1"),
        ],
    },
    STATED: {"holds": ["forward(2) != best(2)", "RSS(x1, x3) >= 58.01", "x4 in forward(3)"]},
    ODD_NAMES: {"holds": ["best(1) = {größe}", "RSS(E, I, N) = 0", "RSS(S, beta, `in`) < 1"]},
}


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        pytest.param(premises, claim, verdict, id=claim)
        for premises, by_verdict in CASES.items()
        for verdict, claims in by_verdict.items()
        for claim in claims
    ],
)
def test_verdict(premises, claim, verdict):
    report = es.check_text(f"{premises}\n{claim}")
    assert not report.errors
    assert [entry.verdict for entry in report.claims] == [verdict]
    assert report.render(explain=True).count(f": {verdict}") == 1


@given(problems(most_predictors=4), st.data())
def test_a_line_is_judged_along_every_path(problem, data):
    table, names = oracle.all_rss(**problem), frozenset(problem["predictors"])
    paths = oracle.paths(table, frozenset(), names)
    sizes = data.draw(st.lists(st.integers(0, len(names)), min_size=2, max_size=2))
    said = [(k, data.draw(st.sampled_from(paths))[k]) for k in sizes]
    joint = data.draw(st.sampled_from(["and", "or"]))
    truths = {(all if joint == "and" else any)(p[k] == s for k, s in said) for p in paths}
    expected = "ambiguous" if len(truths) == 2 else "holds" if True in truths else "wrong"

    def vector(values):
        return f"({', '.join(map(str, values * 2))})"

    vectors = {"y": problem["y"], **problem["predictors"]}
    premises = [f"{name} = {vector(values)}" for name, values in vectors.items()]
    premises += ["no intercept"] * (not problem["intercept"])
    premises += [f"weights {vector(problem['weights'])}"] if problem["weights"] else []
    claim = f" {joint} ".join(f"forward({k}) = {{{', '.join(sorted(s))}}}" for k, s in said)
    (entry,) = es.check_text(f"given {', '.join(premises)}\n{claim}").entries
    assert entry.verdict == expected


def test_a_failure_shows_the_place_and_the_true_value():
    (entry,) = es.check_text(f"{PAIR}\nRSS(A, B) = 0.5274", "note.claims").entries
    assert entry.render().splitlines()[:3] == [
        "note.claims:3:13: wrong: RSS(A, B) is 48/91 ≈ 0.5274725, which rounds to 0.5275",
        " 3 | RSS(A, B) = 0.5274",
        "   |             ^^^^^^",
    ]
    assert "truncated, not rounded" in entry.render()


def test_a_rising_table_fails_even_if_illustrative():
    report = es.check_text("given illustrative, RSS() = 5\ngiven RSS(A, B) = 6\nRSS() = 5")
    assert [(e.line, e.verdict) for e in report.claims] == [(2, "wrong"), (3, "holds")]


def test_the_working_is_shown_on_request():
    report = es.check_text("given y = (2, 4, 4), x = (-1, 0, 1)\nRSS(x) = 2/3")
    assert "(-1/3, 2/3, -1/3)" in report.render(explain=True)
    assert "residuals" not in report.render()
