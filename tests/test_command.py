import json
import subprocess
import sys

import pytest

from exactsubset import InputError
from exactsubset.files import write_files

GOOD = "given y = (2, 4, 4), x = (-1, 0, 1)\nRSS(x) = 2/3\n"


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (GOOD.encode(), 0),
        (b"\xef\xbb\xbf" + GOOD.replace("\n", "\r\n").encode(), 0),
        (GOOD.replace("given", "Given").replace(", x", ",  # runs on\n  x").encode(), 0),
        (GOOD.encode() + b"RSS() = 3", 1),
        (b"# nothing is claimed", 1),
        (GOOD.encode() + b"RSS( = 3", 2),
        (GOOD.encode("utf-16"), 2),
    ],
)
def test_exit_status(content, status, tmp_path, command):
    (tmp_path / "note.claims").write_bytes(content)
    assert command("check", tmp_path / "note.claims")[0] == status
    assert command("check", tmp_path)[0] == status


def test_json_lists_every_claim_and_error(tmp_path, command):
    (tmp_path / "a.claims").write_text(GOOD + "RSS() = 3")
    status, out, _ = command("check", "--json", tmp_path, tmp_path / "absent.claims")
    result = json.loads(out)
    assert [(c["line"], c["text"], c["verdict"]) for c in result["claims"]] == [
        (2, "RSS(x) = 2/3", "holds"),
        (3, "RSS() = 3", "wrong"),
    ]
    assert "8/3" in result["claims"][1]["message"]
    assert (status, "absent.claims" in result["errors"][0]["message"]) == (2, True)


def test_checking_claims_imports_no_heavy_library(tmp_path):
    (tmp_path / "a.claims").write_text(GOOD + "RSS(x) < sqrt(2)")
    arguments = "-X", "importtime", "-m", "exactsubset", "check", tmp_path / "a.claims"
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "flint" in imported
    assert imported.isdisjoint({"sympy", "numpy", "numba", "hypothesis", "markdown_it"})


def test_pytest_has_a_test_for_each_claim(pytester):
    pytester.makefile(".claims", note=GOOD + "RSS() = 3\nRSS() > 1")
    result = pytester.runpytest()
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*note.claims:3:*wrong: RSS() is 8/3*"])


def test_a_failed_write_leaves_every_file_as_it_was(tmp_path):
    (tmp_path / "paper").write_text("old")
    with pytest.raises(InputError, match="cannot write"):
        write_files({tmp_path / "paper": "new", tmp_path / "absent" / "key": "new"})
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("paper", "old")]
