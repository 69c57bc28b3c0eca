"""Every way that a line can go.

A tie, a choice of convention or a missing entry is a fork. A `World` is one answer to each fork
that the evaluation meets, and the line is evaluated afresh in each world.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from exactsubset.errors import Refused

MAX_WORLDS = 5_000
MAX_STEPS = 200_000

T = TypeVar("T")


class Fork(NamedTuple):
    """`real` if every branch does occur, as with a tie; not if we merely lack the facts."""

    branches: int
    taken: int
    real: bool
    reason: str


class World:
    def __init__(self, script: Sequence[int] = ()) -> None:
        self._script = script
        self.forks: list[Fork] = []
        #: What has been settled in this world, so that a line meets each fork once.
        self.memory: dict[Hashable, Any] = {}
        self.steps = 0

    def fork(self, branches: int, reason: str, real: bool = True) -> int:
        """The branch that this world takes."""
        if branches == 1:
            return 0
        position = len(self.forks)
        taken = self._script[position] if position < len(self._script) else 0
        self.forks.append(Fork(branches, taken, real, reason))
        return taken

    def choose(self, key: Hashable, options: Sequence[T], reason: str) -> T:
        """One of the options, and the same one whenever the key is the same."""
        if key not in self.memory:
            self.memory[key] = options[self.fork(len(options), reason)]
        chosen: T = self.memory[key]
        return chosen

    @property
    def real(self) -> bool:
        return all(fork.real for fork in self.forks)


def worlds() -> Iterator[World]:
    """Each world in turn. The next is known only once the line has been evaluated in the last."""
    world, steps = World(), 0
    for _ in range(MAX_WORLDS):
        yield world
        forks, steps = list(world.forks), steps + world.steps
        while forks and forks[-1].taken + 1 == forks[-1].branches:
            forks.pop()
        if not forks:
            return
        if steps > MAX_STEPS:
            break
        world = World([*(fork.taken for fork in forks[:-1]), forks[-1].taken + 1])
    raise Refused(
        "this line has too many tied branches to try one by one",
        f"the limit is {MAX_WORLDS:,}, or fewer of large models; "
        "speak of the whole tie with ties(…), or of its RSS",
    )
