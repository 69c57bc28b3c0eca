"""Choose the search that suits a branch, and turn what it finds into subsets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import comb, inf
from time import monotonic

import numpy as np

from exactsubset import progress
from exactsubset.errors import CannotTell
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.numbers import Number
from exactsubset.selection.shortlist import adding, bounds, dropping
from exactsubset.selection.shortlist.board import Board, Layout
from exactsubset.selection.shortlist.rounding import Rounded
from exactsubset.selection.shortlist.running import Run

MAX_DROPPING_COLUMNS = 300  # its stack takes 8 bytes times their cube
QUICK_COUNT = 10**8  # so many subsets are enumerated in about a second
BATCH = 500
CROWD = 2_000  # so many subsets still in the running must be ties: have them ranked now


@dataclass(frozen=True)
class Task:
    """Add up to `most` of the `terms`, each some columns, to the model of the tableau `given`.

    A subset's level is its number of terms, or of columns if `by_rank`. The best `keep` of each
    level are wanted, with their ties, unless their RSS is above the `ceiling` of that level.
    """

    given: Tableau
    terms: Sequence[Sequence[int]]
    by_rank: bool
    most: int
    keep: int
    ceiling: Callable[[int], Number | None]
    in_time: Callable[[], bool]


@dataclass(frozen=True)
class Shortlist:
    """The batches hold every wanted subset of a level `below` this, as positions among the terms.

    For the other levels the bound is too weak, until one of the `suspects` is fixed in or out.
    Ceilings are read again after each batch.
    """

    batches: Iterable[list[list[int]]]
    below: float
    suspects: Sequence[int]


def shortlist(task: Task) -> Shortlist:
    layout = Layout.of(task.terms, task.by_rank, task.most)
    try:
        rounded = Rounded(task.given, [k for term in task.terms for k in term])
    except CannotTell:  # the data has symbols in it
        return Shortlist((), 0, range(len(task.terms)))
    gram, terms = rounded.gram[1:, 1:], len(task.terms)
    count = sum(comb(terms, size) for size in range(task.most + 1))
    if task.most <= terms // 10 and count <= QUICK_COUNT and _trusted(gram, layout):
        return _by_adding(task, rounded, layout)
    if len(gram) <= MAX_DROPPING_COLUMNS and (inverse := bounds.invert(gram)):
        return _by_dropping(task, rounded, layout, inverse)
    faults, columns = bounds.dependencies(gram)
    # Each dependence at least doubles the work of fixing its columns in or out.
    if count <= QUICK_COUNT // 100 * 2**faults and _trusted(gram, layout):
        return _by_adding(task, rounded, layout)
    return Shortlist((), 0, np.unique(layout.term[columns]).tolist())


def _by_adding(task: Task, rounded: Rounded, layout: Layout) -> Shortlist:
    board = Board.of(layout, task.keep)
    run = Run(adding.search, adding.start(rounded.gram, layout, board), layout, board)
    return Shortlist(_batches(task, run, rounded.share, inf, dropped=False), inf, ())


def _by_dropping(
    task: Task, rounded: Rounded, layout: Layout, inverse: bounds.Inverse
) -> Shortlist:
    beta, cost = rounded.coefficients(inverse.scales)
    # Dropping only negligible terms costs too little to tell from nothing.
    weighty = np.unique(layout.term[abs(beta) >= bounds.NEGLIGIBLE])
    slight = int(layout.weight[~np.isin(layout.term, weighty)].sum())
    below = int(layout.weight.sum()) - slight if slight else inf
    board = Board.of(layout, task.keep)
    run = Run(dropping.search, dropping.start(inverse, beta, layout, board), layout, board)
    batches = _batches(task, run, lambda rss: cost(rss) * (1 + inverse.margin), below, dropped=True)
    return Shortlist(batches, below, weighty.tolist())


def _batches(
    task: Task, run: Run, limit: Callable[[Number], float], below: float, *, dropped: bool
) -> Iterator[list[list[int]]]:
    """Run the search, and pass on its finds: at the end, or sooner if that may lower ceilings."""
    term, everything = run.layout.term.tolist(), set(range(len(task.terms)))
    limits = run.boards[0].limit
    started, going = monotonic(), True
    while going:
        for level, present in enumerate(limits):
            if level >= below:
                limits[level] = -inf
            elif (ceiling := task.ceiling(level)) is not None:
                limits[level] = min(present, limit(ceiling))
        due = 2 * monotonic() - started + 0.1 if task.by_rank else inf
        while (going := run.advance() and task.in_time()) and monotonic() < due:
            progress.report(f"best subset: {run.steps:,} branches searched")
            waiting = sum(board.pruned() for board in run.boards)
            if waiting > CROWD + task.keep * len(limits) or any(b.full for b in run.boards):
                break
        paths = [path for board in run.boards for path in board.taken()]
        for start in range(0, len(paths), BATCH):
            progress.report(f"best subset: {start:,} of {len(paths):,} subsets scored exactly")
            touched = [{term[column] for column in path} for path in paths[start : start + BATCH]]
            yield [sorted(everything - terms if dropped else terms) for terms in touched]


def _trusted(gram: bounds.Matrix, layout: Layout) -> bool:
    """Whether enumeration's bound holds for a typical subset. If not, it would list them all."""
    draw = np.random.default_rng(0)
    samples = [draw.permutation(layout.term[-1] + 1)[: layout.most] for _ in range(5)]
    picks = [np.isin(layout.term, sample) for sample in samples]
    volume = np.median([np.linalg.det(gram[pick][:, pick]) for pick in picks])
    return bool(volume * bounds.WIDEST > 100 * bounds.adding_error(layout.depth))
