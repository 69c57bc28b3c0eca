"""Values as a question prints them: in LaTeX for the reader, and as a claim for the checker."""

import re
from collections.abc import Callable

from flint import fmpq

from exactsubset.claims import Scope
from exactsubset.claims.values import NUMBER, Matrix, Value, kind
from exactsubset.errors import InputError
from exactsubset.leastsquares import Subset
from exactsubset.numbers import Number, Printed, Real, ascii_text, fixed, latex

MOST_EXACT_PLACES = 4


def short_decimal(x: Number) -> str | None:
    """The number in decimals, if a few of them give it exactly."""
    if isinstance(x, fmpq):
        for places in range(MOST_EXACT_PLACES + 1):
            if 10**places % x.q == 0:
                return fixed(x, places)
    return None


def is_half(x: Number, places: int) -> bool:
    """Whether two roundings of x are equally right."""
    return isinstance(x, fmpq) and x in Printed.read(fixed(x, places)).interval


def in_latex(value: Value, scope: Scope, places: int | None = None) -> str:
    """A set is a bare list, so that it can stand within RSS(…)."""

    def exact(x: Number) -> str:
        if isinstance(x, fmpq):
            return rf"{'-' * (x < 0)}\frac{{{abs(x.p)}}}{{{x.q}}}"
        return latex(x)

    if isinstance(value, frozenset):
        return ", ".join(map(name_in_latex, _ordered(value, scope)))
    if isinstance(value, Matrix):
        rows = (" & ".join(_written(x, places, exact) for x in row) for row in value.rows)
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    return _written(value, places, exact)


def in_claims(value: Value, scope: Scope, places: int | None = None) -> str:
    if isinstance(value, frozenset):
        return f"{{{', '.join(_ordered(value, scope))}}}"
    return _written(value, places, ascii_text)


def name_in_latex(name: str) -> str:
    if match := re.fullmatch(r"([A-Za-z])([0-9]*)", name):
        return f"{match[1]}_{{{match[2]}}}" if match[2] else name
    return r"\mathrm{" + name.replace("_", r"\_") + "}"


def _written(value: Value, places: int | None, exact: Callable[[Number], str]) -> str:
    if isinstance(value, tuple | Matrix):
        entries = value.rows if isinstance(value, Matrix) else value
        return f"({', '.join(_written(entry, places, exact) for entry in entries)})"
    if not isinstance(value, NUMBER):
        raise InputError(f"{kind(value)} cannot be printed")
    if places is not None:
        return fixed(value, places)
    if isinstance(value, Real):
        raise InputError("this number has no exact form", "say to how many decimals it is printed")
    return short_decimal(value) or exact(value)


def _ordered(subset: Subset, scope: Scope) -> tuple[str, ...]:
    return scope.source.ordered(subset) if subset else ()
