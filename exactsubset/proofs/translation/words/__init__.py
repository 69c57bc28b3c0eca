"""Importing these modules gives the words their meanings."""

from exactsubset.proofs.translation.words import arithmetic, criteria, fits, searches

__all__ = ["arithmetic", "criteria", "fits", "searches"]
