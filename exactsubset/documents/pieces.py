"""A document, whatever its format: its text, and the pieces of it that say something to check."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from exactsubset.claims import Line

Place: TypeAlias = Callable[[int], tuple[int, int]]

_VALUE = re.compile(
    r"(?:\$|\\\))[ ~]*([=≈][ ~]*[-−]?[0-9]*\.?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:\\%)?)"
)
_AFTER_A_VALUE = re.compile(
    r"[.,;:](?![0-9.])|[ ]*(?:[)|&]|\\\\|\n\s*\n|\n?\Z)"
    r"|\s+(?:and|but|for|on|so|which|while|whereas|with)\b"
)


@dataclass(frozen=True, slots=True)
class Piece:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Formula(Piece):
    """The TeX between the delimiters. What is no part of it, such as a comment, is blanked."""

    text: str


@dataclass(frozen=True, slots=True)
class Remark(Piece):
    """A `claims` comment or block: each of its lines, with the offset where that starts."""

    lines: tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Cell(Piece):
    """`text` is TeX with no markup around it."""

    text: str


@dataclass(frozen=True, slots=True)
class Table(Piece):
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, slots=True)
class Broken(Piece):
    """Text that may hold claims, but is not well formed."""

    reason: str


class Macro(NamedTuple):
    """`body` is None for a definition that is not followed, so that no use of it is read."""

    parameters: int
    body: str | None


@dataclass(frozen=True)
class Document:
    """`place` takes an offset in `text` to a line and a column of the file."""

    file: str
    text: str
    pieces: Sequence[Piece]
    place: Place
    macros: Mapping[str, Macro] = field(default_factory=dict)

    @property
    def holds_premises(self) -> bool:
        return any(isinstance(piece, Remark) for piece in self.pieces)

    def line(self, offset: int, text: str) -> Line:
        number, column = self.place(offset)
        return Line(self.file, number, text, column)


def with_values(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces, with each formula taking in a value that is typed after it: $R^2$ = 0.98."""

    def extended(piece: Piece) -> Piece:
        if not isinstance(piece, Formula) or not (value := _VALUE.match(text, piece.end)):
            return piece
        if not _AFTER_A_VALUE.match(text, value.end()):
            return Broken(piece.start, value.end(), "this runs on outside its formula")
        closer = " " * (value.start(1) - piece.end)
        return Formula(piece.start, value.end(), piece.text + closer + value[1])

    return list(map(extended, pieces))


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer("\n", text))]


def places_in(text: str) -> Place:
    starts = line_starts(text)

    def place(offset: int) -> tuple[int, int]:
        number = bisect_right(starts, offset)
        return number, offset - starts[number - 1] + 1

    return place


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with spaces in place of each match, so that all else keeps its offset."""
    return pattern.sub(lambda match: " " * len(match[0]), text)
