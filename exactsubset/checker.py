"""`check`: from paths to a report."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from exactsubset.claims import Entry, Line, Report, check_text
from exactsubset.documents.suffixes import is_document, is_exam_template, may_hold_premises
from exactsubset.errors import InputError
from exactsubset.files import MAX_TEXT_BYTES, read_text, write_file

if TYPE_CHECKING:
    from exactsubset.documents.sections import Finding

PathLike = str | os.PathLike[str]


class Checked(NamedTuple):
    """One file. `findings` place a document's entries in its text."""

    path: Path
    text: str
    entries: tuple[Entry, ...]
    findings: list[Finding] | None = None


def check(*paths: PathLike, strict: bool = False, html: PathLike | None = None) -> Report:
    """Judge every claim in these files, and in the claims files and documents of these folders.

    With `strict`, a document fails if it states a number that could not be checked. `html` names
    a file for a page that shows each document with its numbers marked.
    """
    named = {Path(path) for path in paths}
    files = dict.fromkeys(file for path in paths for file in _files(Path(path)))
    if html is not None and (Path(html).suffix.lower() == ".claims" or is_document(Path(html))):
        raise InputError(f"the report would be written over {html}", "end its name in .html")
    checked = [one for file in files if (one := check_file(file, named=file in named))]
    report = Report(tuple(entry for one in checked for entry in one.entries), strict)
    if html is not None:
        _write_page(Path(html), report, checked)
    return report


def check_file(path: Path, named: bool = True) -> Checked | None:
    """None for a document that was not `named`, and that holds no premises or is a template."""
    try:
        if is_document(path):
            return _check_document(path, named)
        text = read_text(path)
        return Checked(path, text, check_text(text, str(path)).entries)
    except InputError as error:
        return Checked(path, "", (Entry.of_error(Line(str(path), 0, ""), error),))


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        files = (Path(folder, name) for name in sorted(names))
        yield from (file for file in files if file.suffix.lower() == ".claims" or is_document(file))


def _check_document(path: Path, named: bool) -> Checked | None:
    if not named and not _worth_reading(path):
        return None
    if is_exam_template(text := read_text(path)):
        if named:
            raise InputError("this is an exam template", "run `exactsubset exam` on it")
        return None

    from exactsubset.documents.checking import check_document
    from exactsubset.documents.formats import read_document

    document = read_document(text, str(path))
    if not named and not document.holds_premises:
        return None
    findings = check_document(document)
    return Checked(path, document.text, tuple(found.entry for found in findings), findings)


def _worth_reading(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return may_hold_premises(file.read(MAX_TEXT_BYTES))
    except OSError:
        return path.exists()  # reading it again reports why it cannot be read


def _write_page(path: Path, report: Report, checked: Iterable[Checked]) -> None:
    from exactsubset.documents.page import Sheet, by_line, page

    sheets = [
        Sheet(str(file), text, by_line(text, entries) if findings is None else findings)
        for file, text, entries, findings in checked
    ]
    write_file(path, page(report, sheets).encode(errors="replace"))
