"""Data that works by hand: small entries, and a round RSS for every subset."""

from exactsubset.counterexamples.nice.responses import nice_data

__all__ = ["nice_data"]
