"""Arrays of floats as their shortest decimal spellings: what `repr` gives, many at a time."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import numpy as np

from exactsubset.leastsquares.wholes import Array, Wholes, carried, shifted

_LOWEST, _HIGHEST = -30, 50
_EXACT_POWERS = [Fraction(10) ** k for k in range(_LOWEST, _HIGHEST + 1)]
# Each power of ten as the sum of two floats, to a relative error of 2⁻¹⁰⁶.
_HEADS = np.array([float(power) for power in _EXACT_POWERS])
_TAILS = np.array([float(power - Fraction(float(power))) for power in _EXACT_POWERS])
# Distances below are at most 100, and are computed to within 1e-13.
_MARGIN = 1e-9


def decimal_rows(rows: Array) -> Iterator[tuple[Wholes, int]]:
    """Each row of finite float64s as whole numbers, with the decimal places that they share."""
    digits, places, short = _short(rows)
    brief = iter(
        zip(carried(digits[None, short]).swapaxes(0, 1), places[short].tolist(), strict=True)
    )
    full = _full(rows[~short])
    for is_short in short:
        limbs, shared = next(brief if is_short else full)
        yield Wholes(limbs), shared


def _short(rows: Array) -> tuple[Array, Array, Array]:
    """Try 15 digits for a row's largest entry. No two such decimals are the same float."""
    largest = np.abs(rows).max(axis=1, initial=1e-8)
    places = np.clip(14 - np.floor(np.log10(largest)).astype(np.int64), 0, 22)
    scale = _HEADS[places - _LOWEST][:, None]  # exact up to 10²², so the division rounds once
    rounded = np.rint(rows * scale)
    short = (rounded / scale == rows).all(axis=1) & (np.abs(rounded).max(axis=1) < 1e15)
    digits = np.zeros(rows.shape, np.int64)
    if short.any():
        digits[short] = rounded[short]
        for zeros in 16, 8, 4, 2, 1:
            fewer = digits // 10**zeros
            spare = (fewer * 10**zeros == digits).all(axis=1) & (places >= zeros)
            digits[spare] = fewer[spare]
            places[spare] -= zeros
    return digits, places, short


def _full(rows: Array) -> Iterator[tuple[Array, int]]:
    digits, places = _shortest(rows)
    shared = places.max(axis=1)
    limbs = shifted(carried(digits[None]), shared[:, None] - places)
    yield from zip(limbs.swapaxes(0, 1), shared.tolist(), strict=True)


def _shortest(floats: Array) -> tuple[Array, Array]:
    """The digits and places of each float.

    Scaled to 17 digits, all that rounds to a float lies within a `reach` of 0.55 to 11.2 of it.
    So its spelling is the nearest multiple of 100 if that is in reach, or else of 10, or else
    of 1. Where rounding errors could sway that choice, `repr` makes it.
    """
    size = np.where(floats == 0, 1, np.abs(floats))
    places = 16 - np.floor(np.log10(size)).astype(np.int64)
    doubtful = (places < _LOWEST) | (places > _HIGHEST)
    size[doubtful], places[doubtful] = 1, 16
    power = _HEADS[places - _LOWEST]
    head = size * power
    tail = _product_error(size, power, head) + size * _TAILS[places - _LOWEST]
    doubtful |= (head < 1e16) | (head > 1e17)
    hundreds = head.astype(np.int64) // 100 * 100
    rest = (head.astype(np.int64) - hundreds) + tail
    reach = np.spacing(size) / 2 * power
    chosen = np.rint(rest)
    doubtful |= np.abs(rest - chosen) > 0.5 - _MARGIN
    for step in 10, 100:
        nearest = np.rint(rest / step) * step
        distance = np.abs(rest - nearest)
        doubtful |= (np.abs(distance - reach) < _MARGIN) | (distance > step / 2 - _MARGIN)
        chosen = np.where(distance < reach, nearest, chosen)
    # Below a power of two the floats are twice as close.
    doubtful |= (np.frexp(size)[0] == 0.5) & (distance > reach / 4)
    digits = (hundreds + chosen.astype(np.int64)) * np.sign(floats).astype(np.int64)
    for at in zip(*doubtful.nonzero(), strict=True):
        negative, figures, exponent = Decimal(repr(float(floats[at]))).as_tuple()
        digits[at], places[at] = int(Decimal((negative, figures, 0))), -int(exponent)
    return digits, places


def _product_error(a: Array, b: Array, rounded: Array) -> Array:
    """a·b less its rounded value, exactly (Dekker, 1971)."""

    def halves(x: Array) -> tuple[Array, Array]:
        wide = x * (2**27 + 1)
        high = wide - (wide - x)
        return high, x - high

    (a1, a2), (b1, b2) = halves(a), halves(b)
    error: Array = ((a1 * b1 - rounded) + a1 * b2 + a2 * b1) + a2 * b2
    return error
