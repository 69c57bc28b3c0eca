"""Work that can be paused: a generator that yields after each small step, and returns its answer.

A proof and a search take turns by steps and not by the clock, so the answer does not depend on
the machine. The clock decides only when to stop.
"""

from collections.abc import Generator
from itertools import count
from time import process_time
from typing import TypeAlias, TypeVar

from exactsubset import progress

T = TypeVar("T")
Steps: TypeAlias = Generator[None, None, T]


def race(*jobs: Steps[T | None]) -> Steps[T | None]:
    """The first answer that any of the jobs gives. A job that returns None drops out."""
    running = list(jobs)
    while running:
        for job in tuple(running):
            try:
                yield next(job)
            except StopIteration as stop:
                answer: T | None = stop.value
                if answer is not None:
                    return answer
                running.remove(job)
    return None


def at_most(steps: int, job: Steps[T]) -> Steps[T | None]:
    """The job's answer, if it comes within so many steps. The job can be taken up again."""
    try:
        for _ in range(steps):
            yield next(job)
    except StopIteration as stop:
        answer: T = stop.value
        return answer
    return None


class Clock:
    """Seconds of computing, which other load on the machine does not use up."""

    def __init__(self, seconds: float) -> None:
        self._end = process_time() + seconds

    @property
    def left(self) -> float:
        return self._end - process_time()

    def run(self, job: Steps[T], doing: str = "") -> T | None:
        """The job's answer, or None once the time has run out."""
        try:
            for step in count():
                if doing and step % 50 == 0:
                    progress.report(f"{doing}; {self.left:.0f} s left")
                if self.left <= 0:
                    break
                next(job)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
        return None
