"""Some rows of a sheet, by column. Large sheets are read a block at a time."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from exactsubset.datafiles.variables import Numbers

if TYPE_CHECKING:
    from exactsubset.datafiles.digits import Decimals


class Block:
    """`numbers` has the number of each row in its source."""

    def __init__(self, numbers: Sequence[int], columns: Sequence[Sequence[str]]) -> None:
        self.numbers, self._columns = numbers, columns

    def cells(self, j: int) -> Sequence[str]:
        return self._columns[j]

    def decimals(self, j: int, mark: str, missing: Collection[str]) -> Numbers | None:
        """The column, if each cell in it is a plain decimal or is missing."""
        return decimals_of(self.cells(j), mark, missing)

    @cached_property
    def has_marks(self) -> bool:
        """Whether any cell has a point or a comma."""
        return any("." in text or "," in text for text in map("".join, self._columns))


class PlainBlock(Block):
    """Full rows, held as a line for each cell. Numbers never become strings."""

    def __init__(self, numbers: Sequence[int], lines: str, width: int) -> None:
        self.numbers, self._lines, self._width = numbers, lines, width
        self.has_marks = "." in lines or "," in lines
        self._decimals: dict[str, Decimals] = {}

    def cells(self, j: int) -> Sequence[str]:
        return self._cells[j :: self._width]

    def decimals(self, j: int, mark: str, missing: Collection[str]) -> Numbers | None:
        from exactsubset.datafiles.digits import Decimals

        if mark not in self._decimals:
            self._decimals[mark] = Decimals(self._lines, mark)
        return self._decimals[mark].numbers(slice(j, None, self._width), missing)

    @cached_property
    def _cells(self) -> list[str]:
        return self._lines.split("\n")


def decimals_of(cells: Sequence[str], mark: str, missing: Collection[str] = ()) -> Numbers | None:
    from exactsubset.datafiles.digits import Decimals

    numbers = Decimals("\n".join(cells), mark).numbers(slice(None), missing)
    return numbers if numbers and len(numbers.present) == len(cells) else None
