import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

import exactsubset as es

EXAMPLES = Path(__file__).parents[2] / "examples"
CHAPTER = "<!-- claims given y = (2, 4, 4) -->\n$\\bar y = 3.33$, $k = 7$\n"
MARKUP = "<script>document.title='run'</script><img src=x onerror=alert(1)></div></button>&amp;"

#: Clicks the wrong number in the framed report, and writes down what a reader would see.
PROBE = """<iframe src="report.html" width=900 height=600></iframe><pre id="seen"></pre><script>
onload = () => {
  const page = frames[0].document, mark = page.querySelector("button.wrong");
  const panel = mark.popoverTargetElement, before = panel.checkVisibility();
  mark.click();
  seen.textContent = JSON.stringify({
    before, after: panel.checkVisibility(), panel: panel.innerText, title: page.title,
    text: page.querySelector(".text").textContent,
    marks: [...page.querySelectorAll("button")].map(b => [b.className, b.textContent]),
    foreign: page.querySelectorAll("script, img, iframe, link").length,
  });
};
</script>"""


@pytest.fixture
def chapter(tmp_path):
    path = tmp_path / "chapter.md"
    path.write_text(CHAPTER)
    return path


def test_strict_fails_on_what_is_listed(command, chapter):
    status, out, _ = command("check", chapter)
    assert status == 0
    assert f"{chapter}:2:19: not checked: k = 7" in out
    assert out.endswith("1 of 1 claim holds; 1 not checked\n")
    status, out, _ = command("check", chapter, "--strict", "--json")
    report = json.loads(out)
    assert (status, report["ok"]) == (1, False)
    assert [entry["text"] for entry in report["not_checked"]] == ["k = 7"]
    assert [entry["verdict"] for entry in report["claims"]] == ["holds"]


def test_github_annotations(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a,b.md").write_text("\n$1/2 = 40\\%$ $=8$")
    error, warning, _ = command("check", "a,b.md", "--github")[1].splitlines()
    assert error.startswith("::error file=a%2Cb.md,line=2,col=8,endColumn=11,title=wrong::")
    assert "40\\%25%0A" in error
    assert warning.startswith("::warning file=a%2Cb.md,line=2,col=15,")


def test_the_report_never_replaces_a_document(command, chapter):
    assert command("check", chapter, "--html", chapter)[0] == 2
    assert chapter.read_text() == CHAPTER


def test_the_report_of_a_claims_file_and_of_a_missing_one(tmp_path):
    (tmp_path / "a.claims").write_text("1 < 2\n\n2 < 1")
    es.check(tmp_path / "a.claims", tmp_path / "none.md", html=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    marks = re.findall(r'<button [^>]*class="(\w+)"[^>]*>(.*?)</button>', page)
    assert marks == [("holds", "1 &lt; 2"), ("wrong", "2 &lt; 1"), ("error", "")]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_report_in_chromium(tmp_path):
    text = f"{CHAPTER}{MARKUP}\n$\\mathrm{{RSS}}() = 2.66$ $1 <b> 2 </b>$\n"
    text += "<!-- claims `<img src=x>` = 1 -->\n"
    (tmp_path / "<img src=x>.md").write_text(text)
    es.check(tmp_path / "<img src=x>.md", html=tmp_path / "report.html")
    (tmp_path / "probe.html").write_text(PROBE)
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files"]
    options += ["--disable-background-networking", f"--user-data-dir={tmp_path / 'profile'}"]
    address = (tmp_path / "probe.html").as_uri()
    done = subprocess.run(
        ["chromium", *options, "--dump-dom", address], capture_output=True, text=True, timeout=120
    )
    seen = json.loads(unescape(re.search(r'<pre id="seen">(.*?)</pre>', done.stdout)[1]))
    assert seen["text"] == text
    assert seen["foreign"] == 0
    assert seen["title"].startswith("exactsubset: 1 of 2 claims hold")
    assert seen["marks"][:2] == [["holds", "\\bar y = 3.33"], ["unchecked", "k = 7"]]
    assert (seen["before"], seen["after"]) == (False, True)
    assert "truncated, not rounded" in seen["panel"]
    assert "the residuals are (-4/3, 2/3, 2/3)" in seen["panel"]


@pytest.mark.parametrize(
    ("options", "outcomes"),
    [
        ([], {"passed": 1}),
        (["--claims-documents"], {"passed": 2, "skipped": 1}),
        (["-o", "claims_documents=true", "--claims-strict"], {"passed": 2, "failed": 1}),
        (["--claims-documents", "plain.md"], {"failed": 1}),
    ],
)
def test_pytest_collects_documents_on_request(pytester, options, outcomes):
    pytester.makefile(".md", chapter=CHAPTER, plain="$1 + 1 = 3$")
    pytester.makefile(".claims", one="1 = 1")
    plugin = ["-p", "no:exactsubset", "-p", "exactsubset.pytest_plugin"]
    pytester.runpytest_inprocess(*plugin, *options).assert_outcomes(**outcomes)


def test_the_example_chapters_pass_strictly_without_sympy():
    chapters = [str(EXAMPLES / name) for name in ("suppressor.md", "one-more-predictor.tex")]
    script = f"""
import sys, exactsubset
report = exactsubset.check(*{chapters}, strict=True)
print(report.ok, len(report.claims) > 40, {{"sympy", "numpy"}} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "True True set()\n"
