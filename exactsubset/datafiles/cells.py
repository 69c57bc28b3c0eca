"""From columns of text cells to variables: numbers or a factor, but never a guess between them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import countOf

from exactsubset.datafiles.blocks import Block, decimals_of
from exactsubset.datafiles.sheets import CellError, Sheet, tidy
from exactsubset.datafiles.spelling import (
    MISSING,
    Mark,
    decimal_mark,
    looks_numeric,
    plain_number,
    value_of,
)
from exactsubset.datafiles.variables import Factor, Numbers, Variable
from exactsubset.errors import InputError
from exactsubset.leastsquares import Column
from exactsubset.numbers import ZERO, Number, Printed
from exactsubset.numbers.rounding import DECIMAL

_DECLARE = "if the column is a factor, name it in `factors`"
_FEW_ROWS = 8  # among so few, the last may be the sum of the others by chance
_NO_MARK = "\r"  # in no cell: where the mark is in doubt, only whole numbers are read at once
_TOTAL = re.compile(r"\s*(?:(?:grand )?totals?|sum|mean|average):?\s*", re.IGNORECASE)
_MEASURED = re.compile(r"[-+(<>~]?\s*[$€£¥₹]?\s*-?\.?\d")
_PRICE = re.compile(r"[-(]?[$€£¥₹]\s*-?[\d.,]+\)?|-?[\d., ]+[$€£¥₹]")


@dataclass
class Cells:
    """A sheet, with the user's word on how to read it."""

    sheet: Sheet
    wanted: Sequence[str]
    factors: Collection[str] = ()
    missing: Collection[str] = MISSING
    decimal: Mark | None = None

    def variables(self) -> dict[str, Variable]:
        header = self.sheet.header
        readers = {name: _Reader(self, header.index(name)) for name in self.wanted}
        last = None
        for block in self._blocks():
            self._check_unnamed(block)
            for reader in readers.values():
                reader.add(block)
            last = block
        if last is None:
            raise InputError(f"{self.sheet.place.rpartition(', ')[0] or 'the table'} has no rows")
        variables = {name: readers.pop(name).variable() for name in self.wanted}
        self._check_total(last, [v.column for v in variables.values() if isinstance(v, Numbers)])
        return variables

    @cached_property
    def mark(self) -> Mark | None:
        sheet = self.sheet
        used = [j for j, name in enumerate(sheet.header) if sheet.semicolons or name in self.wanted]
        cells = (chain.from_iterable(block.cells(j) for j in used) for block in self._blocks())
        return self.decimal or decimal_mark(cells, sheet.semicolons)

    def _blocks(self) -> Iterator[Block]:
        return (block for block in self.sheet.blocks() if block.numbers)

    def _check_unnamed(self, block: Block) -> None:
        """Only the first column may hold anything without a name: it is the rows' labels."""
        for j, name in enumerate(self.sheet.header):
            if j and not name:
                for row, cell in zip(block.numbers, block.cells(j), strict=True):
                    if cell.strip():
                        problem = f"`{cell:.40}` is in a column that has no name"
                        raise self.sheet.error(row, j, problem, "name the column, or remove it")

    def _check_total(self, last: Block, numbers: Sequence[Column]) -> None:
        columns = enumerate(map(last.cells, range(len(self.sheet.header))))
        j, cells = next(((j, cells) for j, cells in columns if cells[-1].strip()), (0, [""]))
        if _TOTAL.fullmatch(cells[-1]) and cells[-1] not in cells[:-1]:
            problem = f"`{cells[-1]}` marks a row that sums up the others"
            raise self.sheet.error(last.numbers[-1], j, problem, "remove the row")
        if len(numbers) > 1 and len(numbers[0]) > _FEW_ROWS and all(map(_ends_in_total, numbers)):
            problem, hint = "the last row is the sum of the others", "if it is data, move it up"
            raise self.sheet.error(last.numbers[-1], j, problem, f"remove it or, {hint}")


@dataclass
class _Reader:
    """One column, read a block at a time."""

    cells: Cells
    index: int
    parts: list[Numbers] = field(default_factory=list)
    labels: list[str | None] = field(default_factory=list)
    #: The row in which each word, and the first number, is first seen.
    words: dict[str, int] = field(default_factory=dict)
    first_number: int | None = None

    @property
    def declared(self) -> bool:
        return self.cells.sheet.header[self.index] in self.cells.factors

    def add(self, block: Block) -> None:
        quick = self.cells.sheet.large and not (self.declared or self.words)
        if quick and (part := self._at_once(block)):
            self._append(part)
            self.first_number = self.first_number or block.numbers[part.present.find(1)]
        else:
            self._add_each(block.numbers, block.cells(self.index))

    def _add_each(self, rows: Sequence[int], texts: Sequence[str]) -> None:
        numbers: dict[str, Number] = {}
        words: dict[str, str] = {}
        first_rows = dict(zip(reversed(texts), reversed(rows), strict=True))
        for text in dict.fromkeys(texts):
            if text.strip() not in self.cells.missing:
                if not self.declared and (x := self._number(text, first_rows[text])) is not None:
                    numbers[text] = x
                    self.first_number = self.first_number or first_rows[text]
                else:
                    words[text] = tidy(text)
                    self.words.setdefault(words[text], first_rows[text])
        if not numbers:
            self.labels += map(words.get, texts)
        if not words:
            column = Column.of_numbers([numbers.get(text, ZERO) for text in texts])
            self._append(Numbers(column, bytes(map(numbers.__contains__, texts))))
        if self.words and self.first_number:
            raise self._mixed(self.first_number, sum(map(words.__contains__, texts)) / len(texts))

    def variable(self) -> Variable:
        if not self.words:
            return Numbers.joined(self.parts)
        if not self.declared:
            self._check_levels()
        levels = _levels(self.words)
        labels = [label and levels[label] for label in self.labels]
        return Factor.of(labels, list(dict.fromkeys(levels.values())))

    def _append(self, part: Numbers) -> None:
        """Parts are joined as they mount up. Joining all at the end would double the memory."""
        self.parts.append(part)
        if len(self.parts) >= 30 and len(part.present) * len(self.parts) * 4 > len(
            self.parts[0].present
        ):
            self.parts = [Numbers.joined(self.parts)]

    def _at_once(self, block: Block) -> Numbers | None:
        """A block of ordinary decimals, with its cells tidied only as far as they need."""
        missing, mark = self.cells.missing, self.cells.mark if block.has_marks else "."
        as_written = not any(
            map(looks_numeric, {*missing} - MISSING)
        )  # -99 must be seen as text first
        if as_written and (numbers := block.decimals(self.index, mark or _NO_MARK, missing)):
            return numbers
        texts = [text.strip() for text in block.cells(self.index)]
        if not (mark and any(map(looks_numeric, texts[:100]))):
            return None
        plain = ["" if text in missing else plain_number(text, mark) or "?" for text in texts]
        return decimals_of(plain, ".", [""])

    def _number(self, text: str, row: int) -> Number | None:
        point, comma = plain_number(text, "."), None
        if point is None or "." in text or "," in text:
            comma = plain_number(text, ",")
            if point != comma:
                point = self._marked(text, row, point, comma)
        try:
            return None if point is None else value_of(point)[0]
        except InputError as error:
            raise self._error(row, error.message, error.hint) from None

    def _marked(self, text: str, row: int, point: str | None, comma: str | None) -> str:
        """The reading under the sheet's decimal mark."""
        if (mark := self.cells.mark) is None:
            problem = f"`{text.strip()}` may be {point} or {comma}, and no other cell tells which"
            raise self._error(row, problem, "set `decimal` to point or comma")
        if plain := point if mark == "." else comma:
            return plain
        habit = "points" if mark == "." else "commas"
        raise self._error(row, f"`{text.strip()}` is no number in a file with decimal {habit}")

    def _mixed(self, number: int, share_of_words: float) -> CellError:
        if share_of_words > 0.8 and not self.parts:
            problem = "this is a number, in a column of words"
            return self._error(number, problem, _DECLARE)
        word, row = next(iter(self.words.items()))
        hint = f"mend the cell or list it in `missing`; {_DECLARE}"
        if row < number and not re.search(r"[#\d]|^inf$", word, re.IGNORECASE):
            hint = f"remove a row of units or a second header, or else {hint}"
        return self._error(row, f"`{word:.40}` is not a number", hint)

    def _check_levels(self) -> None:
        """Refuse words that are unlikely to be meant as the levels of a factor."""
        (first, row), *_ = self.words.items()
        count, rows = len(self.words), len(self.labels) - self.labels.count(None)
        measured = count > rows / 2 and all(map(_MEASURED.match, self.words))
        if measured or all(map(_PRICE.fullmatch, self.words)):
            problem = f"`{first:.40}` is not a plain number"
            raise self._error(row, problem, f"remove the units, or exclude the column; {_DECLARE}")
        if count == rows > 2:
            problem = f"every row has a word of its own here, such as `{first:.40}`"
            raise self._error(row, problem, f"exclude a column of labels; {_DECLARE}")
        spellings: dict[str, str] = {}
        for word, row in self.words.items():
            other = spellings.setdefault(_folded(word), word)
            if other != word:
                problem = f"`{word:.40}` may or may not be the level `{other:.40}`"
                hint = "spell them alike, or name the column in `factors` to keep both"
                raise self._error(row, problem, hint)

    def _error(self, row: int, problem: str, hint: str = "") -> CellError:
        return self.cells.sheet.error(row, self.index, problem, hint)


def _ends_in_total(column: Column) -> bool:
    values, last = column.values, column.values[-1]
    return column.whole and last != 0 and sum(values) == 2 * last and countOf(values, last) == 1


def _folded(word: str) -> str:
    visible = "".join(filter(str.isprintable, word))
    return unicodedata.normalize("NFKC", visible).casefold().rstrip(".")


def _levels(words: Collection[str]) -> dict[str, str]:
    """Each word's level, in R's order: numbers by value, and words as a dictionary has them."""
    if not all(map(DECIMAL.fullmatch, words)):
        order = sorted(
            words, key=lambda w: (unicodedata.normalize("NFD", w).casefold(), w.swapcase())
        )
        return {word: word for word in order}
    values = {word: Printed.read(word).value for word in words}
    names = {x: str(x) if x.q == 1 and "%" not in word else word for word, x in values.items()}
    return {word: names[values[word]] for word in sorted(words, key=values.__getitem__)}
