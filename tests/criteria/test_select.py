"""`exactsubset select`, and each form of its output."""

import csv
import io
import json
import random
import shutil
import subprocess
from fractions import Fraction

import oracle
import pytest
from cases import D_PREDICTORS, D_RESPONSE
from markdown_it import MarkdownIt

import exactsubset as es

ODD_NAMES = ["=1+1", "<b>", "a_b%", "$x$", "p|q", "\\input{x}", "*[l](u)*"]


def save(path, columns):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return path


@pytest.fixture
def data(tmp_path):
    return save(tmp_path / "d.csv", {**D_PREDICTORS, "y": D_RESPONSE})


@pytest.fixture
def odd():
    columns = {name: [pow(i + 2, j + 2, 23) for i in range(12)] for j, name in enumerate(ODD_NAMES)}
    model = es.Regression([i * i % 7 for i in range(12)], columns)
    return es.select(model, ["AIC", "Cp", "BIC"], stepwise="both", keep=2, fit=ODD_NAMES)


def test_json_has_an_entry_for_each_tied_choice(command, tmp_path):
    y, predictors = [3, 3, 0, 1, -1], {"u": [1, 0, 0, 0, 0], "v": [0, 1, 0, 0, 0]}
    path = save(tmp_path / "tied.csv", {"y": y, **predictors})
    status, out, _ = command("select", path, "--response", "y", "--json")
    result = json.loads(out)
    assert status == 0
    for search in "forward", "backward", "best":
        assert [entry["size"] for entry in result[search]] == [0, 1, 1, 2]
        found = {frozenset(entry["subset"]): Fraction(entry["rss"]) for entry in result[search]}
        assert found == oracle.all_rss(y, predictors)


def test_a_vast_tie_is_cut_at_the_stated_cap():
    columns = {f"x{j}": [pow(i + 2, j + 3, 101) for i in range(30)] for j in range(14)}
    result = es.select(es.Regression(columns["x0"], columns)).as_json()
    of_seven = [entry for entry in result["best"] if entry["size"] == 7]
    assert (len(of_seven), of_seven[0]["tied"]) == (result["cap"], 1716)


def test_criteria_steps_and_tests_in_json(command, data):
    options = "--by AIC,p --convention R --enter 0.05 --stepwise --fit 2 --keep 2 --json"
    result = json.loads(command("select", data, *options.split())[1])
    curve = result["criteria"][0]
    assert (curve["chosen"], curve["formula"][:14]) == ([["a", "c"]], "−2ℓ + 2(p + 1)")
    assert curve["values"][2]["value"].startswith("17.4412892")
    assert [run["chosen"][0]["subset"] for run in result["stepwise"]] == [["a", "c"]] * 2
    assert result["fits"][0]["coefficients"]["a"]["t"] == "113*sqrt(3255)/651"
    assert result["fits"][0]["criteria"]["AIC (R)"].startswith("17.4412892")
    assert [entry["subset"] for entry in result["runners_up"]] == [["a"], ["b", "c"]]
    assert result["models_fitted"] == {"best": 8, "forward": 7, "backward": 7}


def test_the_choice_alone(command, data):
    options = "--by BIC --convention R --choice-only --json"
    (best,) = json.loads(command("select", data, *options.split())[1])["best"]
    assert (best["subset"], best["rss"]) == (["a", "c"], "93/61")


def test_folds_come_from_a_column_that_is_no_candidate(command, tmp_path):
    folds = list("pqrpqrpq")
    path = save(tmp_path / "d.csv", {**D_PREDICTORS, "y": D_RESPONSE, "fold": folds})
    result = json.loads(command("select", path, "--by", "CV", "--folds", "fold", "--json")[1])
    expected = es.select(es.Regression(D_RESPONSE, D_PREDICTORS), "CV", folds=folds).as_json()
    assert result["criteria"] == expected["criteria"]


def test_a_partial_table_says_what_it_cannot_tell():
    table = es.RssTable({"A": 100, ("A", "B"): 80}, n=10)
    selection = es.select(table, "AIC")
    assert selection.as_json()["cannot_tell"]["best"] == [1]
    listed = {curve.convention: curve.chosen for curve in selection.curves if curve.chosen}
    assert (listed["ISLR2"], listed["R"]) == ((frozenset("A"),), (frozenset("AB"),))


def test_a_table_of_r2_is_not_passed_off_as_rss():
    table = es.RssTable({"A": "0.5", "B": "0.6", ("A", "B"): "0.7"}, measure="R2")
    entry = es.select(table).as_json()["best"][1]
    assert (entry["subset"], entry["rss"], entry["value"]) == (["B"], None, "3/5")


def test_csv_cells_are_never_formulas(odd):
    header, *rows = csv.reader(io.StringIO(odd.render("csv")))
    assert {len(row) for row in rows} == {len(header)}
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "@", "{="))]
    assert all(
        name in rows[-1][4] + str(max(rows, key=lambda row: row[1])) for name in ODD_NAMES[:5]
    )


def test_names_stay_text_in_markdown_and_html(odd):
    tokens = MarkdownIt().enable("table").parse(odd.render("markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "hardbreak"}
    assert set(ODD_NAMES) <= {child.content for child in inline}
    assert "<b>" not in odd._repr_html_()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_with_no_package(odd, tmp_path):
    columns = {f"name{j}": [pow(i + 2, j + 2, 101) for i in range(40)] for j in range(13)}
    long = es.select(es.Regression([i * i % 7 for i in range(40)], columns), keep=5)
    assert "Overfull" not in compiled(long, tmp_path)
    compiled(odd, tmp_path)


def compiled(selection, tmp_path):
    page = "\\documentclass{article}\\begin{document}\n" + selection.render("latex")
    page += "\\end{document}"
    (tmp_path / "page.tex").write_text(page, encoding="utf-8")
    command = "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex"
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_text_fits_its_width(odd):
    assert max(map(len, odd.render(width=100).splitlines())) <= 100


def test_out_takes_its_format_from_the_name(command, data, tmp_path):
    assert command("select", data, "--out", tmp_path / "table.md")[:2] == (0, "")
    assert "| size | best |" in (tmp_path / "table.md").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--by AIK", "did you mean `AIC`"),
        ("--by BIC --convention Frees", "does not define BIC"),
        ("--by p", "needs a threshold"),
        ("--by p --enter 5", "from 0 to 1"),
        ("--by p --enter x", "threshold"),
        ("--by Cp --s2 x", "positive number"),
        ("--by CV", "needs the folds"),
        ("--enter 4", "thresholds go with"),
        ("--stepwise", "needs a criterion"),
        ("--convention R", "needs a criterion"),
        ("--force-in d", "unknown predictor"),
        ("--force-in a --force-out a", "both in and out"),
        ("--search sideways", "unknown search"),
        ("--fit 9", "size 9"),
        ("--out DATA", "would overwrite"),
    ],
)
def test_bad_options(command, data, options, message):
    status, out, error = command("select", data, *options.replace("DATA", str(data)).split())
    assert (status, out) == (2, "")
    assert message in error


def test_a_search_cut_short_says_so():
    rng = random.Random(0)
    y, *xs = ([rng.randint(-99, 99) for _ in range(60)] for _ in range(41))
    columns = {f"x{j}": x for j, x in enumerate(xs)}
    selection = es.select(es.Regression(y, columns), searches="best", time_limit=0.001)
    assert selection.as_json()["proved"] is False
    assert all("not proved best" in selection.render(f) for f in ("text", "markdown", "latex"))
    premises = [f"given {name} = {tuple(x)}" for name, x in {"y": y, **columns}.items()]
    claims = "given time limit 0.001", "x0 in best(20)", "x0 in best(by adjR2)"
    for entry in es.check_text("\n".join([*premises, *claims])).claims:
        assert (entry.verdict, "not proved best" in entry.message) == ("undecided", True)


def test_stepwise_goes_as_far_as_a_table_tells():
    table = es.RssTable(
        {("A", "B"): 9, ("A", "B", "C"): 7, ("A", "B", "D"): 6}, current=["A", "B"], n=20
    )
    selection = es.select(table, "AIC", convention="step", stepwise="forward")
    (run,) = selection.stepwise
    assert [step.chosen for step in run.steps] == [("D",)]
    assert "the table does not give RSS(A, B, C, D)" in selection.as_json()["stepwise"][0]["remark"]
    with pytest.raises(es.CannotTell):
        run[0]


def test_two_rows_of_one_size_name_their_models():
    # The factor fits a little better than x, but spends two coefficients where x spends one.
    factor = {"fb": [0, 0, 1, 1, 0, 0], "fc": [0, 0, 0, 0, 1, 1]}
    model = es.Regression([0, 2, 3, 5, 7, 9], {"f": factor, "x": [0, 0, 1, 1, 2, 2]})
    text = es.select(model, "AIC", convention="step").render()
    rows = [line.split() for line in text.splitlines() if line.startswith("1: ")]
    # 6 ln(6/6) + 2·3, and 6 ln((19/3)/6) + 2·2
    assert sorted(rows) == [["1:", "{f}", "6"], ["1:", "{x}", "4.324403", "*"]]
