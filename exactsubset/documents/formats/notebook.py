"""The Markdown cells of a Jupyter notebook, with each place traced back to the JSON file."""

import json
import re
from bisect import bisect_right
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from exactsubset.documents.formats.markdown import MarkdownReader
from exactsubset.documents.pieces import Document, places_in
from exactsubset.errors import InputError

_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.")


class _String(str):
    """A JSON string, and the offsets in the file between which it is spelt."""

    span: tuple[int, int]


def read_notebook(source: str, file: str) -> Document:
    texts, parts, length = [], [], 0
    # From each of these offsets in the text on, the file runs ahead of it by this much.
    offsets, leads = [0], [0]
    for strings in _markdown_cells(source, file):
        first = length
        for string in strings:
            start, end = string.span
            offsets.append(length)
            leads.append(start - length)
            for escape in _ESCAPE.finditer(source, start, end):
                offsets.append(escape.start() - leads[-1] + 1)
                leads.append(leads[-1] + len(escape[0]) - 1)
            length += len(string)
        texts.append("".join(strings).replace("\r", " ") + "\n\n")
        parts.append((first, length))
        length += 2
    in_file = places_in(source)

    def place(offset: int) -> tuple[int, int]:
        return in_file(offset + leads[bisect_right(offsets, offset) - 1])

    reader = MarkdownReader("".join(texts))
    return Document(file, reader.text, reader.read(parts), place, reader.macros)


def _markdown_cells(source: str, file: str) -> list[list[_String]]:
    def parse_string(text: str, start: int, strict: bool) -> tuple[_String, int]:
        value, end = scanstring(text, start, strict)
        string = _String(value)
        string.span = start, end
        return string, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string = parse_string
    decoder.scan_once = py_make_scanner(decoder)
    try:
        cells = [
            c["source"] for c in decoder.decode(source)["cells"] if c["cell_type"] == "markdown"
        ]
        cells = [[cell] if isinstance(cell, str) else list(cell) for cell in cells]
        if all(isinstance(string, _String) for cell in cells for string in cell):
            return cells
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno} of {file} is not JSON: {error.msg}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        pass
    raise InputError(f"{file} is not a notebook in format 4", "open it in Jupyter and save it")
