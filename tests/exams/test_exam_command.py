import json
import os
import subprocess
import sys

import pytest

from exactsubset.exams.bank import BANK


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("out", "files"),
    [
        ("a.md", ["a-key.md", "a.md"]),
        ("a.tex", ["a-key.tex", "a.tex"]),
        ("a.html", ["a-key.html", "a.html"]),
        ("a.xml", ["a.xml"]),
        ("a.zip", ["a.zip"]),
        ("a.json", ["a.json"]),
    ],
)
def test_the_ending_tells_the_format(command, out, files):
    assert command("exam", "reduction", "--questions", 2, "--out", out)[0] == 0
    assert sorted(os.listdir()) == files


def test_a_copy_of_a_built_in_template_gives_the_same_questions(command):
    built_in = command("exam", "reduction", "--key")
    assert command("exam", "--copy", "reduction")[:2] == (0, "wrote reduction.md\n")
    assert command("exam", "reduction.md", "--key") == command("exam", ".", "--key") == built_in
    assert "already exists" in command("exam", "--copy", "reduction")[2]


def test_the_list_names_the_bank(command):
    assert [line.split()[0] for line in command("exam", "--list")[1].splitlines()] == list(BANK)


def test_questions_are_dealt_in_turn(command):
    out = command("exam", "reduction", "models-fitted", "--questions", 4, "--format", "json")[1]
    assert [q["template"] for q in json.loads(out)["questions"]] == [
        "reduction",
        "models-fitted",
    ] * 2


def test_a_seed_gives_the_same_exam_in_another_process():
    def run(hashing):
        arguments = [
            sys.executable,
            "-m",
            "exactsubset",
            "exam",
            "three-searches",
            "no-change",
            "--key",
        ]
        environment = os.environ | {"PYTHONHASHSEED": hashing}
        return subprocess.run(arguments, env=environment, capture_output=True, check=True).stdout

    assert run("1") == run("2")


def test_a_failed_run_leaves_the_files_as_they_were(command, template, tmp_path):
    (tmp_path / "a.md").write_text("old")
    assert command("exam", template("draw a from 1, 2"), "--questions", 3, "--out", "a.md")[0] == 2
    (tmp_path / "a-key.md").mkdir()
    assert command("exam", "reduction", "--out", "a.md")[0] == 2
    assert (tmp_path / "a.md").read_text() == "old"


def test_a_template_is_never_overwritten(command, template):
    before = (path := template()).read_text()
    assert "is a template" in command("exam", path, "--out", path)[2]
    assert path.read_text() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reducton"], "did you mean `reduction`?"),
        (["missing.md"], "cannot read missing.md"),
        (["."], "no exam template"),
        (["reduction", "reduction"], "two templates are called"),
        (["--questions", 0], "1 to 5,000 questions"),
        (["--questions", 10**9], "1 to 5,000 questions"),
        (["--format", "qti"], "name it with --out"),
        (["--out", "a.pdf"], "does not tell the format"),
        (["reduction", "--out", "no/a.md"], "cannot write"),
        (["--copy", "nothing"], "unknown built-in template"),
    ],
)
def test_bad_requests_are_refused(command, arguments, message):
    status, out, error = command("exam", *arguments)
    assert (status, out, os.listdir()) == (2, "", [])
    assert message in error
