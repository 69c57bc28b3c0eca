"""Statements about all data: `prove` for a claim as it stands, and `Proof` for one with steps."""

from exactsubset.proofs.files import prove_file
from exactsubset.proofs.kernel import Rejected
from exactsubset.proofs.library import check_limits, check_theorems, theorem_files
from exactsubset.proofs.proof import Proof, Theorem, theorem
from exactsubset.proofs.prover import prove
from exactsubset.proofs.results import Result, Step, Verdict
from exactsubset.proofs.terms import Projector, Term, equal, scalar, square, unequal, vector

__all__ = [
    "Projector",
    "Proof",
    "Rejected",
    "Result",
    "Step",
    "Term",
    "Theorem",
    "Verdict",
    "check_limits",
    "check_theorems",
    "equal",
    "prove",
    "prove_file",
    "scalar",
    "square",
    "theorem",
    "theorem_files",
    "unequal",
    "vector",
]
