"""Looking for entries that conflict, and cutting a conflict down to a few."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from exactsubset.errors import CannotTell, Refused
from exactsubset.realizability import rules
from exactsubset.realizability.cells import Cell, cells, charts, entries_behind, zoom
from exactsubset.realizability.gram import completions, pinned
from exactsubset.realizability.problem import Model, Problem, members
from exactsubset.realizability.pruning import prune
from exactsubset.realizability.steps import Clock, Steps, at_most, race

#: The steps that a cell gets at its first turn. Most proofs need fewer.
_FIRST_TURN = 24


class Cause(Enum):
    RISE = auto()
    GAIN_FROM_NOTHING = auto()
    TOO_FEW_ROWS = auto()
    GEOMETRY = auto()


class Conflict(NamedTuple):
    """No data has all these entries. A conflict of geometry was proved in `cell`."""

    cause: Cause
    models: tuple[Model, ...]
    cell: Cell = Cell(0, 0)


def refute(problem: Problem) -> Steps[Conflict | None]:
    """None if no proof can be found, which does not show that there is data."""
    if models := (yield from rules.gains_from_nothing(problem)):
        return Conflict(Cause.GAIN_FROM_NOTHING, tuple(models))
    if models := (yield from rules.outruns_rows(problem)):
        return Conflict(Cause.TOO_FEW_ROWS, tuple(models))
    jobs: Iterator[Steps[Conflict | None] | None] = (
        cell and refute_cell(problem, cell) for cell in cells(problem)
    )
    unfinished = []
    for job in jobs:
        yield
        if job and (conflict := (yield from at_most(_FIRST_TURN, job))):
            return conflict
        unfinished += [job] if job else []
    return (yield from race(*unfinished))


def refute_cell(problem: Problem, cell: Cell) -> Steps[Conflict | None]:
    """By intervals, one way up and then the other; and where they are too coarse, exactly."""
    first, second = map(prune, charts(problem, cell))
    proved = yield from at_most(4 * _FIRST_TURN, first)
    if proved is None:
        proved = yield from race(first, second)
    if proved or (yield from _has_no_completion(zoom(problem, cell))):
        return Conflict(Cause.GEOMETRY, tuple(entries_behind(problem, cell)), cell)
    return None


def cut_down(problem: Problem, conflict: Conflict, clock: Clock) -> Conflict:
    """Leave out each predictor, then each entry, that a proof about as short can do without."""
    if conflict.cause != Cause.GEOMETRY:
        return conflict

    def without(cell: Cell, spared: Model | None, steps: int) -> Conflict | None:
        rest = problem.only(model for model in conflict.models if model != spared)
        return clock.run(at_most(steps, refute_cell(rest, cell)))

    for i in reversed(members(conflict.cell.top ^ conflict.cell.base)):
        base, top = conflict.cell
        if conflict.cell.size > 3:
            smaller = without(Cell(base, top ^ 1 << i), None, 150)
            conflict = smaller or without(Cell(base | 1 << i, top), None, 150) or conflict
    proof = refute_cell(problem.only(conflict.models), conflict.cell)
    length = sum(1 for _ in takewhile(lambda _: clock.left > 0, proof))
    for model in sorted(conflict.models, key=int.bit_count, reverse=True):
        conflict = without(conflict.cell, model, 2 * length + 10) or conflict
    return conflict


def _has_no_completion(problem: Problem) -> Steps[bool]:
    if pinned(problem):
        with suppress(CannotTell, Refused):
            for completion in completions(problem):
                if completion:
                    return False
                yield
            return True
    return False
