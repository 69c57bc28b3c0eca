"""One claim, tried on one set of data after another, against the clock."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from random import Random
from time import monotonic
from typing import TypeVar

from exactsubset import progress
from exactsubset.claims import Scope, Verdict, judge
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.claims.worlds import World
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.distance import Miss, difference, misses
from exactsubset.errors import CannotTell, InputError, Undefined
from exactsubset.numbers import Number
from exactsubset.syntax import Node

T = TypeVar("T")


class OutOfTime(Exception):
    """The clock only ever stops a search. It steers none, so a seed decides what is found."""


class Trial:
    def __init__(self, claim: Node, seconds: float = inf) -> None:
        self.claim, self.tried = claim, 0
        #: Why data was passed over, by the place in the claim of the term that had no value.
        self.undefined: dict[tuple[int, int] | None, str] = {}
        self._deadline = monotonic() + seconds

    def check_time(self) -> None:
        if monotonic() > self._deadline:
            raise OutOfTime

    def verdict(self, data: Data) -> Verdict | None:
        """None where the claim has no meaning on this data."""
        return self.on(data, lambda scope: judge(self.claim, scope).verdict)

    def holds(self, data: Data) -> bool:
        return self.verdict(data) == Verdict.HOLDS

    def misses(self, data: Data) -> list[Miss] | None:
        return self.on(data, lambda scope: misses(Evaluation(scope, World()), self.claim))

    def distance(self, data: Data) -> float:
        """A guide only: 0 where the claim is true under the first way of breaking ties."""
        missed = self.misses(data)
        return inf if missed is None else sum(miss.distance for miss in missed)

    def difference(self, miss: Miss, data: Data) -> Number | None:
        return self.on(data, lambda scope: difference(Evaluation(scope, World()), miss))

    def fitted(self, bounds: Bounds, value: Node | None = None) -> Bounds:
        """The bounds, less the row counts that a vector or an index in the claim rules out.

        A fault that no row count mends is the claim's own, and is raised.
        """
        rng, sound = Random(0), False
        faults: dict[int, InputError] = {}
        for rows in bounds.rows:
            self.check_time()
            columns = (tuple(rng.sample(range(999), rows)) for _ in ("y", *bounds.names))
            data = Data(bounds.names, tuple(columns), bounds.intercept)
            try:
                check_vocabulary(self.claim, scope := Scope.of(data.model, exact=True))
                judge(self.claim, scope)
                if value:
                    Evaluation(scope, World()).number(value)
                sound = True
            except (Undefined, CannotTell):
                pass
            except InputError as error:
                faults[rows] = error
        if faults and not sound:
            raise faults[max(faults)]
        return replace(bounds, rows=tuple(rows for rows in bounds.rows if rows not in faults))

    def on(self, data: Data, compute: Callable[[Scope], T]) -> T | None:
        """None where the data gives a term no value."""
        self.check_time()
        self.tried += 1
        progress.report(f"searching: {self.tried:,} tries")
        try:
            return compute(Scope.of(data.model, exact=True))
        except Undefined as error:
            self.undefined.setdefault(error.span, error.message)
        except (InputError, CannotTell):
            pass
        return None
