"""The files that an exam can become."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from exactsubset.errors import InputError, unknown_name
from exactsubset.exams.formats import json, moodle, qti
from exactsubset.exams.formats.papers import HTML, LATEX, MARKDOWN
from exactsubset.exams.questions import Question

#: From the title, the seed and the questions to the content of a file.
Writer: TypeAlias = Callable[[str, int, Sequence[Question]], str | bytes]


class Format(NamedTuple):
    endings: tuple[str, ...]
    paper: Writer
    key: Writer | None = None


FORMATS = {
    "markdown": Format((".md", ".markdown"), MARKDOWN.paper, MARKDOWN.key),
    "latex": Format((".tex",), LATEX.paper, LATEX.key),
    "html": Format((".html", ".htm"), HTML.paper, HTML.key),
    "moodle": Format((".xml",), moodle.write),
    "qti": Format((".zip",), qti.write),
    "json": Format((".json",), json.write),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    return FORMATS[name]


def format_of(path: Path) -> str:
    for name, format in FORMATS.items():
        if path.suffix.lower() in format.endings:
            return name
    hint = f"name one of {', '.join(FORMATS)}"
    raise InputError(f"the ending of {path} does not tell the format", hint)
