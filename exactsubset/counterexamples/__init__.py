"""Data of which a claim is true: the smallest, the nicest, or the worst for a greedy search."""

from exactsubset.counterexamples.boxes import samples
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.finder import find
from exactsubset.counterexamples.finding import Finding
from exactsubset.counterexamples.naming import claim_names
from exactsubset.counterexamples.nice import nice_data
from exactsubset.counterexamples.shrinking import shrink

__all__ = ["Data", "Finding", "claim_names", "find", "nice_data", "samples", "shrink"]
