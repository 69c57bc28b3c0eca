import json
import shutil

import pytest

DATA = "<!-- claims given y = (4, 4, 3, 2), x1 = (2, 0, -2, 0), x2 = (0, 0, 2, 0) -->\n\n"
MEASURES = ["rss", "r2", "adj_r2", "mse", "cp"]


def markdown(rows):
    header, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *body])


def latex(rows):
    header, *body = (" & ".join(row) + " \\\\\n" for row in rows)
    return (
        f"\\begin{{tabular}}{{@{{}}l*{{5}}{{r}}}}\\toprule\n{header}\\midrule\n{''.join(body)}"
        "\\bottomrule\\end{tabular}\n"
    )


def wrong(report):
    return [entry.text for entry in report.failures]


HEADERS = [
    ["Model", "RSS", "$R^2$", r"$R^2_{\mathrm{adj}}$", "MSE", "$C_p$"],
    ["Predictors", "SSE", "$R^{2}$", r"Adj.\ $R^2$", r"$\mathrm{MSE}$", "Mallows' $C_p$"],
    ["", "rss", "R$^2$", r"adj\_r2", "mse", r"C\textsubscript{p}"],
    ["Subset", "RSS", "R²", r"$\bar{R}^2$", "MSE", "Cp"],
]
SUBSETS = [
    lambda names: "$" + (", ".join(f"x_{name[1]}" for name in names) or r"\emptyset") + "$",
    lambda names: " ".join(names) or "None",
    lambda names: r"\(\{" + ",".join(f"X_{{{name[1]}}}" for name in names) + r"\}\)",
    lambda names: "$" + "".join(f"x_{name[1]}" for name in names) + "$" if names else "---",
    lambda names: ",".join(names),
    lambda names: ", ".join(names) or "(intercept only)",
    lambda names: "$" + " + ".join(names) + "$" if names else "1",
    lambda names: "\\{" + ", ".join(names) + "\\}",
    lambda names: "".join(name[1] for name in names) or "(none)",
    lambda names: " + ".join(names) or "Intercept only",
]


@pytest.mark.parametrize("style", range(len(SUBSETS)))
@pytest.mark.parametrize("suffix", ["md", "tex"])
def test_the_hald_table_has_its_eleven_faults(shared, tmp_path, check, suffix, style):
    hald = json.loads((shared / "reference" / "published.json").read_text())["hald"]
    shutil.copy(shared / "reference" / hald["data"], tmp_path)
    printed, keys = hald["printed"], list(hald["printed"]["rss"])
    rows = [[SUBSETS[style](k.split()), *(str(printed[m][k]) for m in MEASURES)] for k in keys]
    rows.insert(0, HEADERS[style % len(HEADERS)])
    premise = f'given data "{hald["data"]}", response y'
    text = f"<!-- claims {premise} -->\n{markdown(rows)}"
    first_line = 4
    if suffix == "tex":
        text, first_line = f"% claims: {premise}\n{latex(rows)}", 5
    report = check(text, suffix, strict=True)
    assert len(report.claims) == 80
    listed = hald["cells_not_correctly_rounded"]
    expected = {(first_line + keys.index(c["subset"]), c["printed"]) for c in listed}
    assert {(entry.line, entry.text) for entry in report.failures} == expected
    for entry in report.failures:
        assert text.split("\n")[entry.line - 1][entry.column - 1 :].startswith(entry.text)


@pytest.mark.parametrize("across", [False, True])
def test_a_table_serves_as_the_data(check, across):
    rows = [["$i$", "$x_i$", "$y_i$", r"$\hat y_i$", "$e_i$", "$x_iy_i$"]]
    rows += [["1", "$-1$", "2", "2.33", r"$-\frac13$", "-2"], ["2", "0", "4", "3.33", "2/3", "0"]]
    rows += [["3", "1", "4", "4.34", "−0.33", "4"]]
    table = markdown(list(zip(*rows, strict=True)) if across else rows)
    report = check(f"<!-- claims example -->\n\n{table}\nSo $\\mathrm{{RSS}}(x)=2/3$.", strict=True)
    assert wrong(report) == ["4.34"]
    assert len(report.claims) == 10


def test_a_table_serves_as_the_given_rss(check):
    rows = [["Model", "RSS"], ["none", "500"], ["A", "380"], ["B", "410"], ["AB", "**320**"]]
    claims = "```claims\nforward(1) = {A}\n```\n\n$RSS_{AB} = 320$ and $R^2(A) = 0.25$\n\n"
    report = check(claims + markdown(rows), strict=True)
    assert wrong(report) == ["R^2(A) = 0.25"]
    assert len(report.claims) == 3


def test_a_given_table_that_rises_fails_at_its_cell(check):
    rows = [["Model", "RSS"], ["A", "380"], ["B", "410"], ["A, B", "390"]]
    (entry,) = check("<!-- claims example -->\n" + markdown(rows)).failures
    assert (entry.line, entry.column, entry.text) == (6, 10, "390")


def test_whole_numbers_in_cells_are_rounded_and_fractions_are_not(check):
    rows = [["Model", "RSS", "R² (%)"], ["none", "3", "0"], ["x1", "$9/4$", "18.2"]]
    rows += [["x2", r"$\frac{27}{10}$", "3"]]
    assert wrong(check(DATA + markdown(rows), strict=True)) == [r"$\frac{27}{10}$"]


def test_a_figure_that_no_data_could_have_hides_no_other(check):
    rows = [["Model", "$R^2$"], ["x1", "1.18"], ["x2", "0.04"], ["x1, x2", "0.27"], ["none", "0"]]
    assert wrong(check(DATA + markdown(rows))) == ["1.18", "0.04"]


def test_coefficients(check):
    rows = [["Term", "Estimate", "Std. Error"], ["(Intercept)", "3.00", "1.00"]]
    rows += [["$x_1$", "0.25", "0.87"], ["$x_2$", "0.50", "1.41"]]
    report = check(DATA + markdown(rows), strict=True)
    assert (wrong(report), len(report.claims)) == (["0.25"], 6)


@pytest.mark.parametrize(
    "rows",
    [
        [["Step", "Added", "RSS"], ["1", "x1", "2.25"], ["2", "x2", "2"]],
        [["Step", "Variable", "RSS"], ["1", "x1", "2.25"], ["2", "x2", "2"]],
        [["Predictor removed", "RSS"], ["x1", "2.67"], ["x2", "2.25"]],
        [["Model", "RSS"], ["1", "2.75"], ["2", "2.25"]],
        [["Model", "Test MSE"], ["x1", "9.1"], ["x2", "8.2"]],
        [["Model", "RSS (thousands)"], ["x1", "0.00225"], ["x2", "0.00267"]],
        [["Item", "Price"], ["tea", "$3"], ["cake", "4"]],
        [["x1", "y"], ["-2", "3"], ["0", "2"], ["0", "4"], ["2", "1"], ["7", "7"]],
    ],
)
def test_other_tables_are_listed_and_not_misread(check, rows):
    report = check(DATA + markdown(rows))
    assert not report.claims
    assert report.unchecked


def test_marks_on_a_table_and_on_a_cell(check):
    rows = [["Model", "RSS"], ["x1", "2.52 <!-- claims wrong -->"], ["x2", "2.67"]]
    assert check(DATA + markdown(rows), strict=True).ok
    skipped = check(f"{DATA}<!-- claims skip -->\n{markdown([*rows[:1], ['x1', '$1 = 2$']])}")
    assert not skipped.entries


def test_a_stated_convention_is_not_overruled_by_the_cells(check):
    rows = [["Model", "$C_p$"], ["x1", "1.125"], ["x2", "1.333"], ["x1, x2", "3.000"]]
    assert check(DATA + markdown(rows)).ok
    stated = check(DATA + "<!-- claims given convention ISLR2 -->\n" + markdown(rows))
    assert len(stated.failures) == 3
