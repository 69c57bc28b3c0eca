"""Thousands of draws at a time, in floating point. It proposes data, and never accepts any."""

from exactsubset.counterexamples.sieve.batches import promising, sift_box, sift_lattice

__all__ = ["promising", "sift_box", "sift_lattice"]
