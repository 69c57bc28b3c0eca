"""`find`: read the request, run the search that it calls for, and check what comes back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from exactsubset.claims import Scope, parse_claim
from exactsubset.counterexamples import options
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.finding import Finding
from exactsubset.counterexamples.narrowing import narrowed
from exactsubset.counterexamples.nice import nicest
from exactsubset.counterexamples.trial import OutOfTime, Trial, values_of
from exactsubset.counterexamples.writing import exact_claim, value_claim
from exactsubset.errors import InputError
from exactsubset.numbers import NumberLike
from exactsubset.syntax import parse

TIME_LIMIT = 10.0

_ANYTHING = "0 = 0"


def find(
    claim: str | None = None,
    *,
    predictors: int | Sequence[str] | None = None,
    rows: options.Span | None = None,
    entries: options.Span | None = None,
    intercept: bool = True,
    full_rank: bool = False,
    no_ties: bool = False,
    nice: bool = False,
    decimals: int = 0,
    margin: NumberLike = 0,
    surds: bool = False,
    largest_gap: str | None = None,
    maximize: str | None = None,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
) -> Finding:
    """The smallest data found of which the claim holds, however ties are broken.

    With `nice`, data that works by hand instead. With `largest_gap` ("forward", "backward" or
    "both") or `maximize` (an expression), the data within the bounds that makes that value largest.
    `rows` and `entries` are (least, greatest) pairs. Finding nothing proves nothing.
    """
    nice |= surds
    if nice + bool(largest_gap) + bool(maximize) > 1:
        raise InputError("ask for one of nice data, the largest gap and a value to maximize")
    if claim is None and not (nice or largest_gap or maximize):
        raise InputError("there is no claim to find data for", 'try "gap(forward(2)) > 0"')
    if (decimals or margin) and not nice:
        raise InputError("decimals and a margin are for nice data", "ask for nice data as well")
    trial = Trial(parse_claim(_ANYTHING if claim is None else claim), options.seconds(time_limit))
    value = parse(maximize) if maximize else None
    names = options.names(predictors, [trial.claim, *filter(None, [value])])
    if largest_gap:
        value = parse(options.greedy_gap(largest_gap, len(names)))
    bounds = Bounds(names, (), options.entries(entries), intercept, full_rank, no_ties)
    if nice:
        bounds = options.nice_bounds(bounds, rows, trial.claim, surds)
    elif value:
        bounds = options.closed_bounds(bounds, rows)
    else:
        bounds = options.open_bounds(bounds, rows, trial.claim)

    def search() -> Iterator[Data]:
        rng = Random(seed)
        if not (within := narrowed(trial, bounds, value)).rows:
            return iter(())
        if nice:
            return nicest(trial, within, options.style(decimals, margin), rng, surds)
        # These bring in numpy, which nice data seldom needs.
        from exactsubset.counterexamples.largest import largest
        from exactsubset.counterexamples.smallest import smallest

        return largest(trial, value, within, rng) if value else smallest(trial, within, rng)

    best, finished = None, True
    try:
        for data in search():
            best = data
    except OutOfTime:
        finished = False
    claims = [] if claim is None else [exact_claim(trial.claim)]
    notes, reached = [], None
    if best is None and finished:
        notes.append("The claim is false at every number of rows that is allowed.")
    elif best is None:
        notes.append(f"No {'nice ' * nice}data was found in {time_limit:g} s. There may be some.")
    elif value:
        reached = min(values := values_of(value, Scope.of(best.model, exact=True)))
        claims.append(value_claim(value, values))
        notes.append("That is the largest value found. It is not proved to be the largest.")
    elif flaws := ["dependent columns"] * (not best.full_rank) + ["ties"] * best.tied:
        notes.append(f"This data has {' and '.join(flaws)}; see --full-rank and --no-ties.")
    if best and not finished:
        notes.append("The time limit ended the search, so the same seed may give other data.")
    conditions = tuple(dict.fromkeys(trial.undefined.values()))
    return Finding(best, tuple(claims), finished, conditions, tuple(notes), reached)
