"""How many models each search fits, as textbooks count them: with no pruning and no ties."""

from math import comb

from exactsubset.selection.greedy import Greedy
from exactsubset.selection.search import Search


def model_count(search: str, candidates: int, steps: int | None = None) -> int:
    """2^p for the best subsets, and 1 + p(p + 1)/2 for a greedy search, if it goes all the way."""
    taken = range((candidates if steps is None else steps) + 1)
    if search == "best":
        return sum(comb(candidates, size) for size in taken)
    return 1 + sum(candidates - step for step in taken[:-1])


def models_fitted(search: Search) -> int:
    space, first, last = search.space, search.sizes[0], search.sizes[-1]
    if isinstance(search, Greedy) and search.name == "backward":
        return model_count("backward", len(search.start) - first)
    return model_count(search.name, len(space.allowed) - first, last - first)
