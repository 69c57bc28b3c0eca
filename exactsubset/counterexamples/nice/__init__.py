"""Data that works by hand: small entries, and a round RSS for every subset."""

from exactsubset.counterexamples.nice.search import USUAL_ROWS, nicest
from exactsubset.counterexamples.nice.style import Style
from exactsubset.counterexamples.nice.whole import Responses, nice_data

__all__ = ["USUAL_ROWS", "Responses", "Style", "nice_data", "nicest"]
