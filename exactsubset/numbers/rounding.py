"""Decimals: what a printed number stands for, and how to print one correctly rounded."""

from __future__ import annotations

import re
from dataclasses import dataclass
from math import log10

from flint import fmpq, fmpz

from exactsubset.errors import InputError
from exactsubset.numbers.powers import MAX_DIGITS, too_long
from exactsubset.numbers.quantity import Number, balls, floor

_TEN = fmpq(10)
DECIMAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?(%?)")


@dataclass(frozen=True, slots=True)
class Printed:
    """A number as printed, with its decimal places: 0.670 has 3, 1200 has 0, 1.2e3 has -2."""

    value: fmpq
    places: int

    @staticmethod
    def read(text: str) -> Printed:
        match = DECIMAL.fullmatch(text)
        if not match:
            raise InputError(f"`{text}` is not a decimal number")
        minus, whole, fraction, exponent, percent = match.groups("0")
        if len(exponent) > 9 or len(whole + fraction) + abs(int(exponent)) > MAX_DIGITS:
            raise too_long()
        places = len(fraction) - int(exponent) + 2 * len(percent)
        return Printed(fmpz(minus.strip("+") + whole + fraction) / _TEN**places, places)

    @property
    def interval(self) -> tuple[fmpq, fmpq]:
        """All that rounds to this number. It is closed: an exact half may go either way."""
        half = _TEN**-self.places / 2
        return self.value - half, self.value + half

    def matches(self, x: Number) -> bool:
        low, high = self.interval
        return low <= x <= high


def fixed(x: Number, places: int) -> str:
    """x to this many decimal places, with a half rounded away from zero."""
    units = floor(abs(x) * _TEN**places + fmpq(1, 2))
    minus = "-" if units and x < 0 else ""
    if places <= 0:
        return minus + str(units * fmpz(10) ** -places)
    digits = str(units).rjust(places + 1, "0")
    return f"{minus}{digits[:-places]}.{digits[-places:]}"


def decimal_text(x: Number, digits: int = 7) -> str:
    """x to this many significant digits, without trailing zeros. Whole digits are not cut."""
    if not x:
        return "0"
    exponent = _leading_exponent(abs(x))
    if not -7 <= exponent < 21:
        return f"{decimal_text(x / _TEN**exponent, digits)}e{exponent}"
    text = fixed(x, max(0, digits - 1 - exponent))
    return text.rstrip("0").rstrip(".") if "." in text else text


def _leading_exponent(x: Number) -> int:
    mantissa, twos = next(b for b in balls(x) if b.rel_accuracy_bits() > 8).mid().man_exp()
    exponent = int((int(twos) + mantissa.bit_length()) * log10(2)) + 1
    while x < _TEN**exponent:
        exponent -= 1
    return exponent
