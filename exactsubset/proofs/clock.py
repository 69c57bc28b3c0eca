"""The time limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from math import isfinite
from time import monotonic

from exactsubset import progress
from exactsubset.errors import InputError

TIME_LIMIT = 10.0


class OutOfTime(Exception):
    """Not a `CannotTell`, which the evaluation of a claim would take for a verdict."""


class Clock:
    def __init__(self, seconds: float) -> None:
        if not isinstance(seconds, int | float) or not isfinite(seconds) or seconds <= 0:
            raise InputError(f"the time limit is a positive number of seconds, not {seconds!r}")
        self.limit, self._end = seconds, monotonic() + seconds

    @property
    def left(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        if self.left <= 0:
            raise OutOfTime

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Stop other work, such as a long search, at its next report after the limit."""
        outside = copy_context()
        with progress.listening(lambda status: outside.run(self.report, status)):
            yield

    def report(self, status: str) -> None:
        self.check()
        progress.report(f"{status}; {self.left:.0f} s left")
