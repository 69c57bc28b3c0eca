"""One claim, tried on one set of data after another, against the clock."""

from collections.abc import Callable, Generator
from math import inf
from time import monotonic
from typing import TypeVar

from exactsubset import progress
from exactsubset.claims import Scope, Verdict, judge
from exactsubset.claims.conventions import CLAIM
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.worlds import World, worlds
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.distance import Miss, difference, misses
from exactsubset.errors import CannotTell, InputError, Undefined
from exactsubset.numbers import DEFINITE, Number
from exactsubset.syntax import Node

_REMEMBERED = 1000

T = TypeVar("T")


class OutOfTime(Exception):
    """The clock only ever stops a search. It steers none, so a seed decides what is found."""


class Trial:
    def __init__(self, claim: Node, seconds: float = inf) -> None:
        self.claim, self.tried = claim, 0
        #: Why data was passed over, by the place in the claim of the term that had no value.
        self.undefined: dict[tuple[int, int] | None, str] = {}
        self._recent: dict[Data, list[Miss] | None] = {}
        self._deadline = monotonic() + seconds

    def check_time(self) -> None:
        if monotonic() > self._deadline:
            raise OutOfTime

    def finish(self, job: Generator[None, None, T]) -> T:
        """The answer of work that pauses now and then."""
        try:
            while True:
                self.check_time()
                next(job)
        except StopIteration as stop:
            answer: T = stop.value
            return answer

    def verdict(self, data: Data) -> Verdict | None:
        """None where the claim has no meaning on this data."""
        return self.on(data, lambda scope: judge(self.claim, scope).verdict)

    def holds(self, data: Data) -> bool:
        return self.verdict(data) == Verdict.HOLDS

    def misses(self, data: Data) -> list[Miss] | None:
        if data not in self._recent:
            if len(self._recent) > _REMEMBERED:
                self._recent.clear()
            self._recent[data] = self.on(data, lambda s: misses(self._first_way(s), self.claim))
        return self._recent[data]

    def distance(self, data: Data, grip: float = 0.5) -> float:
        """A guide only: 0 where the claim is true under the first way of breaking ties."""
        missed = self.misses(data)
        return (
            inf if missed is None else sum(miss.distance + grip * miss.equality for miss in missed)
        )

    def difference(self, miss: Miss, data: Data) -> Number | None:
        return self.on(data, lambda scope: difference(self._first_way(scope), miss))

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

    def _first_way(self, scope: Scope) -> Evaluation:
        world = World()
        world.memory[CLAIM] = self.claim
        return Evaluation(scope, world)


def values_of(expression: Node, scope: Scope) -> list[Number]:
    """Its value under each way of breaking ties. The least is the one to count on."""
    values = [Evaluation(scope, world).number(expression) for world in worlds()]
    return values if all(isinstance(x, DEFINITE) for x in values) else []
