"""How a cell spells a number, or the lack of one."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

from exactsubset.errors import InputError
from exactsubset.numbers import Number, Printed, to_number

Mark: TypeAlias = Literal[".", ","]

MISSING = frozenset(
    {"", ".", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null"}
)


def _decimal(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} '’])\d{{3}}(?:(?P=gap)\d{{3}})*"
    digits = rf"(?=[{mark}]?\d)(?:{grouped}|\d*)(?:[{mark}]\d*)?"
    return re.compile(rf"[-+]?{digits}(?:[eE][-+]?\d+)?(?: ?%)?", re.ASCII)


_DECIMALS = {".": _decimal(".", ","), ",": _decimal(",", ".")}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
# Superscripts and ½ are left alone: 10² is not 102.
_ASCII = {c: unicodedata.normalize("NFKC", chr(c)) for c in (*range(0xFF01, 0xFF5F), 0xA0, 0x202F)}
_ASCII |= {0x2009: " ", ord("−"): "-", ord("–"): "-"}
_EXACT = re.compile(r"[-+]?\d+/\d+|[-+*/(). \d]*(?:(?:sqrt\(|√)[-+*/(). \d]+)+", re.ASCII)


def plain_number(text: str, mark: Mark = ".") -> str | None:
    """The number as a claim would spell it: 183663.30 for 183,663.30. None if it is no number."""
    text = text.strip() if text.isascii() else text.translate(_ASCII).strip()
    if _DECIMALS[mark].fullmatch(text):
        return text.translate(_PLAIN[mark]).removeprefix("+")
    return text if _EXACT.fullmatch(text) else None


def value_of(plain: str) -> tuple[Number, Printed | None]:
    """The value of a `plain_number`, and its printed digits unless it is a fraction or a root."""
    if _EXACT.fullmatch(plain):
        return to_number(plain), None
    printed = Printed.read(plain)
    return printed.value, printed


def looks_numeric(text: str) -> bool:
    return bool(plain_number(text, ".") or plain_number(text, ","))


def decimal_mark(blocks: Iterable[Iterable[str]], semicolons: bool) -> Mark | None:
    """The mark that the cells show to be the decimal one. None if they leave it open.

    1,234 shows nothing. Nor does 1.234 between semicolons, which are the habit of countries
    that group thousands with points.
    """
    usual: Mark = "," if semicolons else "."
    shown: Mark | None = None
    for cells in blocks:
        for cell in cells:
            if "." in cell or "," in cell:
                point, comma = plain_number(cell, "."), plain_number(cell, ",")
                if point and "." in cell and not semicolons:
                    return "."
                if bool(point) != bool(comma):
                    shown = "." if point else ","
                    if shown == usual:
                        return shown
        if shown:  # a later cell of the other kind is then an error, which names it
            break
    return shown


def mark_named(name: str | None) -> Mark | None:
    marks: dict[str | None, Mark] = {".": ".", "point": ".", ",": ",", "comma": ","}
    if name is not None and name not in marks:
        raise InputError(f"the decimal mark is point or comma, not `{name}`")
    return marks.get(name)
