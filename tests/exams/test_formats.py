"""Each format, read back by a program that shares nothing with its writer."""

import io
import json
import re
import shutil
import subprocess
import zipfile
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import exactsubset as es

AWKWARD = r"<b>bold</b> & 50% of $5 #1 a_b ]]> \input{x} ~^ | é ≤ [a](b)"


@pytest.fixture
def awkward(template):
    """Signs that mean something to HTML, XML, TeX or Markdown, wherever an author can put text."""
    answer = (
        f"## Answer\nvalue: a\noptions: 2\nwording: {{{{it}}}} {AWKWARD}\n"
        f"## Mistake: {AWKWARD}\nvalue: a + 1\n\n{AWKWARD}"
    )
    rich = r"\(a<b \text{<b>} ≤ β\)" + "\n\n```\n<b>  \\x\n```\n\n> *q* `<b>`\n\n3. [x]\n4. y"
    path = template(
        question=f"{{{{a}}}} {AWKWARD}\n\n{rich}",
        answer=answer,
        solution=f"| h |\n|---|\n| [1] <b> |\n| * |\n\n{AWKWARD}",
        front=f"title: {AWKWARD}\n",
    )
    return es.exam(path, title=AWKWARD)


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def compiled(path):
    command = [program("pdflatex"), "-halt-on-error", "-no-shell-escape", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, input=b"", timeout=120)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-1500:]
    assert "Overfull" not in log
    text = [program("pdftotext"), path.with_suffix(".pdf"), "-"]
    return subprocess.run(text, capture_output=True, check=True).stdout.decode()


def test_latex_compiles_and_only_the_key_has_answers(whole_bank, tmp_path):
    paper, key = map(compiled, whole_bank.write(tmp_path / "exam.tex"))
    assert all(f"Question {i}\n" in text for i in (1, 28) for text in (paper, key))
    assert "wrong answers" in key
    assert "wrong answers" not in paper


def test_latex_keeps_text_as_text(awkward, tmp_path):
    text = compiled(awkward.write(tmp_path / "exam.tex")[1])
    assert text.count("input{x}") >= 5
    assert "<b>bold</b> & 50% of" in text


PROBE = """<script>addEventListener("load", () => {
  const all = selector => [...document.querySelectorAll(selector)];
  const box = element => element.getBoundingClientRect();
  document.body.textContent = JSON.stringify({
    questions: all("section").length,
    bold: all("b").length,
    requests: performance.getEntriesByType("resource").length,
    wide: document.documentElement.scrollWidth > innerWidth,
    stacked: all("mfrac").map(f => box(f.children[0]).bottom <= box(f.children[1]).top),
    text: document.body.innerText,
  });
})</script>"""


def in_chromium(page, folder):
    (folder / "page.html").write_text(page + PROBE, encoding="utf-8")
    command = [
        program("chromium"), "--headless", "--no-sandbox", "--disable-background-networking",
        f"--user-data-dir={folder}/profile", "--dump-dom", (folder / "page.html").as_uri(),
    ]  # fmt: skip
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(
        ElementTree.fromstring(
            re.search("<body>.*</body>", dom, re.S)[0].replace("&nbsp;", " ")
        ).text
    )


def test_chromium_typesets_the_html_with_nothing_fetched(whole_bank, awkward, tmp_path):
    both = es.exams.Exam(AWKWARD, 0, whole_bank.questions + awkward.questions, ())
    seen = in_chromium(both.render("html", key=True), tmp_path)
    assert (seen["questions"], seen["bold"], seen["requests"], seen["wide"]) == (29, 0, 0, False)
    assert len(seen["stacked"]) > 5
    assert all(seen["stacked"])
    assert seen["text"].lower().count(AWKWARD.lower()) >= 6
    assert not re.search(r"\\(?!input|x)", seen["text"])


def test_markdown_keeps_text_as_text(awkward):
    page = MarkdownIt("gfm-like", {"linkify": False}).render(awkward.render(key=True))
    assert "<b>" not in page
    assert "<a " not in page
    assert page.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").count(AWKWARD) >= 6


def by_pool(exam):
    names = list(dict.fromkeys(q.template for q in exam.questions))
    return sorted(exam.questions, key=lambda q: names.index(q.template))


def test_moodle_is_read_back_by_another_parser(whole_bank):
    parser = pytest.importorskip("moodle_xml_parser.parser")
    read = parser.parse_string(whole_bank.render("moodle"))["multichoice"]
    written = [q for q in by_pool(whole_bank) if q.kind == "choice"]
    assert len(read) == len(written) > 20
    for back, question in zip(read, written, strict=True):
        assert back.single and back.shuffle_answers and back.general_feedback
        assert [o.score_fraction for o in back.options] == [100 * o.right for o in question.options]
        assert [o.answer for o in back.options] == [o.text for o in question.options]
        assert [bool(o.feedback) for o in back.options] == [not o.right for o in question.options]


def test_moodle_has_a_category_for_each_pool(whole_bank):
    elements = list(ElementTree.fromstring(whole_bank.render("moodle")))
    assert [e.get("type") == "category" for e in elements] == [True, False, False] * 14
    assert len({e.findtext("category/text") for e in elements[::3]}) == 14
    keys = [e.find("answer[@fraction='100']") for e in elements if e.get("type") != "category"]
    for key, question in zip(keys, by_pool(whole_bank), strict=True):
        if question.kind == "numeric":
            assert (Fraction(key.findtext("text")), key.findtext("tolerance")) == (
                question.answer,
                "0",
            )
        if question.kind == "truefalse":
            assert key.findtext("text") == str(question.answer).lower()


def quiz_of(exam):
    package = zipfile.ZipFile(io.BytesIO(exam.render("qti")))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    files = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert sorted(files) == sorted(set(package.namelist()) - {"imsmanifest.xml"})
    return package.read(files[0])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_qti_is_read_back_by_another_parser(whole_bank):
    qti = pytest.importorskip("pyslet.qtiv1.xml")
    from pyslet.qtiv1 import common, item

    document = qti.QTIDocument()
    document.read(io.BytesIO(quiz_of(whole_bank)))
    groups = document.root.Assessment.SectionMixin[0].SectionItemMixin
    assert [len(group.SectionItemMixin) for group in groups] == [2] * 14
    items = [one for group in groups for one in group.SectionItemMixin]
    for back, question in zip(items, by_pool(whole_bank), strict=True):
        (rule,) = [r for r in back.find_children_depth_first(item.RespCondition) if r.SetVar]
        (equal,) = rule.find_children_depth_first(common.VarEqual)
        if question.kind == "numeric":
            assert Fraction(equal.get_value()) == question.answer
        else:
            labels = back.find_children_depth_first(item.ResponseLabel)
            marked = [label.ident == equal.get_value() for label in labels]
            assert marked == [option.right for option in question.options]


def test_qti_groups_pick_one_and_accept_only_the_key(template):
    answer = "## Answer\nvalue: a/3\ntype: numeric\ndecimals: 2\n## Mistake: m\nvalue: a\n\nNo."
    quiz = ElementTree.fromstring(quiz_of(es.exam(template("given a = -2", answer=answer))))
    texts = [[e.text for e in quiz.iterfind(f".//{{*}}{tag}")] for tag in ("vargte", "varlte")]
    assert texts == [["-0.675"], ["-0.665"]]
    assert quiz.findtext(".//{*}selection_number") == "1"


def test_qti_refuses_an_answer_that_canvas_reads_as_zero(template):
    exam = es.exam(template("given a = 5", answer="## Answer\nvalue: a/10^5\ndecimals: 6"))
    with pytest.raises(es.Refused, match=r"Canvas would read 0\.000050"):
        exam.render("qti")


def test_learning_systems_get_text_as_text(awkward):
    moodle = ElementTree.fromstring(awkward.render("moodle"))
    qti = ElementTree.fromstring(quiz_of(awkward))
    texts = [e.text or "" for e in (*moodle.iter("text"), *qti.iterfind(".//{*}mattext"))]
    assert sum("&lt;b&gt;bold" in text for text in texts) >= 10
    assert not any("<b>" in text for text in texts)
    category = moodle.findtext("question/category/text")
    assert len(re.split("(?<!/)/(?!/)", category)) == 4  # as the importer splits it


def test_json_has_the_exact_answer_and_claims_that_hold(template):
    exam = es.exam(template("given a = 2", answer="## Answer\nvalue: a/3\ndecimals: 2"))
    (question,) = json.loads(exam.render("json"))["questions"]
    assert (question["answer"], question["tolerance"]) == ("2/3", "0.005")
    assert [(o["number"], o["right"]) for o in question["options"]] == [("0.67", True)]
    assert es.check_text(question["claims"]).exit_status == 0
