"""Published figures: Hald, Credit, Hitters, real exams' keys, and NIST's certified values."""

import json
import re
from decimal import Decimal

import pytest

import exactsubset as es

WORDS = {"rss": "RSS", "r2": "R2", "adj_r2": "adjR2", "mse": "MSE", "cp": "Cp", "bic": "BIC"}


@pytest.fixture(scope="module")
def reference(shared):
    return shared / "reference"


@pytest.fixture(scope="module")
def published(reference):
    return json.loads((reference / "published.json").read_text())


@pytest.fixture(scope="module")
def exams(reference):
    return json.loads((reference / "exam-tables.json").read_text())


@pytest.fixture
def check(tmp_path):
    """The report on a claims file with these lines."""

    def run(*lines):
        (tmp_path / "key.claims").write_text("\n".join(lines), encoding="utf-8")
        return es.check(tmp_path / "key.claims")

    return run


def commas(names):
    return ", ".join(names.split() if isinstance(names, str) else names)


def order(word, names):
    return [f"{word}({step}) = {name}" for step, name in enumerate(names, 1)]


def test_hald_is_reproduced_and_its_misprints_are_flagged(published, reference, check):
    hald = published["hald"]

    def claim(column, subset, figure):
        return f"{WORDS[column]}({commas(subset)}) = {figure}"

    cells = [claim(c, *cell) for c, column in hald["printed"].items() for cell in column.items()]
    misprints = hald["cells_not_correctly_rounded"]
    report = check(
        f'given data "{reference / hald["data"]}", response y, convention Mallows',
        *cells,
        *(claim(cell["column"], cell["subset"], cell["exact"]) for cell in misprints),
        *order("added", hald["forward_entry_order"]),
        *order("dropped", hald["backward_removal_order"]),
    )
    assert (len(cells), len(misprints), len(report.claims)) == (80, 11, 99)
    assert {entry.text: entry.verdict for entry in report.claims if entry.verdict != "holds"} == {
        claim(cell["column"], cell["subset"], cell["printed"]): "wrong" for cell in misprints
    }


def test_credit_parts_at_size_four(published, reference, check):
    credit = published["credit"]
    report = check(
        f'given data "{reference / credit["data"]}", response Balance, exclude ID, dummies',
        "models(best) = 2^11",
        *(
            f"{search}({size}) = {{{commas(names).replace('Student', 'StudentYes')}}}"
            for search in ("best", "forward")
            for size, names in credit[search].items()
        ),
        f"RSS(best(4)) = {credit['rss_best_4']}, RSS(forward(4)) = {credit['rss_forward_4']}",
        "forward(3) = best(3) and forward(4) != best(4)",
    )
    assert report.ok, report


def test_hitters_searches_differ_at_size_seven(published, reference, check):
    hitters = published["hitters"]
    lines = [
        f"{WORDS[column]}(best({size})) ≈ {figure}"
        for column, figures in hitters["best_by_size_1_to_19"].items()
        for size, figure in enumerate(figures, 1)
    ]
    for search, fit in hitters["size7"].items():
        names = commas(list(fit)[1:])
        lines += f"{search}(7) = {{{names}}}", f"coef({names}) = ({commas(fit.values())})"
    report = check(
        f'given data "{reference / hitters["data"]}", response Salary, dummies, convention leaps',
        *lines,
        *order("added", hitters["forward_entry_order"]),
        *order("dropped", hitters["backward_removal_order"]),
        *(f"best(by {WORDS[by]}) = best({size})" for by, size in hitters["chosen_size"].items()),
        "best(7) != forward(7) != backward(7) != best(7)",
        "n = 263",
    )
    assert report.ok, report
    assert len(report.claims) == 95 + 6 + 38 + 3 + 2


def table(word, entries):
    return [f"given {word}({commas(subset)}) = {figure}" for subset, figure in entries.items()]


def test_r2_within_a_size_and_aic_across_sizes(exams, check):
    exam = exams[0]
    key, searches = exam["published_answer"], ("best", "forward", "backward")
    report = check(
        "given illustrative",
        *table("R2", exam["table"]),
        *table("AIC", exam["other_measures"]["AIC"]),
        *(f"{search}(by AIC) = {{{commas(key[search])}}}" for search in searches),
        *(f"AIC({search}(by AIC)) = {key['AIC'][search]}" for search in searches),
        " < ".join(f"AIC({search}(by AIC))" for search in searches),
    )
    assert report.ok, report


def test_the_next_predictor_from_a_current_model(exams, check):
    exam = exams[1]
    premises = *table("RSS", exam["table"]), "given start {X1, X2}"
    assert check(*premises, f"added(1) = {exam['published_answer']['add']}").ok
    assert check(*premises, "added(1) = X4").claims[0].verdict == "wrong"


def test_the_srm_aic_of_listed_models(exams, check):
    exam = exams[2]
    key = exam["published_answer"]
    premises = f"given n = {exam['n']}", *table("RSS", exam["table"])
    errors = exam["other_measures"]["residual_standard_error"]
    report = check(
        *premises,
        "given convention SRM",
        f"best(by AIC among listed) = {{{commas(key['model'])}}}",
        f"AIC({commas(key['model'])}) = {key['AIC']}",
        "AIC(X1) = 1838.42, AIC(X1, X2, X3, X4, X5, X6) = 93.93",
        *(f"RSE({commas(subset)}) = {figure}" for subset, figure in errors.items()),
    )
    assert report.ok, report
    (unstated,) = check(*premises, f"AIC(X1, X2) = {key['AIC']}").claims
    assert unstated.verdict == "ambiguous"
    assert unstated.message.endswith("holds only under ISLR2")


def test_the_best_of_each_size_and_whether_forward_selection_finds_it(exams, reference, check):
    exam = exams[3]
    report = check(
        f"given n = {exam['n']}",
        *table("SSE", exam["table"]),
        *(f"given best({len(s.split())}) = {{{commas(s)}}}" for s in exam["table"] if s),
        "forward(2) != best(2)",
        "best(by Cp) = best(by BIC) = {x1, x2}",
        "best(by adjR2) = {x1, x2, x3}",
    )
    assert report.ok, report
    on_the_data = check(
        f'given data "{reference / "hald_cement.csv"}"',
        *(f"SSE({commas(subset)}) = {figure}" for subset, figure in exam["table"].items()),
        "best(3) = {x1, x2, x4}",
    )
    verdicts = [entry.verdict for entry in on_the_data.claims]
    assert verdicts == ["holds", "wrong", "wrong", "wrong", "holds", "holds"]


def test_elimination_by_adjusted_r2(exams, check):
    exam = exams[4]
    gone = exam["published_answer"]["remove"]
    rest = commas([name for name in next(iter(exam["table"])).split() if name != gone])
    claims = f"dropped(1) = {gone}", f"step(1, backward by adjR2) = {{{rest}}}"
    for rows in f"given n = {exam['n']}", "":
        report = check(rows, *table("adjR2", exam["table"]), *claims)
        assert report.ok, report


def fifteen_digits(figure):
    """NIST certifies no more, though it prints 17 of one F statistic."""
    return figure if len(Decimal(figure).as_tuple().digits) <= 15 else f"{Decimal(figure):.14e}"


def nist_claims(path):
    """The data as premises, and each certified value as a claim."""
    lines = path.read_text().splitlines()
    y, *xs = zip(*(line.split() for line in lines[60:] if line.strip()), strict=True)
    certified = "\n".join(lines[30:60])
    parameters = re.findall(r"B(\d+) +(\S+) +(\S+)", certified)
    names = [f"x{i}" for i, _, _ in parameters if i != "0"]
    premises = [f"given y = ({commas(y)})"] + ["given no intercept"] * (parameters[0][0] != "0")
    premises += [f"given x{i} = ({commas(x)})" for i, x in enumerate(xs, 1)]
    premises += [f"given x{i} = x1^{i}" for i in range(len(xs) + 1, len(names) + 1)]

    model, values = commas(names), []
    for position, (i, estimate, deviation) in enumerate(parameters, 1):
        tested = "intercept" if i == "0" else f"x{i}"
        values += (
            (f"coef({model})[{position}]", estimate),
            (f"se({tested} given {model})", deviation),
        )
    df, squares, mean, f = re.search(r"Regression +(\d+) +(\S+) +(\S+) +(\S+)", certified).groups()
    left, rss, mse = re.search(r"Residual +(\d+) +(\S+) +(\S+)", certified).groups()
    values += [
        (f"RSE({model})", re.search(r"Standard Deviation +(\d\S+)", certified)[1]),
        (f"R2({model})", re.search(r"R-Squared +(\S+)", certified)[1]),
        (f"TSS - RSS({model})", squares),
        (f"(TSS - RSS({model}))/{df}", mean),
        (f"F({model})", f),
        (f"RSS({model})", rss),
        (f"MSE({model})", mse),
    ]
    premises.append(f"given df({model}) = {left}")
    return premises, [f"{value} = {fifteen_digits(figure)}" for value, figure in values]


def test_all_187_nist_values(reference, check):
    held = 0
    for path in sorted((reference / "nist").glob("*.dat")):
        premises, claims = nist_claims(path)
        report = check(*premises, *claims)
        assert report.ok, f"{path.name}\n{report}"
        held += len(report.claims)
    assert held == 187
