import json

import pytest

import exactsubset as es
from exactsubset.claims import parse_claim
from exactsubset.counterexamples.writing import exact_claim

MISS = "gap(forward(2)) > 0"


@pytest.mark.parametrize("mode", ["--no-ties", "--nice", "--surds"])
def test_what_is_printed_and_saved_is_input_for_check(command, tmp_path, mode):
    path = tmp_path / "found.claims"
    status, out, _ = command("find", MISS, mode, "--time-limit", 120, "--out", path)
    assert (status, path.read_text(encoding="utf-8")) == (0, out)
    assert MISS in out
    assert command("check", path)[:2] == (0, "9 of 9 claims hold\n")


def test_a_csv_file_reads_back_as_the_same_data(tmp_path):
    finding = es.find("RSS(`a, b`) < RSS(größe)", predictors=2, nice=True, time_limit=120)
    finding.save(tmp_path / "found.csv")
    model = es.read(tmp_path / "found.csv", response="y")
    assert list(model.all_rss()) == list(finding.model.all_rss())


def test_a_name_that_a_spreadsheet_would_run_is_not_saved_as_csv(tmp_path):
    finding = es.find(predictors=["=1+1", "<b>"], nice=True, time_limit=120)
    with pytest.raises(es.InputError, match="formula"):
        finding.save(tmp_path / "found.csv")
    assert not list(tmp_path.iterdir())
    assert "<b>" not in finding._repr_html_()


def test_finding_nothing_leaves_a_file_as_it_was(command, tmp_path):
    (path := tmp_path / "old.csv").write_text("kept")
    status, out, _ = command("find", "n = 3", "--rows", "4..6", "--out", path)
    assert (status, path.read_text()) == (1, "kept")
    assert "false at every number of rows" in out


def test_a_range_may_start_with_a_minus_sign(command):
    _, out, _ = command("find", "sum(y) < -3", "--entries", "-2..2", "--predictors", "u", "--json")
    assert json.loads(out)["data"] == {"y": ["-2", "-2"], "u": ["0", "0"]}


@pytest.mark.parametrize(
    ("claim", "saved"),
    [
        ("RSS(A) != 0.5 and RSS(A) < 0.51", "RSS(A) != 1/2 and RSS(A) < 0.51"),
        ("coef(A) = (-0.25, 2), 50% = R2(A) ≈ 0.5", "coef(A) = (-1/4, 2), 1/2 = R2(A) ≈ 0.5"),
    ],
)
def test_a_saved_claim_keeps_equality_exact(claim, saved):
    assert exact_claim(parse_claim(claim)) == saved


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no claim"),
        (["RSS(A) >"], "column 9 of 'RSS(A) >': expected a number"),
        (["RSS(A)"], "not a claim"),
        (["1 = 2 and RRS(A) > 0"], "did you mean `RSS`"),
        (["RSS(forward(4)) > 0"], "sizes 0 to 3"),
        (["RSS(A, B, C) > 0", "--predictors", 2], "names A, B, C"),
        (["RSS(w) > 0", "--predictors", "u,v"], "unknown predictor `w`"),
        ([MISS, "--predictors", "y,A,B"], "y is the response"),
        ([MISS, "--predictors", 0], "at least one"),
        ([MISS, "--predictors", 10**9], "at most 10"),
        ([MISS, "--rows", 10**9], "at most 200"),
        ([MISS, "--rows", 3, "--full-rank"], "needs 4 rows"),
        ([MISS, "--entries", "5..1"], "least first"),
        ([MISS, "--time-limit", "nan"], "positive number"),
        ([MISS, "--margin", 3], "for nice data"),
        ([MISS, "--nice", "--margin", "wide"], "the margin must be"),
        ([MISS, "--nice", "--predictors", 6], "at most 5"),
        ([MISS, "--nice", "--largest-gap", "forward"], "ask for one"),
        (["--largest-gap", "both"], "fewer than 4"),
        (["--maximize", "residuals(A)"], "expected a number"),
        ([MISS, "--out", "found.txt"], ".claims or .csv"),
    ],
)
def test_bad_input_is_named(command, arguments, message):
    status, _, error = command("find", *arguments)
    assert status == 2
    assert message in error
