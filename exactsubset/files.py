"""Reading and writing users' files, with errors that name the file."""

import csv
import io
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from exactsubset.errors import InputError, Refused

MAX_TEXT_BYTES = 50_000_000


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise Refused(f"{path} is larger than {MAX_TEXT_BYTES // 10**6} MB")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} of {path} is not UTF-8", "save the file as UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def csv_text(columns: Mapping[str, Sequence[str]]) -> str:
    """Columns of numbers as CSV. A name is not altered, so that the file reads back the same."""
    for name in columns:
        if name.lstrip().startswith(tuple("=+-@")):
            raise InputError(f"a spreadsheet would run the name `{name}` as a formula", "rename it")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def write_file(path: Path, content: str | bytes) -> None:
    write_files({path: content})


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write every file in full before replacing any, so that a failure leaves them as they were."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            data, target = content.encode() if isinstance(content, str) else content, path.resolve()
            if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
                path.write_bytes(data)
                continue
            drafts[path] = target.parent / f".{target.name}.{os.getpid()}.tmp"
            drafts[path].write_bytes(data)
            if target.exists():
                shutil.copymode(target, drafts[path])
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
