"""What the two compiled searches share: the columns' layout, and the record of what they find."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple, TypeAlias

import numpy as np

#: An array when compiled, and a memoryview when interpreted: only single entries are touched.
Cells: TypeAlias = Any

# A frame of a search's stack: its number of columns, its next child, the step to the child after
# that, and its subset's level and size.
WIDTH, NEXT, STRIDE, LEVEL, SIZE = range(5)
ROOM = 4_096
LEAST_RUN = 400  # nodes searched even after a pause: starting threads again costs as much


class Layout(NamedTuple):
    #: Each column's term. The columns of a term are neighbours.
    term: Cells
    #: The first column of each column's term.
    first: Cells
    #: What each column adds to a subset's level. The first of a term adds 1.
    weight: Cells
    #: The most terms in a subset, and so the most columns.
    most: int
    depth: int

    @staticmethod
    def of(terms: Sequence[Sequence[int]], by_rank: bool, most: int) -> Layout:
        term = [i for i, columns in enumerate(terms) for _ in columns]
        weight = [by_rank or j == 0 for columns in terms for j in range(len(columns))]
        depth = sum(sorted(map(len, terms), reverse=True)[:most])
        first = np.searchsorted(term, term)
        return Layout(np.array(term, np.int64), first, np.array(weight, np.int64), most, depth)


class Board(NamedTuple):
    """Each thread has its own, but for `limit` and `pause`.

    Those need no lock: whichever write to a limit comes last, it is a true one.
    """

    #: By level: a subset certain to score above this is not wanted.
    limit: Cells
    #: Set by the first thread to stop, so that the others do.
    pause: Cells
    #: By level: the lowest upper bounds so far, rising.
    leaders: Cells
    #: The columns dropped or added on the way to the present subset.
    path: Cells
    #: The subsets found: their number, lower bounds, and rows of level, length and path.
    count: Cells
    lows: Cells
    finds: Cells

    @staticmethod
    def of(layout: Layout, keep: int) -> Board:
        levels, columns = layout.weight.sum() + 1, len(layout.term)
        room = ROOM + min(keep * levels, 16 * ROOM)
        return Board(
            np.full(levels, inf),
            np.zeros(1, np.int64),
            np.full((levels, keep), inf),
            np.zeros(columns + 1, np.int64),
            np.zeros(1, np.int64),
            np.zeros(room),
            np.zeros((room, columns + 2), np.int32),
        )

    @property
    def full(self) -> bool:
        return bool(self.count[0] == len(self.lows))

    def pruned(self) -> int:
        """Forget the finds that later ones have beaten, and count the rest."""
        lows, finds = self.lows[: self.count[0]], self.finds[: self.count[0]]
        alive = lows <= self.limit[finds[:, 0]]
        self.count[0] = count = int(alive.sum())
        self.lows[:count], self.finds[:count] = lows[alive], finds[alive]
        return count

    def taken(self) -> list[list[int]]:
        """Empty the record, and return its paths."""
        rows = self.finds[: self.pruned()].tolist()
        self.count[0] = 0
        return [row[2 : 2 + row[1]] for row in rows]


def may_go_on(board: Board, done: int, steps: int) -> bool:
    paused = board.pause[0] and done > LEAST_RUN
    return bool(done < steps and board.count[0] < len(board.lows) and not paused)


def offer(board: Board, level: int, length: int, low: float, high: float) -> None:
    """Record the present subset. Any subset that is certain to score above `high` is worse."""
    row, leaders = board.count[0], board.leaders
    board.count[0] = row + 1
    board.lows[row], board.finds[row, 0], board.finds[row, 1] = low, level, length
    for j in range(length):
        board.finds[row, 2 + j] = board.path[j]
    last = at = leaders.shape[1] - 1
    if high < leaders[level, last]:
        while at > 0 and leaders[level, at - 1] > high:
            leaders[level, at] = leaders[level, at - 1]
            at -= 1
        leaders[level, at] = high
        board.limit[level] = min(board.limit[level], leaders[level, last])
