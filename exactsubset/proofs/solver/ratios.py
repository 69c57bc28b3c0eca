"""Quotients of polynomials, in lowest terms."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from exactsubset.proofs.translation import Unsupported

_MOST_PRODUCTS, _MOST_TERMS = 1_000_000, 50_000


@dataclass(frozen=True, slots=True, eq=False)
class Ratio:
    """Where a divisor is 0 the value is arbitrary: the problem's conditions rule such data out."""

    top: Any
    bottom: Any

    @staticmethod
    def of(top: Any, bottom: Any) -> Ratio:
        common = top.gcd(bottom)
        return Ratio(top / common, bottom / common)

    def __add__(self, other: Ratio) -> Ratio:
        common = self.bottom.gcd(other.bottom)
        mine, theirs = self.bottom / common, other.bottom / common
        top = _times(self.top, theirs) + _times(other.top, mine)
        return Ratio.of(top, _times(self.bottom, theirs))

    def __neg__(self) -> Ratio:
        return Ratio(-self.top, self.bottom)

    def __mul__(self, other: Ratio) -> Ratio:
        a, b = Ratio.of(self.top, other.bottom), Ratio.of(other.top, self.bottom)
        return Ratio(_times(a.top, b.top), _times(a.bottom, b.bottom))

    def __truediv__(self, other: Ratio) -> Ratio:
        return self * Ratio(other.bottom, other.top) if other else other

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    @property
    def constant(self) -> bool:
        return bool(self.top.is_constant() and self.bottom.is_constant())


def _times(a: Any, b: Any) -> Any:
    """flint cannot be stopped at the time limit, so it is given nothing that would take long."""
    if len(a) * len(b) > _MOST_PRODUCTS or len(product := a * b) > _MOST_TERMS:
        raise Unsupported("its polynomials are too large")
    return product
