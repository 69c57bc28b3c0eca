"""The tables of R's `step`, `add1` and `drop1`, whose rows are moves from a current model."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from exactsubset.datafiles.tables.grids import Cell, Strip
from exactsubset.leastsquares import Subset

CURRENT = "<none>"
_MOVE = re.compile(r"([-+−]?)\s*(.*)")


class Moves(NamedTuple):
    current: Subset
    subsets: list[list[str]]
    #: The number of columns of each predictor that has several.
    df: dict[str, int]


def moves_of(strips: Sequence[Strip], current: Sequence[str] | None) -> Moves | None:
    """None unless the table has `<none>` for the current model, and a move in each other row."""
    cells = next((strip.cells for strip in strips if CURRENT in strip.texts), None)
    if cells is None:
        return None
    moves = [_move(cell) for cell in cells]
    if current is None:
        current = [name for sign, name in moves if sign == "-"]
        if not current:
            hint = "put its formula above the table, as R does, or give it as `current`"
            at = next(cell for cell in cells if cell.text == CURRENT)
            raise at.error(f"`{CURRENT}` is the current model, which the table does not name", hint)
    subsets = []
    for cell, (sign, name) in zip(cells, moves, strict=True):
        if sign and (name in current) != (sign == "-"):
            raise cell.error(f"`{cell.text}` is no move from {{{', '.join(current)}}}")
        subsets.append([x for x in [*current, name] if x and (x != name or name not in current)])
    counts = next((s.texts for s in strips if s.heading.text.casefold() == "df"), [])
    df = {n: int(k[:9]) for (_, n), k in zip(moves, counts, strict=False) if n and k.isdecimal()}
    return Moves(frozenset(current), subsets, {name: k for name, k in df.items() if k != 1})


def formula_members(formula: str) -> list[str]:
    """The terms in `y ~ a + b`."""
    terms = re.split(r"\+(?![^(]*\))", formula.partition("~")[2])
    return [name for name in map(_name, terms) if name not in ("", "1")]


def _move(cell: Cell) -> tuple[str, str]:
    match = _MOVE.fullmatch(cell.text)
    assert match
    return match[1].replace("−", "-"), "" if cell.text == CURRENT else _name(match[2])


def _name(term: str) -> str:
    return term.strip().strip("`")
