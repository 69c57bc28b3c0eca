"""Data that works by hand: small entries, and a round RSS for every subset."""

from exactsubset.counterexamples.nice.search import nicest
from exactsubset.counterexamples.nice.style import Style
from exactsubset.counterexamples.nice.whole import nice_data

__all__ = ["Style", "nice_data", "nicest"]
