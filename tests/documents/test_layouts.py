"""However a table or a formula is laid out, it is judged or listed. RSS is 9/4 and then 2."""

import pytest

PREMISE = "given y = (4, 4, 3, 2), x1 = (2, 0, -2, 0), x2 = (0, 0, 2, 0)"
MARKDOWN, LATEX = f"<!-- claims {PREMISE} -->\n\n", f"% claims: {PREMISE}\n"


def verdicts(report):
    return sorted(str(entry.verdict) for entry in report.entries)


@pytest.mark.parametrize(
    "table",
    [
        "<table>\n<tr><th>Model</th><th>RSS</th></tr>\n<tr><td>x<sub>1</sub></td><td>2.25</td></tr>"
        "\n<tr><td>$x_1, x_2$</td><td align='right'><b>2.1</b></td></tr>\n</table>",
        "<TABLE><tr><th>Model<th>RSS\n\n    <tr><td>x1<td>2.25\n\n<tr><td>x1&amp;x2<td>2.1</TABLE>",
        "+-------+------+\n| Model | RSS  |\n+=======+======+\n| x1    | 2.25 |\n+-------+------+\n"
        "| x1+x2 | 2.1  |\n+-------+------+",
        "Model     RSS\n------  -----\nx1       2.25\nx1, x2    2.1",
    ],
)
def test_html_and_pandoc_tables_are_checked(check, table):
    report = check(f"{MARKDOWN}{table}\n\nThe end.\n")
    assert verdicts(report) == ["holds", "wrong"]
    (entry,) = report.failures
    assert (MARKDOWN + table).split("\n")[entry.line - 1].count("2.1") == 1


@pytest.mark.parametrize(
    "table",
    [
        "<table><tr><td rowspan=2>x1</td><td>2.25</td></tr><tr><td>2.1</td></tr></table>",
        "+----+-----+\n| x1 | 2.1 |\n| x2 |     |\n+----+-----+",
        "------------\nModel   RSS\n------ -----\nx1      2.1\n\nx2      2.7\n------------",
    ],
)
def test_an_irregular_table_is_listed_unless_it_is_skipped(check, table):
    assert verdicts(check(MARKDOWN + table)) == ["not checked"]
    assert verdicts(check(f"{MARKDOWN}<!-- claims skip -->\n\n{table}\n\n$1 = 1$")) == ["holds"]


@pytest.mark.parametrize(
    "table",
    [
        r"\begin{tabular}{lr@{.}l} Model & \multicolumn{2}{c}{RSS} \\ $x_1$ & 2&25 \end{tabular}",
        "\\begin{tabu}{lr} Model & RSS \\\\\n x1 & 2.1 \\\\\n x2 & 2.7 \\end{tabu}",
        r"\begin{tabbing} Model \= RSS \\ x1 \> 2.1 \end{tabbing}",
    ],
)
def test_an_unknown_latex_table_is_listed_once(check, table):
    assert verdicts(check(LATEX + table, "tex")) == ["not checked"]


@pytest.mark.parametrize(
    "text",
    [
        "[^a]: A note.\n\n    More: $1 + 1 = 3$.",
        "!!! note\n\n    So $1 + 1 = 3$.",
        "```{note}\nSo $1 + 1 = 3$.\n```\n\nThe end.",
        "```{math}\n:label: sum\n1 + 1 = 3\n```",
        "So {math}`1 + 1 = 3`.",
    ],
)
def test_prose_that_looks_like_code_is_read(check, text):
    assert verdicts(check(MARKDOWN + text)) == ["wrong"]


def test_words_amid_a_display_hide_no_row(check):
    text = r"\begin{align} 1 &= 1 \\ \intertext{as $2 = 2$,} 1 + 1 &= 3 \end{align}"
    assert verdicts(check(LATEX + text, "tex")) == ["holds", "holds", "wrong"]


def test_p_values_and_their_bounds_are_checked(check):
    """For x1 alone, t = 2/3 on 2 degrees of freedom, so p = 1 - t/√(2 + t²) = 0.574."""
    head = "| Term | Estimate | Pr(>t) |\n|--|--|--|\n| Intercept | 3.25 | < 0.05 |\n"
    assert verdicts(check(f"{MARKDOWN}{head}| x1 | 0.25 | 0.574 |")) == ["holds"] * 4
    assert len(check(f"{MARKDOWN}{head}| x1 | 0.25 | <0.5 |").failures) == 1


@pytest.mark.parametrize(
    "table",
    [
        "The RSS values are $A:60$, $B:55$ and $AB:42$.",
        "| Model | RSS |\n|--|--|\n| None | 100 |\n| A | 60 |\n| B | 55 |\n| AB | 42 |",
    ],
)
def test_the_text_completes_a_table_that_a_comment_begins(check, table):
    text = f"<!-- claims given RSS() = 100 -->\n\n{table}\n\nSo $R^2(A, B) = 0.58$."
    assert check(text, strict=True).ok
    assert len(check(text + " Its RSS is $AB:43$.").failures) == 1
