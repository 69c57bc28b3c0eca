"""Branch and bound from the full model down, in floating point.

A node holds H, the block of the inverse Gram matrix for the columns that may yet be dropped, and
their coefficients β. Dropping column i costs β_i²/H_ii, and is one step of Cholesky's method.
Columns are sorted cheapest first. Child i drops column i, and keeps the dearer ones for good.

The bound: if P = λI − H has no negative eigenvalue, then for any vector w, dropping a set costs

    at least the sum over the set of (β + Pw)_j² / λ, less w'Pw.

So dropping any t columns costs at least the t smallest terms, less w'Pw. A few steps improve w
at each node, and its children start from there.
"""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

import numpy as np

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
from exactsubset.selection.shortlist.bounds import Inverse, Matrix

LOW, HIGH = SIZE + 1, SIZE + 2  # a frame also has the range of levels that are open below it
STEPS = 3  # to improve w at each node


class State(NamedTuple):
    """The stack of nodes, each array indexed by depth first, and room to work out the next."""

    depth: Cells
    frame: Cells
    cost: Cells
    column: Cells
    h: Cells
    beta: Cells
    w: Cells
    new_h: Cells
    new_beta: Cells
    new_w: Cells
    x: Cells
    #: For each column, its group's term in the bound; and those terms, rising.
    part: Cells
    rising: Cells
    order: Cells
    top: float
    drift: float
    margin: float


def start(inverse: Inverse, beta: Matrix, layout: Layout, board: Board) -> State:
    m, level, size = len(beta), int(layout.weight.sum()), int(layout.term[-1]) + 1
    state = State(
        np.zeros(1, np.int64),
        np.zeros((m + 1, HIGH + 1), np.int64),
        np.zeros(m + 1),
        np.zeros((m + 1, m), np.int64),
        np.zeros((m + 1, m, m)),
        np.zeros((m + 1, m)),
        np.zeros((m + 1, m)),
        inverse.matrix.copy(),
        beta.copy(),
        np.zeros(m),
        np.zeros(m),
        np.zeros(m),
        np.zeros(m),
        np.zeros(m, np.uint64),
        inverse.top,
        inverse.drift,
        inverse.margin,
    )
    order = np.argsort(np.bincount(layout.term, beta * beta)[layout.term], kind="stable")
    state.frame[0] = m, 0, 1, level, size, 0, level - 1
    state.column[0], state.beta[0] = order, beta[order]
    state.h[0] = inverse.matrix[np.ix_(order, order)]
    if size <= layout.most:
        offer(board, level, 0, 0.0, 0.0)
    return state


def search(state: State, layout: Layout, board: Board, steps: int) -> int:
    """Go on for so many nodes, or until any thread stops. Returns the number searched."""
    frame, column, term, limit = state.frame, state.column, layout.term, board.limit
    d, done = state.depth[0], 0
    while d >= 0 and may_go_on(board, done, steps):
        i = frame[d, NEXT]
        if i >= frame[d, WIDTH]:
            d -= 1
            continue
        frame[d, NEXT] = i + frame[d, STRIDE]
        # A factor is dropped one column at a time, from its last.
        if i + 1 < frame[d, WIDTH] and term[column[d, i + 1]] == term[column[d, i]]:
            continue
        midway = i > 0 and term[column[d, i - 1]] == term[column[d, i]]
        level = frame[d, LEVEL] - layout.weight[column[d, i]]
        size = frame[d, SIZE] - (0 if midway else 1)
        root = sqrt(state.h[d, i, i])
        z = state.beta[d, i] / root
        cost = state.cost[d] + z * z
        board.path[d] = column[d, i]
        if not midway and size <= layout.most and cost <= limit[level]:
            offer(board, level, d + 1, cost, cost * (1 + state.margin))
        low, high = max(frame[d, LOW], level - i), min(frame[d, HIGH], level - 1)
        while low <= high and cost > limit[low]:
            low += 1
        if low > high:
            continue
        done += 1
        eliminate(state, d, i, root, z)
        low, high = tighten(state, layout, limit, d, i, cost, level, low, high)
        if low <= high:
            push(state, layout, d, i, midway)
            d += 1
            frame[d, WIDTH], frame[d, NEXT], frame[d, STRIDE] = i, i - 1 if midway else 0, 1
            frame[d, LEVEL], frame[d, SIZE], frame[d, LOW], frame[d, HIGH] = level, size, low, high
            state.cost[d] = cost
    state.depth[0], board.pause[0] = d, 1
    return done


def eliminate(state: State, d: int, n: int, root: float, z: float) -> None:
    """Drop column n, from the block of those before it. The result is symmetric to the bit."""
    h, new_h, g = state.h, state.new_h, state.x
    for j in range(n):
        g[j] = h[d, n, j] / root
        state.new_beta[j] = state.beta[d, j] - z * g[j]
        state.new_w[j] = state.w[d, j]
    for j in range(n):
        g_j = g[j]
        for k in range(n):
            new_h[j, k] = h[d, j, k] - g_j * g[k]


def tighten(
    state: State,
    layout: Layout,
    limit: Cells,
    d: int,
    n: int,
    cost: float,
    level: int,
    low: int,
    high: int,
) -> tuple[int, int]:
    """The least and the greatest level that the bound leaves open below the new node."""
    h, beta, w, x = state.new_h, state.new_beta, state.new_w, state.x
    part, rising, column, weight = state.part, state.rising, state.column, layout.weight
    over_top = 1 / (state.top + state.drift)
    for step in range(STEPS):
        for j in range(n):
            x[j] = state.top * w[j]
        for j in range(n):
            w_j = w[j]
            for k in range(n):
                x[k] -= h[j, k] * w_j
        toll = 0.0
        for j in range(n):
            toll += w[j] * x[j] + 8 * state.drift * w[j] * w[j]
            x[j] += beta[j]
            part[j] = x[j] * x[j] * over_top
        groups = 0
        for j in range(n):
            if weight[column[d, j]]:
                end = j + 1
                while end < n and not weight[column[d, end]]:
                    part[j] += part[end]
                    end += 1
                value = part[j]
                for k in range(groups):  # an insertion with no branch to mispredict
                    rising[k], value = min(rising[k], value), max(rising[k], value)
                rising[groups] = value
                groups += 1
            else:
                part[j] = part[j - 1]
        total, first, last = cost, level, -1
        for t in range(min(groups, level - low)):
            total += rising[t]
            below = level - 1 - t
            if below <= high and not total > limit[below] + toll:
                first, last = below, max(last, below)
        low, high = first, last
        if low > high:
            break
        # Any w gives a bound. This one moves toward the best for the lowest open level.
        cut, pace = rising[level - 1 - low], 1.2 / (2 + step)
        for j in range(n):
            w[j] += ((x[j] * over_top if part[j] <= cut else 0.0) - w[j]) * pace
    return low, high


def push(state: State, layout: Layout, d: int, n: int, midway: bool) -> None:
    """Stack the new node, cheapest term first. A factor that is half dropped stays last."""
    key, order, column, term = state.part, state.order, state.column, layout.term
    j = 0
    while j < n:
        end, total = j, 0.0
        while end < n and term[column[d, end]] == term[column[d, j]]:
            total += state.new_beta[end] * state.new_beta[end] / state.new_h[end, end]
            end += 1
        for k in range(j, end):
            key[k], at = total, k
            while at > 0 and not midway and key[order[at - 1]] > total:
                order[at] = order[at - 1]
                at -= 1
            order[at] = k
        j = end
    h, new_h = state.h, state.new_h
    for j in range(n):
        old = order[j]
        column[d + 1, j] = column[d, old]
        state.beta[d + 1, j], state.w[d + 1, j] = state.new_beta[old], state.new_w[old]
        for k in range(n):
            h[d + 1, j, k] = new_h[old, order[k]]
