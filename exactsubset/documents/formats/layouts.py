"""The tables of Markdown that markdown-it does not find: those in HTML, and Pandoc's."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser

from exactsubset.documents.pieces import Broken, Cell, Table, line_starts

#: The first rule of a grid table, or the dashes under the headings of a simple one.
RULE = r"^[ ]{0,3}(?:\+(?:[-=:]+\+){2,}|-{2,}(?:[ ]+-{2,})+)[ ]*$"

_TAGS = re.compile(r"<!--.*?-->|</?(?:b|i|em|strong|su[bp]|span|p|code)\b[^<>]*>", re.DOTALL)
_LINE = re.compile(r"\n([^\n]*\S[^\n]*)")
_DASHES = re.compile(r"[-+=: ]+")
_BETWEEN_BARS = re.compile(r"(?<=\|)(?:\\.|[^|\\])+(?=\|)")
_BETWEEN_GAPS = re.compile(r"\S+(?: \S+)*")
_IRREGULAR = "a table is read only if each cell has one row and one column"


def cell_at(start: int, source: str) -> Cell:
    text = source.strip()
    start += source.find(text)
    words = unescape(_TAGS.sub("", text)).strip()
    return Cell(start, start + len(text), words.strip("*_`") or words)


def pandoc_table(text: str, start: int, end: int, limit: int) -> Table | Broken | None:
    """The table that has a `RULE` from `start` to `end`, if it holds a digit."""
    rule, lines = text[start:end], list(_lines_after(text, end, limit))
    if not any(re.search("[0-9]", line) for _, line in lines):
        return None
    ruled = [bool(_DASHES.fullmatch(line)) for _, line in lines]
    if "+" in rule:
        pattern, width = _BETWEEN_BARS, rule.count("+") - 1
        regular = all(ruled[1::2])
    else:
        above = text.rfind("\n", 0, max(start - 1, 0)) + 1
        lines.insert(0, (above, text[above:start].rstrip()))
        pattern, width = _BETWEEN_GAPS, len(rule.split())
        # Text above the headings is more of them, or the top of a table with rows of many lines.
        regular = not text[text.rfind("\n", 0, max(above - 1, 0)) + 1 : above].strip()
    rows = tuple(
        tuple(cell_at(offset + cell.start(), cell[0]) for cell in pattern.finditer(line))
        for offset, line in lines
        if not _DASHES.fullmatch(line)
    )
    first, last = min(start, lines[0][0]), lines[-1][0] + len(lines[-1][1])
    if regular and all(len(row) == width for row in rows):
        return Table(first, last, rows)
    return Broken(first, last, _IRREGULAR)


def html_table(text: str, start: int, end: int) -> Table | Broken:
    reader = _HtmlReader(text[start:end], start)
    reader.feed(reader.source)
    if reader.regular:
        return Table(start, end, tuple(tuple(row) for row in reader.rows if row))
    return Broken(start, end, _IRREGULAR)


def _lines_after(text: str, position: int, limit: int) -> Iterator[tuple[int, str]]:
    """Up to the next blank line."""
    while line := _LINE.match(text, position, limit):
        yield line.start(1), line[1]
        position = line.end()


class _HtmlReader(HTMLParser):
    def __init__(self, source: str, start: int) -> None:
        super().__init__()
        self.source, self.start, self.starts = source, start, line_starts(source)
        self.rows: list[list[Cell]] = [[]]
        self.regular = True
        #: Where the open cell's text starts, and how many columns it spans.
        self.opened: tuple[int, int] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)  # a cell need not be closed
        spans = {name: value or "1" for name, value in attrs}
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            columns = re.fullmatch("[0-9]{1,2}", spans.get("colspan", "1"))
            self.regular &= bool(columns) and spans.get("rowspan", "1") == "1"
            left = self._offset() + len(self.get_starttag_text() or "")
            self.opened = left, int(columns[0]) if columns else 1
        elif tag == "table" and self._offset():
            self.regular = False

    def handle_endtag(self, tag: str) -> None:
        if self.opened and tag in ("td", "th", "tr", "thead", "tbody", "tfoot", "table"):
            (left, columns), self.opened = self.opened, None
            cell = cell_at(self.start + left, self.source[left : self._offset()])
            self.rows[-1] += [cell, *[Cell(cell.end, cell.end, "")] * (columns - 1)]

    def _offset(self) -> int:
        line, column = self.getpos()
        return self.starts[line - 1] + column
