"""From the claims language to terms. A claim means here just what it means to `check`."""

from exactsubset.proofs.translation import words
from exactsubset.proofs.translation.problem import Problem
from exactsubset.proofs.translation.translator import MAX_MONOMIALS, translate
from exactsubset.proofs.translation.values import ONES, Models, Unsupported

__all__ = [
    "MAX_MONOMIALS",
    "ONES",
    "Models",
    "Problem",
    "Unsupported",
    "translate",
    "words",
]
