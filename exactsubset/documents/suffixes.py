"""Which files are documents. This imports no parser, so it is cheap to ask."""

import re
from pathlib import Path

MARKDOWN = frozenset({".md", ".markdown", ".qmd", ".rmd"})
LATEX = frozenset({".tex", ".ltx"})
NOTEBOOK = frozenset({".ipynb"})
TEXT = frozenset({".txt", ".text"})

_TEMPLATE = re.compile(r"---\s*\n(?:(?!---).*\n)*?exam-template\s*:")
_REMARK = re.compile(rb"(?:!--|```|~~~|%)(?:[\s{.\",]|\\n){0,40}claims\b", re.IGNORECASE)


def is_document(path: Path) -> bool:
    return path.suffix.lower() in MARKDOWN | LATEX | NOTEBOOK | TEXT


def is_exam_template(text: str) -> bool:
    return bool(_TEMPLATE.match(text))


def may_hold_premises(content: bytes) -> bool:
    """False only for a file with none. Without its NULs, UTF-16 is noticed too, and refused."""
    return bool(_REMARK.search(content.replace(b"\0", b"")))
