"""Slips in writing down the right value."""

from collections.abc import Iterator

from flint import fmpq

from exactsubset.claims.diagnosis.mistake import Mistake
from exactsubset.claims.relations import bare_number
from exactsubset.numbers import DEFINITE, Printed, fixed, floor


def slips(mistake: Mistake) -> Iterator[str]:
    true, text = mistake.true.value, mistake.stated.node.text
    printed = bare_number(mistake.stated.node)
    if printed is None or not isinstance(true, DEFINITE):
        return
    unit, right = fmpq(10) ** -printed.places, fixed(true, printed.places)
    written = fixed(printed.value, printed.places)
    if mistake.stated.printed and true * printed.value >= 0:
        if floor(abs(true) / unit) * unit == abs(printed.value):
            yield f"{text} is truncated, not rounded"
        finer = fixed(true, printed.places + 1)
        if fixed(Printed.read(finer).value, printed.places) == written:
            yield f"{text} is rounded twice, first to {finer}"
    if not mistake.stated.printed and true != Printed.read(right).value:
        if right == written:
            yield f"a whole number after = is exact; write ≈ {text} for a rounded one"
        return
    differing = [(a, b) for a, b in zip(right, written, strict=False) if a != b]
    if len(right) == len(written) and len(differing) == 2 and differing[0] == differing[1][::-1]:
        yield f"two digits are swapped: {written} for {right}"
    if printed.value and printed.matches(-true):
        yield "the sign is reversed"
