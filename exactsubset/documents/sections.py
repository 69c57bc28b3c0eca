"""A document as examples: the claims lines, the formulas and the tables of each."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from exactsubset.claims import Entry, Line, Verdict, lines_of
from exactsubset.claims.statements import is_heading
from exactsubset.documents.pieces import Broken, Document, Formula, Piece, Remark, Table
from exactsubset.documents.prose import Context, contexts

_MARK = re.compile(r"(skip|wrong)\s*(?:#.*)?|(is|model)\s+(?![=<>≈~])([^#]*?)\s*(?:#.*)?")
_NEW_STATEMENT = re.compile(r";(?=\s*(?:given|let|example)\b)")


class Finding(NamedTuple):
    """An entry of the report, and the stretch of the document's text that it is about."""

    start: int
    end: int
    entry: Entry


class Passage(NamedTuple):
    formula: Formula
    context: Context
    table: Table | None


@dataclass
class Section:
    document: Document
    start: int
    end: int = 0
    headed: bool = False
    #: Each line in the claims language, and its offset in the text.
    lines: dict[Line, int] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    #: What the comments say of single formulas and tables: skip, wrong, is …, model ….
    marks: dict[Piece, dict[str, str]] = field(default_factory=dict)
    faults: list[Finding] = field(default_factory=list)

    def marked(self, piece: Piece | None, word: str) -> bool:
        return piece in self.marks and word in self.marks[piece]

    def argument(self, piece: Piece, word: str) -> str:
        return self.marks.get(piece, {}).get(word, "")


def finding(
    document: Document, span: tuple[int, int], entry: Entry, fault: tuple[int, int] | None = None
) -> Finding:
    """The entry, moved to the document's own words: the line of the span on which the fault is."""
    text, (start, end) = document.text, span
    at, until = fault or span
    left = max(start, text.rfind("\n", start, at) + 1)
    left += len(text[left:at]) - len(text[left:at].lstrip())
    shown = text[left:end].partition("\n")[0].rstrip()
    number, column = document.place(at)
    line = Line(document.file, number, shown, column - (at - left))
    underlined = at - left, min(until - left, len(shown))
    moved = Entry(line, entry.verdict, entry.message, entry.hints, underlined, entry.working)
    return Finding(start, end, moved)


def remarked(document: Document, span: tuple[int, int], verdict: Verdict, message: str) -> Finding:
    return finding(document, span, Entry(Line(document.file, 0, ""), verdict, message))


def sections(document: Document) -> list[Section]:
    found, context = [Section(document, 0)], dict(contexts(document))
    targets = [piece for piece in document.pieces if isinstance(piece, Formula | Table | Broken)]
    marks, table = found[0].marks, None
    for piece in document.pieces:
        table = piece if isinstance(piece, Table) else table
        within = table if table and piece.start < table.end else None
        if isinstance(piece, Formula):
            found[-1].passages.append(Passage(piece, context[piece], within))
        elif isinstance(piece, Table):
            found[-1].tables.append(piece)
        for offset, line in _lines(document, piece) if isinstance(piece, Remark) else ():
            if is_heading(line.text):
                found[-1].end = piece.start
                found.append(Section(document, piece.start, headed=True, marks=marks))
            elif not (match := _MARK.fullmatch(line.text)):
                found[-1].lines[line] = offset
            elif marked := _marked_by(document, piece, targets, within):
                for target in marked:
                    marks.setdefault(target, {})[match[1] or match[2]] = match[3] or ""
            else:
                span, problem = (offset, offset + len(line.text)), "no formula or table follows"
                found[-1].faults.append(remarked(document, span, Verdict.ERROR, problem))
    found[-1].end = len(document.text)
    return found


def _lines(document: Document, remark: Remark) -> Iterator[tuple[int, Line]]:
    """A semicolon may part the lines of a comment that is kept to one line."""
    parts = []
    for offset, text in remark.lines:
        for part in _NEW_STATEMENT.split(text):
            parts.append((offset + len(part) - len(part.lstrip()), part.strip()))
            offset += len(part) + 1
    for line in lines_of("\n".join(text for _, text in parts), document.file, first=0):
        offset = parts[line.number][0]
        yield offset, document.line(offset, line.text)


def _marked_by(
    document: Document, remark: Piece, targets: Sequence[Piece], within: Table | None
) -> Sequence[Piece]:
    """The formula before the comment on its line, or else the formula or table that is next.

    Within a table, it is the cell before the comment, with any formula in that.
    """
    index = bisect_left(targets, remark.start, key=lambda piece: piece.start)
    last = targets[max(0, index - 1) : index]
    if within:
        cells = [c for row in within.rows for c in row if c.text and c.start < remark.start][-1:]
        return [*cells, *(piece for piece in last if cells and piece.start >= cells[0].start)]
    if last and document.text.find("\n", last[0].end, remark.start) < 0:
        return last
    return targets[index : index + 1]
