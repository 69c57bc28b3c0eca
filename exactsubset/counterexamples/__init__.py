"""Data of which a claim is true: the smallest, the nicest, or the worst for a greedy search."""

from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.naming import claim_names
from exactsubset.counterexamples.nice import nice_data
from exactsubset.counterexamples.refutation import refute
from exactsubset.counterexamples.shrinking import shrink

__all__ = ["Data", "claim_names", "nice_data", "refute", "shrink"]
