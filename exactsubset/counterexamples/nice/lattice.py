"""Lattices of whole vectors, each held as a basis."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import gcd, sqrt
from operator import mul, sub
from random import Random
from typing import TypeAlias

from flint import fmpz_mat

Whole: TypeAlias = tuple[int, ...]
Basis: TypeAlias = Sequence[Whole]


def inner(u: Whole, v: Whole) -> int:
    return sum(map(mul, u, v))


def combination(coefficients: Sequence[int], basis: Basis) -> Whole:
    return tuple(sum(map(mul, coefficients, row)) for row in zip(*basis, strict=True))


def whole_vectors(length: int, centred: bool) -> Basis:
    """All the whole vectors of this length, or those that sum to 0."""
    units = [tuple(int(i == j) for j in range(length)) for i in range(length)]
    return [tuple(map(sub, *pair)) for pair in pairwise(units)] if centred else units


def rejection(x: Whole, z: Whole) -> Whole:
    """The shortest whole vector along the part of x that is orthogonal to z."""
    zz, zx = inner(z, z), inner(z, x)
    rest = [zz * a - zx * b for a, b in zip(x, z, strict=True)]
    divisor = gcd(*rest) or 1
    return tuple(a // divisor for a in rest)


def restricted(basis: Basis, z: Whole, modulus: int = 0) -> Basis:
    """The vectors whose inner product with z is a multiple of the modulus, by Euclid's steps."""
    kept, pivot, residue = [], (0,) * len(z), modulus
    for vector in basis:
        other = inner(vector, z) % modulus if modulus else inner(vector, z)
        while other:
            q = residue // other
            pivot, vector = vector, tuple(a - q * b for a, b in zip(pivot, vector, strict=True))
            residue, other = other, residue - q * other
        if any(vector):
            kept.append(vector)
    return kept


def reduced(basis: Basis) -> Basis:
    """A basis of short vectors."""
    return [tuple(map(int, row)) for row in fmpz_mat(basis).lll().tolist()] if basis else []


def reach(basis: Basis) -> float:
    """The length of the longest vector of the basis."""
    return sqrt(max(inner(b, b) for b in basis))


def draw(rng: Random, basis: Basis, spread: float) -> Whole:
    """A vector that reaches about `spread` along each of the basis."""
    return combination([round(rng.gauss(0, spread / sqrt(inner(b, b)))) for b in basis], basis)


def rounding(basis: Basis) -> Callable[[Sequence[float]], Whole]:
    """A function that takes any point to a vector of the lattice near it (Babai's rounding)."""
    matrix = fmpz_mat(basis)
    dual = [list(map(float, row)) for row in (matrix * matrix.transpose()).solve(matrix).tolist()]
    return lambda point: combination([round(sum(map(mul, d, point))) for d in dual], basis)
