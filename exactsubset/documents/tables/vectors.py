"""A table with an observation in each row: the data, and what is worked out from it row by row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from exactsubset.documents.formulas.models import Names
from exactsubset.documents.formulas.notation import Notation
from exactsubset.documents.formulas.tokens import tokenize
from exactsubset.documents.formulas.translation import translate
from exactsubset.documents.pieces import Macro
from exactsubset.documents.tables.grid import Box, Column, Figure, Grid, Unread, respelt, tokens_of
from exactsubset.errors import InputError
from exactsubset.syntax import split_name

_SUMMARY = re.compile(r"(?:totals?|sums?|means?|averages?|\\sum|Σ)\W*", re.IGNORECASE)
_IN_WORDS = {"fitted": r"\hat y", "predicted": r"\hat y", "fit": r"\hat y", "residual": r"\hat e"}


class Strip(NamedTuple):
    heading: Box
    boxes: Sequence[Box]

    @property
    def name(self) -> str:
        """x1 for x_{i1}, and cost for "cost (£)"."""
        text = re.sub(r"\s+\(.*\)$", "", self.heading.text)
        return respelt(re.sub(r"_i,?(?![a-z]{2})|(?<=_\d),?i\b", "", text), ())

    @property
    def counts_rows(self) -> bool:
        return [box.text for box in self.boxes] == [str(i + 1) for i in range(len(self.boxes))]


def strips_of(grid: Grid) -> tuple[list[Strip], list[Unread]]:
    """The numeric columns, or the rows if the table runs across, and the totals left out."""
    if all(box.number or not box.text for box in grid[0][1:]):
        grid = [list(boxes) for boxes in zip(*grid, strict=True)]
    totals = [row[0] for row in grid[1:] if _SUMMARY.fullmatch(row[0].text)]
    grid = [row for row in grid if row[0] not in totals]
    strips = [Strip(heading, boxes) for heading, *boxes in zip(*grid, strict=True)]
    first = strips[0]
    labels = not all(box.number for box in first.boxes) or (
        first.counts_rows and not re.fullmatch(r"[a-hu-z]\d*", first.name, re.IGNORECASE)
    )
    return strips[labels:], [Unread(box, "a row of totals is not read") for box in totals]


def data_vectors(strips: Sequence[Strip]) -> Iterator[tuple[Strip, str]]:
    """The columns that are headed by a name of their own, each with its vector."""
    names = [strip.name for strip in strips]
    for strip in strips:
        named = re.fullmatch(r"[^\W\d][\w .]*", strip.name) and not _in_words(strip)
        if named and len(strip.boxes) > 1 and not split_name(strip.name, names):
            yield strip, f"({', '.join(box.number or '' for box in strip.boxes)})"


def vector_column(strip: Strip, notation: Notation, macros: Mapping[str, Macro]) -> Column | Unread:
    def expression(chosen: dict[str, Names]) -> str:
        words = _in_words(strip)
        tokens = tokenize(words, 0, {}) if words else tokens_of(strip.heading.cell, macros)
        reading = replace(notation, chosen=chosen, index="i")
        return notation.defined(strip.name) or translate(tokens, reading)

    try:
        usual = expression({})
        others = [expression({"": model}) for model in notation.choices.get("", ())]
    except InputError as error:
        return Unread(strip.heading, error.message)
    if not notation.scope.has_source or notation.scope.source.n != len(strip.boxes):
        return Unread(strip.heading, "this table does not have a row for each row of the data")
    readings = {
        f"as {text}": [
            Figure(box, f"{text if text.isidentifier() else f'({text})'}[{i}]", box.number)
            for i, box in enumerate(strip.boxes, 1)
            if box.number
        ]
        for text in [usual, *others]
    }
    return Column(strip.heading, readings, certain=False)


def _in_words(strip: Strip) -> str:
    return _IN_WORDS.get(re.sub(r"s$| values?$", "", strip.name.casefold()), "")
