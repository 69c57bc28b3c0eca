"""`check`: from paths to a report."""

import os
from collections.abc import Iterator
from pathlib import Path

from exactsubset.claims import Entry, Line, Report, check_text
from exactsubset.errors import InputError
from exactsubset.files import read_text


def check(*paths: str | os.PathLike[str]) -> Report:
    """Judge every claim in these files, and in the claims files within these folders."""
    files = dict.fromkeys(file for path in paths for file in _files(Path(path)))
    return Report(tuple(entry for file in files for entry in _check_file(file)))


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (Path(folder, n) for n in sorted(names) if n.lower().endswith(".claims"))


def _check_file(path: Path) -> tuple[Entry, ...]:
    try:
        return check_text(read_text(path), str(path)).entries
    except InputError as error:
        return (Entry.of_error(Line(str(path), 0, ""), error),)
