"""A table's cells as plain text, and what the three kinds of table are read into."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exactsubset.claims import Scope
from exactsubset.datafiles import plain_number
from exactsubset.documents.formulas.notation import Notation
from exactsubset.documents.formulas.tokens import Token, tokenize
from exactsubset.documents.formulas.translation import translate
from exactsubset.documents.pieces import Cell, Macro, Table, blanked
from exactsubset.errors import InputError

_DELIMITERS = re.compile(r"(?<!\\)\$|\\[()]")
_PRINTED = {r"\{": "{", r"\}": "}", r"\&": "&", r"\checkmark": "✓", r"\#": "#", r"\bullet": "•"}
_PRINTED |= {"{": "", "}": "", "¤": "", r"\dagger": "†", r"\textbullet": "•"}


class Box(NamedTuple):
    """A cell, its plain text, and the number that it holds, as a claim would spell it."""

    cell: Cell
    text: str
    number: str | None

    @property
    def span(self) -> tuple[int, int]:
        return self.cell.start, self.cell.end


class Figure(NamedTuple):
    """A cell that states the value of an expression."""

    box: Box
    expression: str
    value: str

    @property
    def claim(self) -> str:
        """In a table, even a whole number is rounded."""
        if self.value.startswith("<"):
            return f"{self.expression} {self.value}"
        rounded = re.fullmatch(r"-?[0-9.]+(?:[eE][-+]?[0-9]+)?%?", self.value)
        return f"{self.expression} {'≈' if rounded else '='} {self.value}"


class Column(NamedTuple):
    """The ways in which one column may be read, by name. The first is the usual one.

    A column that is not `certain` is checked only under a reading that most of its cells bear out.
    """

    heading: Box
    readings: Mapping[str, Sequence[Figure]]
    certain: bool = True


class Unread(NamedTuple):
    box: Box
    reason: str
    wrong: bool = False


Grid = list[list[Box]]


def grid_of(table: Table, macros: Mapping[str, Macro]) -> Grid:
    width = max(map(len, table.rows), default=0)
    rows = [[_box(cell, macros) for cell in row] for row in table.rows]
    return [
        row + [Box(Cell(row[-1].cell.end, row[-1].cell.end, ""), "", None)] * (width - len(row))
        for row in rows
        if row
    ]


def tokens_of(cell: Cell, macros: Mapping[str, Macro]) -> list[Token]:
    return tokenize(blanked(_DELIMITERS, cell.text), 0, macros)


def respelt(text: str, names: Sequence[str]) -> str:
    """The text with X_1 written as x1, if that is how the data has it."""
    known = {name.replace("_", "").casefold(): name for name in names}

    def spelt(word: re.Match[str]) -> str:
        plain = re.sub(r"_(?=[0-9])", "", word[0])
        return word[0] if word[0] in names else known.get(plain.replace("_", "").casefold(), plain)

    return re.sub(r"\w+", spelt, text)


def _box(cell: Cell, macros: Mapping[str, Macro]) -> Box:
    text = "-" if re.fullmatch("-+", cell.text) else cell.text
    if re.search(r"[\\${}~]", text):
        try:
            text = _plain(tokens_of(cell, macros))
        except InputError:
            return Box(cell, text, None)
    return Box(cell, text, plain_number(text.rstrip("*†")))


def _plain(tokens: Sequence[Token]) -> str:
    if any(token.kind in (r"\frac", r"\sqrt", "×") for token in tokens) and tokens[1:]:
        return re.sub(r"^-\(([^()]*)\)$", r"-\1", translate(tokens, Notation(Scope())))
    text, end = "", 0
    for token in tokens:
        spaced = token.start > end or token.space
        text += " " * bool(spaced and text[-1:] not in "_^-") + _PRINTED.get(
            token.kind, token.value
        )
        end = token.end
    text = re.sub(r"([_^]) | (?=[_^])", r"\1", text)
    return re.sub(r"\\bar *R\b", "adj R", re.sub(r"\^(?=[*†]+$)", "", text)).strip()
