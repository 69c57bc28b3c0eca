import json

import pytest

import exactsubset as es

TRUE, FALSE = "$2 + 2 = 4$", "$1 + 1 = 3$"


def places(report):
    return [(entry.line, entry.column) for entry in report.failures]


@pytest.mark.parametrize(
    "hidden",
    [
        "It costs $5 + 3 = $9, or US$1+1=US$3.",
        "Or 5$+3=9$.",
        "From 10 $ + 5 = 20 $ on.",
        r"Escaped: \$1 + 1 = 3\$.",
        f"`{FALSE}` and ``a ` {FALSE}``",
        f"```r\n{FALSE}\n\n<!-- claims 1 = 2 -->\n```",
        f"````markdown\n```claims\n1 = 2\n```\n{FALSE}\n````",
        f"~~~\n{FALSE}\n~~~",
        f"- item\n\n  ```{{r}}\n  df$1 = 3$\n\n  {FALSE}\n  ```",
        f"    {FALSE}",
        f"<!-- {FALSE}\n\n```claims\n1 = 2\n```\n-->",
        f"Text <!-- old\n\n{FALSE}\n\n| Model | RSS |\n|--|--|\n| A | -1 |\n\n--> text",
        "`<!-- claims 1 = 2 -->`",
        f"<code>{FALSE}</code> <pre>\n\n{FALSE}\n</pre>",
        f"\\begin{{verbatim}}\n{FALSE}\n\\end{{verbatim}}",
        "[a link](https://example.org/?a=1) and <https://example.org/$1=2$>",
        r"As shown in \[12\].",
    ],
)
def test_markdown_that_states_nothing(check, hidden):
    report = check(f'---\ntitle: "{FALSE}"\n---\n\n{hidden}\n\nAnd {TRUE}.\n', "qmd", strict=True)
    assert [entry.text for entry in report.entries] == ["2 + 2 = 4"]


@pytest.mark.parametrize(
    "hidden",
    [
        f"% {FALSE}",
        f"a line \\\\% {FALSE}",
        r"\$1 + 1 = 3\$",
        f"\\verb|{FALSE}| \\verb*+$1=2$+ \\lstinline[a=b]!{FALSE}! \\mintinline{{r}}{{{FALSE}}}",
        f"\\begin{{verbatim}}\n{FALSE} $ {{\n% claims: 1 = 2\n\\end{{verbatim}}",
        f"\\begin{{lstlisting}}[language=R]\n{FALSE}\n\\end{{lstlisting}}",
        f"\\begin{{comment}}\n{FALSE}\n\\end{{comment}}",
        f"\\iffalse \\ifx a b \\fi {FALSE} \\fi",
        f"\\newcommand{{\\slip}}{{{FALSE}}} \\newcommand{{\\be}}{{\\begin{{equation}}}}",
        r"\url{a.org/%20$1=2$}",
        "%% claims: 1 = 2\n% % claims: 1 = 2",
        "% claims about this are made below",
    ],
)
def test_latex_that_states_nothing(check, hidden):
    text = f"\\begin{{document}}\n{hidden}\n50\\% of {TRUE}\n\\end{{document}}\n{FALSE}"
    assert [entry.text for entry in check(text, "tex").entries] == ["2 + 2 = 4"]


@pytest.mark.parametrize(
    ("suffix", "text", "place"),
    [
        ("md", r"é \(1 + 1 = 3\)", (1, 13)),
        ("md", r"\\(1 + 1 = 3\\)", (1, 12)),
        ("md", "$ 1 + 1 = 3 $", (1, 11)),
        ("md", "$`1 + 1 = 3`$", (1, 11)),
        ("md", "It costs $5, so $1 + 1 = 3$.", (1, 26)),
        ("md", "```math\n1 + 1\n= 3\n```", (3, 3)),
        ("md", "$$\n5\n- 1\n=\n3\n$$ {#eq-a}", (5, 1)),
        ("md", "> $$1 +\n> 1 = 3$$", (2, 7)),
        ("md", "> - ```claims\n>   1 + 1 = 3\n>   ```", (2, 13)),
        ("md", "<div>\n$1 + 1 = 3$\n</div>", (2, 10)),
        ("md", "| a | b |\n|---|---|\n| $ | $1 + 1 = 3$ |", (3, 16)),
        ("md", "$\\newcommand{\\half}[1]{\\frac{#1}{2}}$\n\n$\\half{4} = 3$", (3, 13)),
        ("Rmd", "```{claims}\n1 + 1 = 3\n```", (2, 9)),
        ("txt", "Title\n\n    As ``they'' say, $1 + 1 = 3$ is ``so''.", (3, 31)),
        ("txt", "a <!-- claims\n  1 + 1 = 3 --> b", (2, 11)),
        ("tex", "$1 = 1$$1 + 1 = 3$", (1, 17)),
        ("tex", "\\begin{equation}\\label{e:1=2}\n1 + 1 % = 2\n= 3.\n\\end{equation}", (3, 3)),
        ("tex", "\\begin{alignat*}{2} 1 &= 3 \\end{alignat*}", (1, 26)),
        ("tex", "\\iffalse a \\else $1 = 3$ \\fi", (1, 23)),
        ("tex", "% claims: given a = 1,\n% claims: b = 2\n$a + b = 4$", (3, 10)),
        ("tex", "% claims:\n%   given a = 1\n%   a = 2\ntext", (3, 9)),
        ("tex", "\\def\\be{\\begin{align}}\\def\\ee{\\end{align}}\n\\be 1 = 3 \\ee", (2, 9)),
        ("tex", "\\ensuremath{1 = 3}", (1, 17)),
        ("tex", "\\def\\two#1{2#1}\n$\\two{\\sqrt4} = 5$", (2, 17)),
    ],
)
def test_a_false_claim_is_found_at_its_place(check, suffix, text, place):
    assert places(check(text, suffix)) == [place]


def test_a_macro_with_two_meanings_or_no_end_is_not_read(check):
    text = r"\def\a{1} $\a = 1$ \def\a{2} $\a = 2$ \def\b{\b\b} $\b = 3$"
    report = check(text, "tex")
    assert (len(report.claims), len(report.unchecked)) == (0, 3)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [("md", "$$1 = 1"), ("md", "<!-- claims 1 = 1"), ("tex", "$1 = 1"), ("md", r"\(1 = 1")],
)
def test_what_is_never_closed_is_listed(check, suffix, text):
    (entry,) = check(f"{TRUE}\n\n{text}\n\nmore", suffix).unchecked
    assert entry.line == 3


@pytest.mark.parametrize("joined", [False, True])
def test_a_notebook_is_placed_in_its_json(check, joined):
    cells = [
        ("markdown", ["<!-- claims given y = (1, 3) -->\n", "```\n"]),
        ("code", [FALSE]),
        ("markdown", ['"😀é"\n', "\n", "é $\\bar y = 2$ and $\\bar y = \\frac{4}{2} = 77$"]),
    ]
    listed = [{"cell_type": k, "source": "".join(s) if joined else s} for k, s in cells]
    text = json.dumps({"cells": listed, "nbformat": 4}, indent=1)
    report = check(text, "ipynb")
    ((line, column),) = places(report)
    assert text.split("\n")[line - 1][column - 1 :].startswith("77$")
    assert len(report.claims) == 2


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": [1]}', '{"worksheets": []}'])
def test_a_broken_notebook_is_an_error(check, text):
    assert check(text, "ipynb").exit_status == 2


def test_a_folder_gives_only_what_holds_premises(tmp_path):
    files = {
        "a.md": f"<!-- claims example -->\n{TRUE}",
        "b.tex": f"% claims: example\n{TRUE}",
        "c.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": "```claims\n1=1"}]}),
        "d.claims": "1 = 1",
        "readme.md": f"{FALSE} and `<!-- claims 1 = 2 -->`",
        "template.md": "---\nexam-template: 1\n---\n```claims\n1 = 2\n```",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "latin.txt").write_bytes(b"caf\xe9")
    report = es.check(tmp_path)
    assert report.ok
    assert [entry.file for entry in report.entries] == [str(tmp_path / n) for n in list(files)[:4]]
    assert es.check(tmp_path / "readme.md").exit_status == 1
    assert "exam template" in es.check(tmp_path / "template.md").errors[0].message
