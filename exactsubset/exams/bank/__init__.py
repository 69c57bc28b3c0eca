"""Finding templates: the built-in ones, which lie beside this file, and the author's own."""

import os
from collections.abc import Iterator
from pathlib import Path

from exactsubset.documents.suffixes import is_exam_template
from exactsubset.errors import InputError, unknown_name
from exactsubset.exams.template import Template
from exactsubset.files import read_text

#: In the order in which a course would meet them.
BANK = (
    "rss-by-hand",
    "reduction",
    "no-change",
    "next-step",
    "three-searches",
    "forward-finds-best",
    "greedy-gap",
    "models-fitted",
    "criteria",
    "path-then-criterion",
    "stepwise",
    "partial-f",
    "p-value-elimination",
    "true-or-false",
)


def built_in(name: str) -> str:
    """The text of a template in the bank."""
    if name not in BANK:
        raise unknown_name("built-in template", name, BANK)
    return read_text(Path(__file__).with_name(f"{name}.md"))


def load(source: str | os.PathLike[str]) -> Iterator[Template]:
    """The template in a file, those in a folder, or the built-in one of this name."""
    path = Path(source)
    if isinstance(source, str) and source in BANK and not path.is_file():
        yield Template.read(built_in(source), f"{source} (built in)", source)
    elif path.is_dir():
        texts = {file: read_text(file) for file in sorted(path.glob("*.md"))}
        if not (files := [file for file, text in texts.items() if is_exam_template(text)]):
            raise InputError(f"there is no exam template in {path}")
        yield from (Template.read(texts[file], str(file), file.stem) for file in files)
    elif path.exists() or path.suffix or len(path.parts) > 1:
        yield Template.read(read_text(path), str(path), path.stem)
    else:
        raise unknown_name("template", str(source), BANK)
