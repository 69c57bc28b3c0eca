"""The theorems that come with the package."""

from collections.abc import Iterator
from pathlib import Path
from runpy import run_path

from exactsubset.claims import Report, check_text
from exactsubset.errors import unknown_name
from exactsubset.files import read_text
from exactsubset.proofs.clock import TIME_LIMIT
from exactsubset.proofs.files import prove_file
from exactsubset.proofs.proof import Theorem
from exactsubset.proofs.results import Result

_INSTALLED = Path(__file__).resolve().parent / "theorems"
#: A wheel carries a copy of the checkout's top-level folder.
FOLDER = _INSTALLED if _INSTALLED.is_dir() else _INSTALLED.parents[2] / "proofs"


def theorem_files() -> dict[str, Path]:
    paths = sorted(FOLDER.iterdir())
    return {path.stem: path for path in paths if path.suffix in (".py", ".theorem")}


def check_theorems(*names: str, time_limit: float = TIME_LIMIT) -> Iterator[Result]:
    """The results of these theorems, or of all. No Python is loaded but the package's own."""
    files = theorem_files()
    for name in names or files:
        if name not in files:
            raise unknown_name("theorem", name, files)
        if files[name].suffix == ".theorem":
            yield from prove_file(files[name], time_limit=time_limit)
        else:
            found = run_path(str(files[name])).values()
            yield from (theorem.check() for theorem in found if isinstance(theorem, Theorem))


def check_limits() -> Report:
    """The data that shows what the theorems do not say."""
    path = FOLDER / "limits.claims"
    return check_text(read_text(path), str(path))
