"""Every small subset in turn, from the empty model up, in floating point.

This needs no inverse, so it serves where there are more columns than rows. A node holds the lower
triangle of the residuals' Gram matrix, with the response as row 0. Child i adds column i by one
step of Cholesky's method, and may go on to add only those before it.
"""

from __future__ import annotations

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from exactsubset.selection.shortlist import bounds
from exactsubset.selection.shortlist.board import (
    LEVEL,
    NEXT,
    SIZE,
    STRIDE,
    WIDTH,
    Board,
    Cells,
    Layout,
    may_go_on,
    offer,
)
from exactsubset.selection.shortlist.bounds import WIDEST, Matrix


class State(NamedTuple):
    """The stack of nodes, each array indexed by depth first."""

    depth: Cells
    frame: Cells
    gram: Cells
    #: The determinant of the columns added, or 0 where it is too small to trust.
    volume: Cells
    g: Cells
    error: float


def start(gram: Matrix, layout: Layout, board: Board) -> State:
    m, frames = len(layout.term), layout.depth + 1
    state = State(
        np.zeros(1, np.int64),
        np.zeros((frames, SIZE + 1), np.int64),
        np.zeros((frames, m + 1, m + 1)),
        np.ones(frames),
        np.zeros(m + 1),
        bounds.adding_error(layout.depth),
    )
    state.frame[0], state.gram[0] = (m, 0, 1, 0, 0), gram
    offer(board, 0, 0, -inf, inf)
    return state


def search(state: State, layout: Layout, board: Board, steps: int) -> int:
    """Go on for so many nodes, or until any thread stops. Returns the number searched."""
    frame, gram, first, g = state.frame, state.gram, layout.first, state.g
    d, done = state.depth[0], 0
    while d >= 0 and may_go_on(board, done, steps):
        i = frame[d, NEXT]
        if i >= frame[d, WIDTH]:
            d -= 1
            continue
        frame[d, NEXT] = i + frame[d, STRIDE]
        # A factor is added one column at a time, from its last.
        if i + 1 < frame[d, WIDTH] and first[i + 1] == first[i]:
            continue
        midway = first[i] < i
        level, size = frame[d, LEVEL] + layout.weight[i], frame[d, SIZE] + (0 if midway else 1)
        pivot = gram[d, i + 1, i + 1]
        volume, root, z = state.volume[d] * pivot, 1.0, 0.0
        rss, error = 0.0, inf
        if volume * WIDEST > state.error:
            root = sqrt(pivot)
            z = gram[d, i + 1, 0] / root
            rss = gram[d, 0, 0] - z * z
            error = state.error / volume if rss > -1 else inf
        board.path[d] = i
        if not midway and rss - error <= board.limit[level]:
            offer(board, level, d + 1, rss - error, rss + error)
        if size == layout.most or i == 0:
            continue
        done += 1
        if error < inf:
            # The last term to be added needs only its own block, and its products with y.
            last = size == layout.most - 1
            gram[d + 1, 0, 0] = rss
            for j in range(first[i] if last and midway else 0, i):
                g_j = g[j] = gram[d, i + 1, j + 1] / root
                gram[d + 1, j + 1, 0] = gram[d, j + 1, 0] - z * g_j
                for k in range(first[j] if last else 0, j + 1):
                    gram[d + 1, j + 1, k + 1] = gram[d, j + 1, k + 1] - g_j * g[k]
        d += 1
        frame[d, WIDTH], frame[d, NEXT], frame[d, STRIDE] = i, i - 1 if midway else 0, 1
        frame[d, LEVEL], frame[d, SIZE] = level, size
        state.volume[d] = volume if error < inf else 0.0
    state.depth[0], board.pause[0] = d, 1
    return done
