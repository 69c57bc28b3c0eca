"""A search by hypothesis, with ties and dependence which chance seldom gives."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from tempfile import TemporaryDirectory

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.errors import NoSuchExample

from exactsubset import strategies
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.boxes import window
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.shrinking import size
from exactsubset.counterexamples.trial import OutOfTime, Trial
from exactsubset.leastsquares import Regression

_EXAMPLES = 150
_SHRINKS = 150


class _Stop(BaseException):
    """hypothesis takes any ordinary exception for a failing example, and shrinks that too."""


def structured(trial: Trial, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """The smallest data that hypothesis reaches, if any. Its shrinking is cut short."""
    found: list[Data] = []
    tried = trial.tried

    def holds(model: Regression) -> bool:
        data = Data.of(model)
        try:
            trial.check_time()
            if truth := bounds.admit(data) and trial.holds(data):
                found.append(data)
        except OutOfTime:
            raise _Stop from None
        if trial.tried > tried + _EXAMPLES + _SHRINKS:
            raise _Stop
        return truth

    values, rows = window(bounds.entries, 18, signed=True), bounds.rows[:10]
    kinds = [strategies.regressions, strategies.collinear]
    kinds += [strategies.tied] * (len(bounds.names) > 1 and len(values) > 1)
    strategy = hypothesis.strategies.one_of(
        [
            kind(
                bounds.names,
                (rows[0], rows[-1]),
                (values[0], values[-1]),
                intercept=bounds.intercept,
            )
            for kind in kinds
        ]
    )
    settings = hypothesis.settings(
        max_examples=_EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        verbosity=hypothesis.Verbosity.quiet,
    )
    with _temporary_home(), suppress(NoSuchExample, _Stop):
        hypothesis.find(strategy, holds, settings=settings, random=rng)
    yield from sorted(found, key=size)[:1]


@contextmanager
def _temporary_home() -> Iterator[None]:
    """Even with no database, hypothesis keeps a cache in `.hypothesis` in the working folder."""
    home = storage_directory(intent_to_write=False).path
    with TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(home)
