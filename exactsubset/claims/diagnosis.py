"""The likely cause of a wrong number, where it can be shown."""

from collections.abc import Iterator

from flint import fmpq

from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.relations import Link
from exactsubset.numbers import DEFINITE, floor


def diagnose(ev: Evaluation, link: Link) -> Iterator[str]:
    """Causes for a false comparison, whose left side is the true value."""
    true, printed = link.left.value, link.right.printed
    if printed and isinstance(true, DEFINITE) and true * printed.value >= 0:
        unit = fmpq(10) ** -printed.places
        if floor(abs(true) / unit) * unit == abs(printed.value):
            yield f"{link.right.node.text} is truncated, not rounded"
