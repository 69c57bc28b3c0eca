"""How much one added predictor lowers the RSS."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares.columns import read_vector
from exactsubset.leastsquares.design import Design
from exactsubset.leastsquares.fit import Solution
from exactsubset.leastsquares.source import Subset
from exactsubset.leastsquares.vectors import Vector, dot, vector_text
from exactsubset.numbers import ZERO, Number, NumberLike, describe, to_sympy

if TYPE_CHECKING:
    from sympy import Expr


@dataclass(frozen=True, repr=False)
class Reduction(Displayed):
    """r is the current residual, and z the part of the predictor that the model does not explain.

    The fields are the product's own numbers; the properties are sympy's.
    """

    zr: Number
    zz: Number
    rr: Number
    vectors: tuple[Vector, Vector] | None

    @staticmethod
    def between(r: Vector, z: Vector, weights: Vector | None = None) -> Reduction:
        if len(r) != len(z):
            raise InputError(f"r has {len(r)} entries, but z has {len(z)}")
        return Reduction(dot(z, r, weights), dot(z, z, weights), dot(r, r, weights), (r, z))

    @staticmethod
    def of(design: Design, name: str, given: Subset) -> Reduction:
        if len(design.terms[name]) != 1:
            raise InputError(f"{name} is a factor, so it has no single direction z")
        (x,), current = design.terms[name], design.indices(design.ordered(given))
        r, z = Solution(design, current), Solution(design, current, target=x)
        explained = dot(r.coefficients, [design.inner(x, i) for i in current])
        vectors = None if design.columns is None else (r.residuals, z.residuals)
        return Reduction(design.inner(x, r.target) - explained, z.rss, r.rss, vectors)

    @property
    def slope(self) -> Number | None:
        return self.zr / self.zz if self.zz else None

    @property
    def fall(self) -> Number:
        return self.zr * self.zr / self.zz if self.zz else ZERO

    @property
    def r(self) -> tuple[Expr, ...]:
        return self._vector(0)

    @property
    def z(self) -> tuple[Expr, ...]:
        return self._vector(1)

    @property
    def alpha(self) -> Expr | None:
        """z'r/z'z. None where z = 0, since every multiple of z then fits equally well."""
        return None if self.slope is None else to_sympy(self.slope)

    @property
    def amount(self) -> Expr:
        """(z'r)²/(z'z), or 0 where z = 0."""
        return to_sympy(self.fall)

    @property
    def rss(self) -> Expr:
        """The RSS once the predictor is in."""
        return to_sympy(self.rr - self.fall)

    def grid(self) -> Grid:
        rows = list(zip("rz", map(vector_text, self.vectors or ()), strict=False))
        rows += [("z'r", describe(self.zr)), ("z'z", describe(self.zz))]
        if self.slope is None:
            rows.append(("reduction", "0, as z = 0 adds no direction"))
        else:
            rows += [("z'r/z'z", describe(self.slope)), ("(z'r)²/(z'z)", describe(self.fall))]
        rows.append(("RSS", f"from {describe(self.rr)} to {describe(self.rr - self.fall)}"))
        return Grid("", (), rows)

    def _vector(self, which: int) -> tuple[Expr, ...]:
        if self.vectors is None:
            raise CannotTell("a Gram matrix does not give r and z", "build the model from vectors")
        return tuple(map(to_sympy, self.vectors[which]))


def reduction(r: Iterable[NumberLike], z: Iterable[NumberLike]) -> Reduction:
    """The reduction from a given residual r and a given new direction z."""
    return Reduction.between(read_vector("r", r), read_vector("z", z))
