import random

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsubset as es

DATA = "given y = (1, 2, 4), age = (1, 0, 0), B = (0, 1, 0)\n"
TWENTY_ROOTS = ", ".join(f"√{p}" for p in sympy.primerange(72))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (DATA + "RSS(aeg) = 1", 2, "did you mean `age`"),
        (DATA + "RSSS(age) = 1", 2, "did you mean `RSS`"),
        (DATA + "1 = 1 or RSS(C) = 1", 2, "unknown predictor `C`"),
        (DATA + "RSS(age = 1", 2, "expected `)`"),
        (DATA + "RSS(age)", 2, "not a claim"),
        (DATA + "RSS(y) = 0", 2, "is the response"),
        (DATA + "RSS(age + B) = 0", 2, "one predictor or several"),
        (DATA + "RSS(age) = 1,200", 2, "comma stands between digits"),
        (DATA + "RSS(age) ≈ 1/3", 2, "needs a decimal"),
        (DATA + "age * B = 0", 2, "two ways"),
        (DATA + "coef(age) = (1, 2, 3)", 2, "length 2 is compared with a vector of length 3"),
        (DATA + "forward(3) = {B}", 2, "the candidates are age, B"),
        (DATA + "reduction(age, B) = 0", 2, "not a predictor"),
        (DATA + "given C = (1, 2)", 2, "C has 2 entries, but y has 3"),
        (DATA + "given B = (0, 2, 0)", 2, "contradicts the premise B = (0, 1, 0), on line 1"),
        (DATA + "given n = 4", 2, "has 3 rows"),
        (DATA + "given RSS() = 4", 2, "contradicts"),
        (DATA + "given no intercpt", 2, "did you mean `no intercept`"),
        ("given intercept\ngiven no intercept", 2, "contradicts the premise on line 1"),
        ("given RSS(A, B) = 1\ngiven RSS(B, A) = 2", 2, "contradicts"),
        ("given RSS(A) = 1, RSS(B) = 2\ngiven best(1) = {B}", 2, "contradicts"),
        ("given RSS(A) = -1", 1, "not negative"),
        ("given RSS(A) = 5, RSS(AB) = 3", 1, "put commas"),
        ("gvien y = (1, 2)", 1, "did you mean `given`"),
        ("RSS(A) = 1", 1, "no response"),
        ("given y = (1, 1), A = (1, 2)\nR2(A) = 0", 2, "undefined"),
        ("let a = b\nlet b = a", 1, "in terms of itself"),
        ("1/(√2 * √2 - 2) = 1", 1, "division by zero"),
        ("sqrt(1 - √2) = 1", 1, "complex"),
        ("inf > 1", 1, "unknown name"),
        ("1/2√3 = 1", 1, "two ways"),
        ('__import__("os") = 1', 1, "unknown word"),
        ("9^9^9 = 1", 1, "20,000 digits"),
        ("(" * 10_000 + "1" + ")" * 10_000 + " = 1", 1, "nested more than 30"),
        (f"given y = ({TWENTY_ROOTS})", 1, "six square roots"),
        ("√((√2 + √3 + √5 + √7 + √11)^301 + 1) > 0", 1, "too many digits and roots"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_an_error_names_its_line_and_cause(text, line, message):
    report = es.check_text(text)
    assert report.exit_status == 2
    assert report.errors[0].line == line
    assert message in report.errors[0].render()


@pytest.mark.parametrize("claim", ["sum(residuals(best(12))) = 0", "x0 in nth(2, best(12))"])
def test_a_vast_tie_of_large_models_is_refused(claim):
    draw = random.Random(1)
    vectors = {f"x{i}": tuple(draw.randint(-9, 9) for _ in range(40)) for i in range(24)}
    premises = "".join(f"given {name} = {vector}\n" for name, vector in vectors.items())
    (error,) = es.check_text(f"{premises}given y = x0 + x1\n{claim}").errors
    assert "too many tied branches" in error.message


def test_one_run_reports_every_problem():
    text = "1 = 2\n1 = \nexample\ngiven y = (1, 1/0)\nRS() = 1\nRSS() = 1\nexample\n1 = 1"
    assert [(entry.line, entry.verdict) for entry in es.check_text(text).entries] == [
        *((1, "wrong"), (2, "error"), (4, "error")),
        *((5, "error"), (6, "undecided"), (8, "holds")),
    ]


PIECES = [
    *"()()[]{},,+-*/^'=≈<|√:",
    *("RSS(", "coef(", "forward(", "best(", "ties(", "span(", "gap(", "count(", "slope(", "min("),
    *("projection(", "reduction(", "always(", "added(", " given ", " among ", " in ", " or "),
    *(" not ", "\ngiven ", "\nlet z = ", "\n", " age ", " B ", " y ", " z ", "0", "1", "2", "0.5"),
]


@settings(max_examples=1000)
@given(
    st.sampled_from([DATA, "given RSS(age) = 3, RSS(B) = 2\n", ""]),
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
)
def test_any_text_gets_a_report(premises, text):
    report = es.check_text(premises + text)
    assert report.render(explain=True).endswith(report.summary())
