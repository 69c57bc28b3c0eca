"""Run a search in short slices: as plain Python at first, and compiled once that would pay.

Loading numba takes longer than a small search, and compiling for the first time far longer.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from inspect import isfunction
from time import perf_counter, process_time
from typing import Any, TypeAlias

import numpy as np

from exactsubset import progress
from exactsubset.selection.shortlist.board import Board, Layout

Search: TypeAlias = Callable[[Any, Layout, Board, int], int]

SLICE = 0.02  # seconds between chances to report progress, and to stop
PATIENCE = 0.3  # seconds of interpreted search, after which a search is compiled
SMALL = 20  # up to this many columns, a process has twenty times the patience

_interpreted: dict[Search, float] = {}


class Run:
    def __init__(self, search: Search, state: Any, layout: Layout, board: Board) -> None:
        self._search, self._state, self.layout, self.board = search, state, layout, board
        self._slice, self.steps = 64, 0

    def advance(self) -> bool:
        """Search for a moment. False once there is nothing left."""
        search, state, layout, board = self._search, self._state, self.layout, self.board
        spent, found = _interpreted.get(search, 0.0), board.count[0]
        run = _compiled(search) if spent >= PATIENCE else None
        started, used = perf_counter(), process_time()
        if run:
            left = run(state, layout, board, self._slice)
        else:
            left = search(_viewed(state), _viewed(layout), _viewed(board), self._slice)
            # Where most nodes are ties, compiling would not help: each must be scored exactly.
            if board.pruned() - found < (self._slice - left) / 2:
                weight = 1 if len(layout.term) > SMALL else 1 / 20
                _interpreted[search] = spent + weight * (process_time() - used)
        self.steps += self._slice - left
        if not left:
            pace = SLICE / max(perf_counter() - started, SLICE / 16)
            self._slice = max(1, int(self._slice * pace))
        return bool(state.depth[0] >= 0)


def _viewed(arrays: Any) -> Any:
    """Python reads single entries several times faster through a memoryview."""
    return type(arrays)(*(x.data if isinstance(x, np.ndarray) else x for x in arrays))


@cache
def _compiled(search: Search) -> Search:
    progress.report("best subset: loading the compiled search, which takes a while the first time")
    from numba import njit
    from numba.extending import register_jitable

    # No fast math: the error bounds count every rounding as written. The searches allocate
    # nothing, so they can do without reference counts.
    options: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
    for helper in vars(sys.modules[search.__module__]).values():
        if isfunction(helper) and helper.__module__.startswith(__package__):
            register_jitable(**options)(helper)
    try:
        compiled: Search = njit(search, cache=True, nogil=True, **options)
    except RuntimeError:  # no folder can hold the cache
        compiled = njit(search, nogil=True, **options)
    return compiled
