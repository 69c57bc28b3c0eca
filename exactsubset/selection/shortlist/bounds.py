"""How far rounding can move each search's figures. docs/best-subset.md has the proofs in full.

    m   the number of columns             G   their correlations, H its inverse, β the coefficients
    u   the unit roundoff, 2⁻⁵³           γ   (m + 10)u: the error of m + 9 roundings in a row

Norms are spectral. They are bounded by Frobenius norms, or by m times the largest entry.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float64]

UNIT = 2.0**-53
WIDEST = 1e-3  # a wider margin would list too much, and void the first-order steps below
NEGLIGIBLE = 2.0**-40  # a coefficient, beside the largest


@dataclass(frozen=True)
class Inverse:
    """H, with its rows and columns divided by `scales` to make a unit diagonal."""

    matrix: Matrix
    scales: Matrix
    #: At least the largest eigenvalue of the matrix of any node.
    top: float
    #: At least the error of (top·I − H)w, over the length of w.
    drift: float
    #: A cost that is computed as more than 1 + margin times another is truly the greater.
    margin: float


def invert(gram: Matrix) -> Inverse | None:
    """None where the columns are too nearly dependent for a useful margin."""
    m, gamma, norm = len(gram), _gamma(len(gram)), np.linalg.norm
    # Not eigh: it wakes the BLAS threads, which then spin on the cores that the search needs.
    if np.linalg.eigvalsh(gram)[0] < m * gamma:
        return None
    inverse = np.linalg.inv(gram)
    inverse = (inverse + inverse.T) / 2
    # 1. However it was found, (1 − η)H ⪯ inverse ⪯ (1 + η)H for any η ≥ ‖I − G·inverse‖. Rounding
    #    G, and then this product, moves the residual by at most γm‖inverse‖.
    eta = norm(np.eye(m) - gram @ inverse) + gamma * m * norm(inverse)
    if not eta < WIDEST:
        return None
    scales = np.sqrt(inverse.diagonal())
    matrix = inverse / np.outer(scales, scales)
    # 2. No eigenvalue of H is below 1/‖G‖, so none of the scaled matrix is below μ.
    mu = (1 - WIDEST) / (abs(gram).sum(axis=1).max() * inverse.diagonal().max())
    # 3. Each node is exact for a matrix within γ of this in each entry, so within mγ/μ of it in
    #    the Loewner order, and for a β that moves the root of a cost by γ√(m/μ) of itself. That
    #    is 3mγ/μ of the cost in all; summing a bound adds under 3γ, and second-order terms less.
    epsilon = eta + 7 * m * gamma / mu
    if not margin(epsilon) < WIDEST:
        return None
    # 4. For any F, top·I − matrix = FF' + Δ shows that no eigenvalue is above top + ‖Δ‖. Forming
    #    Δ errs by 3γ·top in each entry, and step 3 adds γ more.
    top = np.linalg.eigvalsh(matrix)[-1] * 1.000001
    factor = np.linalg.cholesky(top * np.eye(m) - matrix)
    top += norm(top * np.eye(m) - matrix - factor @ factor.T) + 5 * m * gamma * top
    # 5. A product with top·I − H errs by γ(top + m) times the length of w, and top ≤ 2m.
    return Inverse(matrix, scales, float(top), 3 * m * gamma, float(margin(epsilon)))


def margin(epsilon: float) -> float:
    """Each of two costs is within a factor 1 ± ε of the truth, and (1 + ε)/(1 − ε) < 1 + 3ε."""
    return 3 * epsilon


def adding_error(columns: int) -> float:
    """The error of a computed RSS, as a share of the given model's, times det of the subset's G.

    The computed RSS is the least of v'(M + E)v over v = (1, −b), where M is the correlation
    matrix with the response, and E is within 3γ of 0 in each entry. So with k columns it is off
    by at most 3γ(k + 1)(1 + b'b). No eigenvalue of G is below det/e, which makes b'b ≤ 7/det.
    """
    return 32 * _gamma(columns) * (columns + 1)


def dependencies(gram: Matrix) -> tuple[int, NDArray[np.intp]]:
    """How many near dependences there are, and the columns most in them. This is only advice."""
    values, vectors = np.linalg.eigh(gram)
    count = max(1, int((values < 1e-7).sum()))
    shares = (vectors[:, :count] ** 2).sum(axis=1)
    return count, np.flatnonzero(shares >= shares.max() / 10)


def _gamma(m: int) -> float:
    return (m + 10) * UNIT
