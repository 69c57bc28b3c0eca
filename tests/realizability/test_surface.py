"""Realizability in `check`, in claims, and as a command."""

import json
import subprocess
import sys

import pytest

import exactsubset as es
from exactsubset.claims import tables

PAIRS = (
    "given RSS() = 200, RSS(A) = 150, RSS(B) = 160, RSS(C) = 170\n"
    "given RSS(A, B) = 120, RSS(A, C) = 140, RSS(B, C) = 80\n"
)
POSSIBLE, IMPOSSIBLE = (f"{PAIRS}given RSS(A, B, C) = {x}\n" for x in (70, 60))


def verdicts(text):
    return [(entry.line, entry.verdict) for entry in es.check_text(text).entries]


def test_an_impossible_table_fails_at_its_line_and_its_claims_are_still_judged():
    assert verdicts(IMPOSSIBLE + "best(2) = {B, C}") == [(3, "wrong"), (4, "holds")]
    assert verdicts(POSSIBLE + "best(2) = {B, C}") == [(4, "holds")]
    assert verdicts(IMPOSSIBLE + "given illustrative\nbest(2) = {B, C}") == [(5, "holds")]


def test_an_undecided_table_is_noted_and_does_not_fail(monkeypatch):
    monkeypatch.setattr(tables, "CHECK_SECONDS", 0)
    report = es.check_text(IMPOSSIBLE + "best(2) = {B, C}")
    assert report.ok
    assert [note.line for note in report.notes] == [1]


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        (POSSIBLE, "realizable and not realizable(exactly)", "holds"),
        (IMPOSSIBLE + "given illustrative\n", "realizable", "wrong"),
        (IMPOSSIBLE + "given illustrative\n", "not realizable", "holds"),
        ("given y = (1, 2), A = (3, 5)\n", "realizable", "holds"),
        ("given AIC() = 3, AIC(A) = 1\n", "realizable", "undecided"),
        (POSSIBLE, "realizable(A)", "error"),
    ],
)
def test_the_word(premises, claim, verdict):
    assert [v for _, v in verdicts(premises + claim)] == [verdict]


def test_check_loads_no_heavy_library():
    script = (
        f"import sys, exactsubset as es; es.check_text({POSSIBLE!r})\n"
        f"es.check_text({IMPOSSIBLE!r})\n"
        "assert 'exactsubset.realizability' in sys.modules\n"
        "assert not {'numpy', 'sympy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.fixture
def file(tmp_path):
    def write(text, name="table.claims"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_json_and_saved_data(command, file, tmp_path):
    saved = tmp_path / "data.csv"
    status, out, _ = command("realize", file(POSSIBLE), "--json", "--save", saved)
    answer = json.loads(out)
    assert (status, answer["verdict"]) == (0, "realizable")
    rss = es.Regression(answer["data"].pop("y"), answer["data"]).rss("A", "B", "C")
    assert rss == es.read(saved, response="y").rss("A", "B", "C")
    assert abs(rss - 70) <= 0.5
    status, out, _ = command("realize", file(POSSIBLE), "--json", "--exact")
    answer = json.loads(out)
    assert (status, answer["verdict"], answer["data"]) == (1, "impossible", None)
    assert len(answer["conflict"]) == len(answer["repair"]["table"]) == 8


def test_a_file_with_several_tables(command, file):
    path = file(f"example One\n{POSSIBLE}example Two\n{IMPOSSIBLE}")
    status, out, _ = command("realize", path, "--json")
    answer = json.loads(out)
    assert (status, answer["verdict"]) == (1, "impossible")
    assert [(t["line"], t["verdict"]) for t in answer["tables"]] == [
        (2, "realizable"),
        (6, "impossible"),
    ]
    assert command("realize", path, "--line", 1)[0] == 0
    with pytest.raises(es.InputError, match="lines 2, 6"):
        es.realize(path)


def test_a_table_file_keeps_its_digits(command, file):
    rows = "model,RSS\nnone,200{0}\nA,150{0}\nB,160{0}\nC,170{0}\n"
    rows += "A B,120{0}\nA C,140{0}\nB C,80{0}\nA B C,70{0}\n"
    assert command("realize", file(rows.format(""), "table.csv"))[0] == 0
    assert (
        command("realize", file(rows.format(""), "table.csv"), "--n", 4, "--time-limit", 1)[0] == 1
    )
    assert es.realize(file(rows.format(".0"), "table.csv")).verdict == "impossible"


def test_a_document(command, file):
    path = file(f"# Notes\n\n<!-- claims\n{IMPOSSIBLE}-->\n", "notes.md")
    status, out, _ = command("realize", path)
    assert status == 1
    assert "notes.md:4: impossible" in out


def test_the_values_of_an_entry(command, file):
    status, out, _ = command("realize", file(PAIRS), "--exact", "--entry", "A,B,C")
    assert status == 0
    assert "RSS(A, B, C) is about 73.56796" in out


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("given y = (1, 2)", [], "has no table"),
        ("given RSS(A = 3", [], "table.claims:1"),
        (POSSIBLE, ["--entry", "Q"], "unknown predictor"),
        (POSSIBLE, ["--n", "9"], "not a table file"),
        (POSSIBLE, ["--time-limit", "nan"], "time limit"),
    ],
)
def test_bad_input(command, file, text, options, message):
    status, out, error = command("realize", file(text), *options)
    assert (status, out) == (2, "")
    assert message in error


def test_saving_never_replaces_the_table(command, file):
    path = file(POSSIBLE)
    assert command("realize", path, "--save", path)[0] == 2
    assert path.read_text() == POSSIBLE
