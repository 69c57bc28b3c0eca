"""Each formula is read rightly, or listed. The values are worked by hand from DATA."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactsubset.documents.checking import check_document, examples_in
from exactsubset.documents.formats import read_document

DATA = "<!-- claims given y = (4, 4, 3, 2), x1 = (2, 0, -2, 0), x2 = (0, 0, 2, 0) -->\n\n"

#: In each, the result follows the last sign.
TRUE = r"""
\mathrm{RSS}(x_1) = \frac94
\operatorname{RSS}(\{x_1, x_2\}) = 2
\text{SSE}\left(X_1 + X_2\right) = 2
RSS_{x_1x_2} = 2
\mathrm{RSS}_{x_1} \approx 2.25
\mathrm{RSS}_{\{x_1\}} = 2.25
\mathrm{RSS}_{12} = 2
\mathrm{RSS}_0 = 2.75
\mathrm{RSS}(\emptyset) = 11/4
\mathrm{RSS}_{\text{full}} = 2
\mathrm{RSS}(\{x_1\} \cup \{x_2\}) = 2
SS_{\text{res}} = 2
\mathrm{TSS} = 2.75
\mathrm{RSS}(x_1, \dots, x_2) = 2
\mathrm{TSS} \overset{(1)}{=} \frac{11}{4} = 2.75
\mathrm{se}(\hat\beta_1) = 0.866
\log_{10} 2 = 0.301
1/3 = 0.333\ldots
2/3 = 0.66...
\mathrm{RSS}(x_1) - \mathrm{RSS}(x_1, x_2) = 0.25
R^2(x_1, x_2) = 0.273
R^{2}_{x_1} = 18.2\%
R_{x_1}^2 = 0.182
R² = 0.273
\bar R^2(x_1) = -0.227
R^2_{\mathrm{adj}}(x_1) = -0.227
\mathrm{MSE}(x_1) = 1.125
\bar y = 13/4
\overline{y} = 3.25
ȳ = 3.25
\bar{x}_2 = 0.5
\bar{x_2} = 0.5
\hat\beta_0 = 3
\hat{\beta}_{1} = \tfrac12
\widehat{\beta_2} = 0.5
β̂₂ = 0.5
\hat\beta_{x_2} = 0.5
\hat{\boldsymbol\beta} = (3, 0.5, 0.5)^\top
\hat y = (4, 3, 3, 3)
\hat y_1 = 4
\hat y = 3.25 + 0.25x_1
\hat y = 3.33 - 0.17\,x_2
y_3 = 3
x_1'y = 2
x_1^\mathsf{T}y = 2
\mathbf{x}_1^{\top}\mathbf{y} = 2
x_1^{\prime}y/(x_1'x_1) = 1/4
\frac{(x_1^T y)^2}{x_1^Tx_1} = 1/2
\langle x_1, y\rangle = 2
x_1\cdot y = 2
\|x_1\|^2 = 8
\lVert y - \bar y\rVert_2^2 = 2.75
\|y - \hat y\|^2 = 2
\sum_{i=1}^n (y_i - \bar y)^2 = 2.75
\sum_i x_{1i}y_i = 2
\sum x_{i1}^2 / \sum x_{i2}^2 = 2
\frac1n\sum_{i=1}^{4} y_i = 3.25
S_{yy} = 2.75
n = 4
y = \begin{pmatrix}4\\4\\3\\2\end{pmatrix}
(1,0,0)\times(0,1,0) = (0,0,1)
\frac{\sqrt3}{2} \approx 0.866
\sqrt[3]{27} + 2\sqrt{4} = 7
-2^2 = -4
2^{-1}\cdot 6 = 3
3(1 + 2)(2) = 18
|{-3}| + 1 = 4
1{,}200 + 34 = 1{,}234
1\,200 + 34 = 1234
1,200.50 - 0.25 = 1,200.25
\frac{1,200}{3} = 400
\$1{,}200 - \$200 = \$1{,}000
320 - 210 = 110\text{ units}
3.2\,\mathrm{kg} \times 2 = 6.4
1.6 \times 2 = 3.2\,\mathrm{kg}^2
1/3 = 33.3\text{ percent}
1/300 = 3.3\times10^{-3}
\boxed{1 + 1 = 2}
1 + 1 = \mathbf{2}
\ln 2 \approx 0.693
e^{0.5} \approx 1.649
\binom{4}{2} = 6
\underbrace{2 \cdot 3}_{\text{a}} + 1 = 7
3\,kg + 2\,kg = 5\,kg
2 \times 3 = 6\,\mathrm{m^2}
4\,€ + 1\,€ = 5\,€
\hat y_i = 3.25 + 0.25x_{i1}
y^\top = (4, 4, 3, 2)
(I - P_{x_1})y = (1/4, 3/4, 1/4, -5/4)
F(x_2 \mid x_1) = 0.125
\operatorname{reduction}(x_2 | x_1) = 0.25
\begin{bmatrix}1 & 2\\ 3 & 4\end{bmatrix}\begin{bmatrix}1\\ 1\end{bmatrix} = (3, 7)
\min\{3, 4\} = 3
""".strip().split("\n")

#: Each is true as its author meant it, or says nothing, but a careless reading makes it false.
LISTED = r"""
=8
380
1\frac12 = 1.5
1/2x_1 = (1, 0, -1, 0)
6 \div 2(1 + 2) = 1
2^10 = 1024
1/3 = 0.\overline{3}
1/2 = 0,5
1/2 = 0{,}5
i = 1, 2, 3
(1,200 + 300, 4) = (1500, 4)
7 = 2 \pmod 5
3 + 4 \equiv 2
\sqrt4 = \pm 2
1 + 1 = 2 \to 3 = 3.0 + \xi
1200000 = 1.2\text{ million}
1\,\text{km} = 1000\,\text{m}
\log 100 = 2
0.5 \times 100 = 50\%
x_1 = 0
x_1 = 2
y = 3 + 0.5x_1 + 0.5x_2
\beta_1 = 0
H_0: \bar y = 3
\hat\beta_1 = 1/4
\mathrm{RSS} = 9/4
\mathrm{RSS}_1 = 2.75
\mathrm{RSS}_{\text{old}} = 2.25
\mathrm{RSS}(x_2 \mid x_1) = 0.25
\mathrm{SSR} = 0.75
\Delta\mathrm{RSS}(x_1) = 0.5
\mathrm{RSS}(x_1) = 3\ \mathrm{RSS}(x_2) = 4
s^2 = 0.917
r = 0.43
x_1x_1' = 8
\sum_{i=1}^{2} y_i = 8
\bar y = 3 \text{ if } y_1 = 3
\bar y = 3 \Rightarrow \mathrm{TSS} = 3
\mathrm{RSS}(x_1) \approx 9/4 + 0.001
\unknown{3} = 4
\hat y = 0.17x_1
2{1 + 2} = 4
5 - \underbrace{1 + 2}_{a} = 6
1/2 = 0,5, \quad 8/3 = 2,667
\frac{1}{0} = 3
""".strip().split("\n")


def verdicts(text):
    return [str(found.entry.verdict) for found in check_document(read_document(text, "a.md"))]


@pytest.mark.parametrize("formula", TRUE)
def test_a_true_formula_holds_and_a_changed_one_is_wrong(formula):
    assert verdicts(f"{DATA}Here ${formula}$.") == ["holds"]
    result = list(re.finditer(r"=|\\approx", formula))[-1].end()
    changed = formula[:result] + re.sub(r"\d", "7", formula[result:], count=1)
    changed = changed.replace("7", "8") if changed == formula else changed
    assert verdicts(f"{DATA}Here ${changed}$.") == ["wrong"]


@pytest.mark.parametrize("formula", LISTED)
def test_what_may_be_misread_is_listed(formula):
    assert set(verdicts(f"{DATA}Here ${formula}$.")) - {"holds"} == {"not checked"}


@pytest.mark.parametrize(
    "formula", ["x_i^2", r"R^2 = 1 - \mathrm{RSS}/\mathrm{TSS}", r"y = X\beta + \epsilon", "n - 1"]
)
def test_a_general_formula_is_no_claim(formula):
    assert verdicts(f"{DATA}Here ${formula}$.") == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (r"If $\bar y = 0$, then $\mathrm{TSS} = 45$.", ["not checked"] * 2),
        (r"It vanishes exactly when $x_1'y = 0$.", ["not checked"]),
        (r"We test whether $\hat\beta_1 = 0$. Here $\bar y = 3$.", ["not checked", "wrong"]),
        (r"With no intercept, $\mathrm{TSS} = 45$ would hold.", ["not checked"]),
        (r"For $k = 1$, $\mathrm{RSS}(x_1) = 2$.", ["not checked", "wrong"]),
        (r"For $n = 100$, $n - 3 = 97$.", ["not checked"] * 2),
        (r"When $x_1$ enters, $\mathrm{RSS}(x_1) = 2$.", ["wrong"]),
        (r"If we add it, the fall is $2.75 - 2.25 = 0.6$.", ["wrong"]),
        (r"Suppose $y = (4, 4, 3, 2)$.", ["holds"]),
        (r"So $R^2(x_1) = 2/11$, approximately $0.181$.", ["holds", "wrong"]),
        (r"So $R^2(x_1) = 2/11$, about $0.5$ less than hoped.", ["holds", "not checked"]),
        (r"The RSS values are $x_1:2.25$ and $x_2:2.5$.", ["holds", "wrong"]),
        (r"The RSS reductions are $x_1:0.5$ and $x_2:0.08$.", ["not checked"] * 2),
        (r"Here $\hat\beta_1 = 1/4$ and $\hat\beta_2 = 1/2$.", ["wrong", "holds"]),
        (r"The residuals have $\|r\|^2 = 2$ and $e'e = 5$.", ["holds", "wrong"]),
        (r"So $\bar y = 13/4$, not $\bar y = 4$.", ["holds", "not checked"]),
        (r"A perfect fit has $R^2 = 1$. This one has $R^2 = 1$.", ["not checked", "wrong"]),
        (r"Centre the data so that $\bar y = 0$.", ["not checked"]),
        (r"Under the null, $\hat\beta_2 = 0$.", ["not checked"]),
        (r"After deleting the last row, $\bar y = 11/3$.", ["not checked"]),
        (r"Without an intercept, $\mathrm{TSS} = 45$.", ["not checked"]),
        (r"The prediction is $\hat y = 3 + 0.5(2) = 4.5$.", ["wrong", "not checked"]),
        (r"$$\bar y &= 13/4 && \text{(by definition)} \\ &= 3.5$$", ["holds", "wrong"]),
        (r"Here $\mathrm{RSS}_{\text{old}} = 2 + 1/4 = 2.35$.", ["wrong", "not checked"]),
        (r"Here $\mathrm{RSS}(x_1) = \mathrm{TSS} - b^2 q = 2.35$.", ["wrong", "not checked"]),
        (r"Here $\bar y = 3.25, \quad n = 5 \text{ and } y_1 = 4$.", ["holds", "wrong", "holds"]),
        (r"Here $\mathrm{RSS}(x_1) < \mathrm{RSS}(x_1, x_2)$.", ["wrong"]),
    ],
)
def test_the_sentence_around_a_formula(sentence, expected):
    assert verdicts(DATA + sentence) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$1 + 1 = 3$ <!-- claims wrong --> and $1 + 1 = 3$", ["holds", "wrong"]),
        ("$1 + 1 = 2$\n<!-- claims wrong -->\n$$1 + 1 = 2$$", ["holds", "wrong"]),
        ("$k = 3$<!-- claims skip -->", []),
        ("RSS $=2.25$<!-- claims is RSS(x1) -->", ["holds"]),
        ("RSS $2$<!-- claims is RSS(x1) -->", ["wrong"]),
        (r"$\hat\beta_1 = 1/4$<!-- claims model x1 -->", ["holds"]),
        (r"$\hat\beta_1 = 1/2$<!-- claims model {x1} -->", ["wrong"]),
        (r"$RSS = 2.75$<!-- claims model {} -->", ["holds"]),
        (r"$RSS = 2$<!-- claims model x9 -->", ["not checked"]),
        ("<!-- claims skip -->", ["error"]),
    ],
)
def test_marks(text, expected):
    assert verdicts(DATA + text) == expected


def test_each_row_of_a_display_is_judged_at_its_line(check):
    rows = [r"\mathrm{RSS}(x_1) &= \frac{11}{4} - \frac12", r"&= \frac{9}{5}", r"&= 2"]
    rows += [r"&\quad + 0.25", r"&\approx 2.4,", r"-\bar y &= -3.25 & n &= 3"]
    report = check(DATA + "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}")
    found = [(entry.line, entry.verdict == "holds") for entry in report.claims]
    assert found == [(4, True), (5, False), (6, True), (8, False), (9, True), (9, False)]


def test_printed_data_is_the_premise():
    text = r"Take $y = (2, 4, 4)$ and $x = (-1, 0, 1)$. The residuals are $e = (-1/3, 2/3, 1/3)$."
    assert verdicts(text) == ["premise", "premise", "wrong"]
    two_examples = r"For $y = (1, 3)$, $\bar y = 2$. For $y = (1, 5)$, $\bar y = 3$."
    assert set(verdicts(two_examples)) == {"not checked"}
    table = r"<!-- claims example --> The RSS is $A:9$, $B:8$ and $AB:5$; $RSS(A, B) = 6$."
    assert verdicts(table) == ["premise"] * 3 + ["wrong"]


def test_examples_come_with_their_printed_premises():
    text = "<!-- claims example --> The RSS is $A:9$. <!-- claims example --> $y=(1,2)$, $x=(0,1)$"
    _, table, data = examples_in(read_document(text, "a.md"))
    assert (table.scope.source.names, data.scope.source.names) == (("A",), ("x",))


def test_a_parameter():
    premises = "<!-- claims given t in [0, 1], y = (1, 0), x = (t, 1), no intercept -->\n"
    text = r"$\mathrm{RSS}(x) = \frac{1}{1 + t^2}$. At $t = 1$, $\mathrm{RSS}(x) = 1/2$."
    assert verdicts(premises + text) == ["holds", "not checked", "not checked"]


def test_a_faulty_premise_leaves_arithmetic_checked():
    text = r"<!-- claims given y = (1, 2), x = (1, 2, 3) --> $\bar y = 2$, $1 + 1 = 3$"
    assert verdicts(text) == ["error", "not checked", "wrong"]


WORDS = [*re.findall(r"\\[a-zA-Z]+|\S", " ".join(TRUE + LISTED)), *"$|&\n", "RSS", "\\\\"]


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_no_formula_is_a_crash(words):
    assert "error" not in verdicts(f"{DATA}$${' '.join(words)}$$")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (r"$2/3 = 0.667\ldots$, $-2/3 = -0.666\dots$", ["holds"] * 2),
        (r"$1/3 = 0.334\ldots$, $1/3 = 0.332\ldots$, $-1/3 = -0.334\ldots$", ["wrong"] * 3),
        (r"$\bar y = 13/4 \Rightarrow \mathrm{TSS} = 2.75$", ["holds", "holds"]),
        (r"$\bar y = 13/4 \Rightarrow \mathrm{TSS} = 3$", ["holds", "wrong"]),
        (r"$\bar y = 3 \Rightarrow \mathrm{TSS} = 2.75$", ["not checked"] * 2),
        (r"$\mathrm{TSS}$ = 2.75 and \(\mathrm{RSS}(x_1)\) ≈ 2.4.", ["holds", "wrong"]),
        (r"$\mathrm{TSS}$ = 3 − 1/4, $\mathrm{TSS}$ = 275 hundredths", ["not checked"] * 2),
        (r"We do not have $\mathrm{TSS} = 3$.", ["not checked"]),
    ],
)
def test_dots_arrows_and_values_outside_the_formula(sentence, expected):
    assert verdicts(DATA + sentence) == expected
