import json
import shutil
import subprocess

import pytest

import exactsubset as es
from exactsubset.proofs import check_theorems, prove_file, theorem_files


def test_with_no_argument_it_checks_every_theorem_and_the_limits(command):
    status, out, _ = command("prove", "--json", "--time-limit", 60)
    report = json.loads(out)
    assert (status, report["verdict"], report["limits"]["ok"]) == (0, "proved", True)
    files = {theorem["file"] for theorem in report["theorems"]}
    assert files == set(map(str, theorem_files().values()))
    assert all(theorem["steps"] and theorem["generality"] for theorem in report["theorems"])


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [
        (["RSS(A, B, C) <= RSS(B)"], 0, "proved"),
        (["backward(2) = best(2)", "--predictors", "3"], 0, "proved"),
        (["backward(2) = best(2)", "--predictors", "u,v,w,x"], 1, "refuted"),
        (["sum(residuals(A)) = 0", "--no-intercept"], 1, "refuted"),
        (["PRESS(A) >= RSS(A)", "--time-limit", "0.1"], 1, "unknown"),
        (["nested_inequality"], 0, "proved"),
    ],
)
def test_json(command, arguments, status, verdict):
    code, out, _ = command("prove", *arguments, "--json")
    report = json.loads(out)
    assert (code, report["verdict"]) == (status, verdict)
    assert bool(report["data"]) == (verdict == "refuted")


def test_refuting_data_can_be_pasted_into_a_claims_file(command):
    _, out, _ = command("prove", "R2(A, B) <= R2(A) + R2(B)")
    premises = [line for line in out.splitlines() if line.strip().startswith("given")]
    assert es.check_text("\n".join([*premises, "R2(A, B) > R2(A) + R2(B)"])).ok


def test_a_file_has_sections_hypotheses_and_lets(tmp_path):
    (path := tmp_path / "mine.theorem").write_text(
        "theorem One\nlet z = unexplained(B given A)\nRSS(A, z) = RSS(A)\ngiven z = 0\n"
        "theorem Two\nlet z = unexplained(B given A)\nRSS(A, z) = RSS(A)\n"
        "theorem Three\nlet w = A\nslope(w given A) = slope(A)\n"
    )
    results = [(r.title, r.line, r.verdict) for r in prove_file(path)]
    assert results == [("One", 3, "proved"), ("Two", 7, "refuted"), ("Three", 10, "refuted")]


def test_what_holds_of_a_column_is_not_proved_of_a_block(tmp_path):
    (path := tmp_path / "mine.theorem").write_text("given blocks S\nrank(S) <= 2\n")
    assert [result.verdict for result in prove_file(path, time_limit=0.5)] == ["unknown"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "has no claims"),
        ("given y = (1, 2)\nRSS() = 1/2\n", "mine.theorem:1:7: a theorem is about all data"),
        ("\nRSS(A) <= RS()\n", "mine.theorem:2:11: unknown word"),
        ("given intercept, no intercept\n1 = 1", "contradicts"),
        ("let a = b\nlet b = a\na = a", "already in use"),
        ("given blocks S\nforward(1) = {S}", "cannot be searched"),
    ],
)
def test_a_bad_file(command, tmp_path, text, message):
    (path := tmp_path / "mine.theorem").write_text(text)
    status, _, error = command("prove", path)
    assert status == 2
    assert message in error


def test_a_users_python_file_is_never_run(command, tmp_path):
    (path := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert command("prove", path)[0] == 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_whatever_the_names(tmp_path):
    results = [*check_theorems("equality", "reduction_identity", "r2_is_monotone")]
    results.append(es.prove(r"RSS(`a_$%\x{`) − RSS(x1, β) ≤ √RSS(β)^2 - 1"))
    body = "\n\n".join(result.render(latex=True) for result in results)
    page = (
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}"
    )
    (tmp_path / "note.tex").write_text(page, encoding="utf-8")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "note.tex"], cwd=tmp_path, capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode()[-500:]
