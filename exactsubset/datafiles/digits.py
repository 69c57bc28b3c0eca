"""Many decimals at once, from their text to whole numbers, with no float in between."""

from collections.abc import Collection

import numpy as np
from flint import fmpq

from exactsubset.datafiles.variables import Numbers
from exactsubset.leastsquares import Column
from exactsubset.leastsquares.wholes import LIMB_DIGITS, Array, Wholes, shifted

_MOST_DIGITS, _MOST_EXPONENT_DIGITS = 60, 3
_REMOVED = 0xFF  # a byte that UTF-8 never has


class Decimals:
    """The lines of a text, of which those spelt like -12.5 or 3e-4 are read as numbers."""

    def __init__(self, lines: str, mark: str) -> None:
        self.text = lines.encode(errors="replace") + b"\n"
        chars = np.frombuffer(self.text.replace(b"E", b"e"), np.uint8)
        self.ends = ends = np.flatnonzero(chars == ord("\n"))
        self.starts = starts = np.concatenate([[0], ends[:-1] + 1])
        e = _positions(np.flatnonzero(chars == ord("e")), ends, ends)
        point = _positions(np.flatnonzero(chars == ord(mark)), ends, e)
        has_e, has_point = e < ends, point < e
        first, after_e = chars[starts], chars[e + has_e]
        signed, e_signed = _is_sign(first), _is_sign(after_e)
        lengths = e - starts - signed - has_point
        e_lengths = ends - e - has_e - e_signed
        self.valid = (lengths > 0) & (lengths <= _MOST_DIGITS)
        self.valid &= (e_lengths >= has_e) & (e_lengths <= _MOST_EXPONENT_DIGITS)
        # With each sign and mark accounted for, every other character must be a digit.
        stray = chars - ord("0") >= 10
        for accounted in ends, e, point[has_point], starts[signed], e[e_signed] + 1:
            stray[accounted] = False
        self.valid[np.searchsorted(ends, np.flatnonzero(stray))] = False

        # Without the marks, each number's digits are one run.
        unmarked = chars.copy()
        unmarked[point[has_point]] = _REMOVED
        text, lost = unmarked.tobytes().replace(bytes([_REMOVED]), b""), np.cumsum(has_point)
        self.limbs = _limbs(text, e - lost, lengths * self.valid) * _signs(first)
        self.places = e - point - has_point
        if has_e.any():
            at = np.flatnonzero(has_e & self.valid)
            self.places[at] -= _limbs(text, (ends - lost)[at], e_lengths[at])[0] * _signs(
                after_e[at]
            )

    def numbers(self, lines: slice, missing: Collection[str]) -> Numbers | None:
        """None unless some of these lines are such numbers, and the others are missing."""
        present, places = self.valid[lines], self.places[lines]
        gaps = zip(self.starts[lines][~present], self.ends[lines][~present], strict=True)
        if not present.any() or any(
            self.text[a:b].decode().strip() not in missing for a, b in gaps
        ):
            return None
        shared = int(places[present].max())
        limbs = shifted(self.limbs[:, lines], (shared - places) * present)
        return Numbers(Column(Wholes(limbs), fmpq(10) ** -shared), present.tobytes())


def _positions(found: Array, ends: Array, default: Array) -> Array:
    """For each line, a position found in it."""
    if len(found) == len(ends) and (found < ends).all() and (found[1:] > ends[:-1]).all():
        return found
    positions = default.copy()
    positions[np.searchsorted(ends, found)] = found
    return positions


def _is_sign(chars: Array) -> Array:
    signs: Array = (chars == ord("-")) | (chars == ord("+"))
    return signs


def _signs(chars: Array) -> Array:
    return np.where(chars == ord("-"), np.int8(-1), np.int8(1))


def _limbs(text: bytes, ends: Array, lengths: Array) -> Array:
    """The limbs of the runs of digits that have these ends and lengths."""
    size = -(-int(lengths.max(initial=1)) // LIMB_DIGITS)
    width = size * LIMB_DIGITS
    # Each window of characters is one item, which numpy copies far faster than a row of bytes.
    item = np.dtype((np.void, width))
    windows = np.ndarray(len(text) + 1, item, b"0" * width + text, strides=(1,))
    masks = (np.arange(width, 0, -1) <= np.arange(width + 1)[:, None]) * np.uint8(0x0F)
    digits = windows[ends].view("<u2") & masks.view(item).ravel()[lengths].view("<u2")
    pairs = ((digits & 0xFF) * 10 + (digits >> 8)).reshape(-1, size, 3).T[:, ::-1]
    high, middle, low = pairs.astype(np.int32, order="C")
    limbs: Array = high * 10_000 + middle * 100 + low
    return limbs
