"""Many decimals at once, from their text to whole numbers, with no float in between."""

from collections.abc import Sequence

import numpy as np
from flint import fmpq
from numpy.lib.stride_tricks import sliding_window_view

from exactsubset.leastsquares import Column
from exactsubset.leastsquares.wholes import LIMB_DIGITS, Array, Wholes, shifted

_MOST_DIGITS, _MOST_EXPONENT_DIGITS = 60, 3
_PLACE_VALUES = 10 ** np.arange(LIMB_DIGITS - 1, -1, -1, dtype=np.float32)  # exact below 2²⁴


def decimal_column(cells: Sequence[str], mark: str = ".") -> Column | None:
    """The column of cells such as -12.5 and 3e-4. None if any is spelt in another way."""
    text = "\n".join([*cells, ""]).encode(errors="replace").replace(b"E", b"e")
    chars = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(chars == ord("\n"))
    if len(ends) != len(cells):
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    e = _positions(chars, "e", ends, ends)
    point = _positions(chars, mark, ends, e)
    has_e, has_point = e < ends, point < e
    first, after_e = chars[starts], chars[e + has_e]
    signed, e_signed = _is_sign(first), _is_sign(after_e)
    lengths = e - starts - signed - has_point
    e_lengths = ends - e - has_e - e_signed
    # With each sign and mark accounted for, every other character must be a digit.
    if (
        np.count_nonzero(chars - ord("0") < 10) != lengths.sum() + e_lengths.sum()
        or not 0 < lengths.min() <= lengths.max() <= _MOST_DIGITS
        or (e_lengths < has_e).any()
        or e_lengths.max() > _MOST_EXPONENT_DIGITS
    ):
        return None
    unmarked, lost = text.replace(mark.encode(), b""), np.cumsum(has_point)
    places = e - point - has_point
    if has_e.any():
        places -= _limbs(unmarked, ends - lost, e_lengths)[0] * _signs(after_e)
    limbs = _limbs(unmarked, e - lost, lengths) * _signs(first)
    shared = int(places.max())
    return Column(Wholes(shifted(limbs, shared - places)), fmpq(10) ** -shared)


def _positions(chars: Array, char: str, ends: Array, default: Array) -> Array:
    """Where each cell has this character."""
    found, positions = np.flatnonzero(chars == ord(char)), default.copy()
    positions[np.searchsorted(ends, found)] = found
    return positions


def _is_sign(chars: Array) -> Array:
    signs: Array = (chars == ord("-")) | (chars == ord("+"))
    return signs


def _signs(chars: Array) -> Array:
    return np.where(chars == ord("-"), -1, 1)


def _limbs(text: bytes, ends: Array, lengths: Array) -> Array:
    """The limbs of the runs of digits that have these ends and lengths."""
    size = -(-int(lengths.max()) // LIMB_DIGITS)
    width = size * LIMB_DIGITS
    windows = sliding_window_view(np.frombuffer(b"0" * width + text, np.uint8), width)
    masks = (np.arange(width, 0, -1) <= np.arange(width + 1)[:, None]) * np.uint8(0x0F)
    digits = windows[ends] & masks[lengths]
    limbs = digits.reshape(-1, LIMB_DIGITS).astype(np.float32) @ _PLACE_VALUES
    lowest_first: Array = limbs.reshape(-1, size).T[::-1].astype(np.int64)
    return lowest_first
