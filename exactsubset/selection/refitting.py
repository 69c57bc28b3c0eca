"""The held-out error of a search: it chooses its model afresh from each split's training rows.

Judging a model that was chosen on all the rows would let the held-out ones vote for themselves.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

from exactsubset import progress
from exactsubset.errors import CannotTell
from exactsubset.leastsquares import Subset
from exactsubset.leastsquares.prediction import Split
from exactsubset.numbers import Number
from exactsubset.selection.best import NOT_PROVED, BestSubsets
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.greedy import Greedy
from exactsubset.selection.search import Search
from exactsubset.selection.symbols import Symbols

HELD_OUT = ("CV", "validation")
_MOST_TIED = 50


def refitted_error(criterion: Criterion, search: Search, size: int) -> Number:
    basis = criterion.basis
    search.possible(size)
    splits = basis.folds if criterion.name == "CV" else [basis.validation]
    subsets = [_choice(_rerun(search, split), split, size) for split in splits]
    return criterion.formula.value(Symbols(basis, size, refitted=subsets))


@lru_cache(maxsize=64)
def _rerun(search: Search, split: Split) -> Search:
    progress.report(f"{search.name} selection on a split's training rows")
    space = replace(search.space, source=split.training)
    if isinstance(search, Greedy):
        return Greedy("forward" if search.name == "forward" else "backward", space, search.start)
    assert isinstance(search, BestSubsets)
    return BestSubsets(space, time_limit=search.time_limit).complete()


def _choice(search: Search, split: Split, size: int) -> Subset:
    choices = search[size]
    if not search.proved:
        raise CannotTell(f"on some training rows, the subsets found are {NOT_PROVED}")
    first, *others = (choice.subset for choice in islice(choices, _MOST_TIED))
    error = split.squared_error(first) if others else None
    if choices.total > _MOST_TIED or any(split.squared_error(other) != error for other in others):
        raise CannotTell(
            f"the error depends on a tie: on some training rows, {search.name}({size}) "
            f"is {choices.text()}"
        )
    return first
