"""Lattices of whole vectors, each held as a basis."""

from collections.abc import Sequence
from math import gcd
from operator import mul
from random import Random
from typing import TypeAlias

from flint import fmpz_mat

Whole: TypeAlias = tuple[int, ...]
Basis: TypeAlias = Sequence[Whole]


def inner(u: Whole, v: Whole) -> int:
    return sum(map(mul, u, v))


def combination(coefficients: Sequence[int], basis: Basis) -> Whole:
    return tuple(sum(map(mul, coefficients, row)) for row in zip(*basis, strict=True))


def whole_vectors(length: int) -> Basis:
    return [tuple(int(i == j) for j in range(length)) for i in range(length)]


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


def draw(rng: Random, basis: Basis, spread: float) -> Whole:
    """A vector that reaches about `spread` along each of the basis."""
    return combination([round(rng.gauss(0, spread / inner(b, b) ** 0.5)) for b in basis], basis)
