"""The examples in the README and the docs are run, each page in order."""

import doctest
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import exactsubset as es

ROOT = Path(__file__).resolve().parent.parent
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    ROOT / "examples" / "research-note.md",
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def sessions(block):
    for session in ("\n" + block).split("\n$ ")[1:]:
        line, _, expected = session.partition("\n")
        yield shlex.split(line), expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_on_the_page(page, tmp_path, monkeypatch, command):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for fence in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if fence.type != "fence":
            continue
        language, _, saved_as = (part.strip() for part in fence.info.partition("file="))
        place = f"{page.name}:{fence.map[0] + 1}"
        if saved_as:
            Path(saved_as).write_text(fence.content, encoding="utf-8")
        elif language == "claims":
            report = es.check_text(fence.content, "page.claims")
            assert report.ok, f"{place}\n{report}"
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(fence.content, names, place, None, 0)
            failures = []
            doctest.DocTestRunner(optionflags=FLAGS).run(
                test, out=failures.append, clear_globs=False
            )
            assert not failures, "".join(failures)
            names = test.globs
        elif language == "console":
            for (program, *arguments), expected in sessions(fence.content):
                assert program == "exactsubset", f"{place}: only our own command can be run"
                _, out, error = command(*arguments)
                shown = out + error
                assert doctest.OutputChecker().check_output(expected, shown, FLAGS), (
                    f"{place}\n{shown}"
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    links = [c.attrs.get("href") or c.attrs.get("src") for t in tokens for c in t.children or ()]
    local = [link.partition("#")[0] for link in links if link and "://" not in link]
    assert [link for link in local if not (page.parent / link).exists()] == []
