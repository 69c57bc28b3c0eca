"""Run a search in short slices: as plain Python at first, and compiled once that would pay.

Loading numba takes longer than a small search, and compiling for the first time far longer.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from inspect import isfunction
from pathlib import Path
from threading import Thread
from time import perf_counter, process_time
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np

from exactsubset import progress
from exactsubset.selection.shortlist.board import NEXT, STRIDE, WIDTH, Board, Layout

Search: TypeAlias = Callable[[Any, Layout, Board, int], int]

SLICE = 0.02  # seconds between chances to report progress, and to stop
FIRST_SLICE = 16  # nodes
PATIENCE = 0.3  # seconds of interpreted search, after which a search is compiled
SMALL = 20  # up to this many columns, a process has twenty times the patience
ALONE = 250  # nodes that one thread searches before others join it
MAX_THREADS = 8
MAX_BYTES = 200 << 20  # for the stacks of all the threads

_interpreted: dict[Search, float] = {}


class Run:
    """The work that is left is in the `_states`, one for each thread, each with its board."""

    def __init__(self, search: Search, state: Any, layout: Layout, board: Board) -> None:
        self._search, self._states, self.layout, self.boards = search, [state], layout, [board]
        self._slice, self.steps = FIRST_SLICE, 0

    def advance(self) -> bool:
        """Search for a moment. False once there is nothing left."""
        self.boards[0].pause[0] = 0
        compiled = _interpreted.get(self._search, 0) >= PATIENCE and _compiled(self._search)
        started = perf_counter()
        steps = self._run(compiled) if compiled else [self._interpret()]
        self.steps += sum(steps)
        if max(steps) == self._slice:
            pace = SLICE / max(perf_counter() - started, SLICE / 16)
            self._slice = max(1, int(self._slice * pace))
        return any(map(_busy, self._states))

    def _interpret(self) -> int:
        (state,), (board,), started = self._states, self.boards, process_time()
        before = board.count[0]
        done = self._search(_viewed(state), _viewed(self.layout), _viewed(board), self._slice)
        # Where most nodes are ties, compiling would not help: each must be scored exactly.
        if board.pruned() - before < done / 2:
            weight = 1 if len(self.layout.term) > SMALL else 1 / 20
            spent = _interpreted.get(self._search, 0)
            _interpreted[self._search] = spent + weight * (process_time() - started)
        return done

    def _run(self, search: Search) -> list[int]:
        if self.steps >= ALONE:
            self._share()
        steps = []

        def work(state: Any, board: Board) -> None:
            steps.append(search(state, self.layout, board, self._slice))

        first, *others = (p for p in zip(self._states, self.boards, strict=True) if _busy(p[0]))
        threads = [Thread(target=work, args=pair) for pair in others]
        for thread in threads:
            thread.start()
        work(*first)
        for thread in threads:
            thread.join()
        return steps

    def _share(self) -> None:
        """Give each idle thread every other child that a busy one has yet to visit."""
        stack = sum(x.nbytes for x in self._states[0] if isinstance(x, np.ndarray))
        while len(self._states) < min(_threads(), MAX_BYTES // stack):
            state, board = self._states[0], self.boards[0]
            self._states.append(type(state)(*map(_blank, state)))
            self._states[-1].depth[0] = -1
            fresh = Board.of(self.layout, keep=board.leaders.shape[1])
            self.boards.append(fresh._replace(limit=board.limit, pause=board.pause))
        busy = [i for i, state in enumerate(self._states) if _busy(state)]
        for taker in [i for i in range(len(self._states)) if i not in busy]:
            giver = busy.pop(0)
            donor, idle = self._states[giver], self._states[taker]
            self.boards[taker].path[:] = self.boards[giver].path
            used = donor.depth[0] + 1
            for theirs, ours in zip(donor, idle, strict=True):
                if isinstance(ours, np.ndarray):
                    ours[:used] = theirs[:used]
            mine, yours = donor.frame[:used], idle.frame[:used]
            yours[:, NEXT] += mine[:, STRIDE]
            mine[:, STRIDE] = yours[:, STRIDE] = np.minimum(2 * mine[:, STRIDE], mine[:, WIDTH])
            busy += giver, taker


def _busy(state: Any) -> bool:
    return bool(state.depth[0] >= 0)


def _blank(x: Any) -> Any:
    return np.zeros(x.shape, x.dtype) if isinstance(x, np.ndarray) else x


def _threads() -> int:
    """numba's own count: the cores that the process may use, or NUMBA_NUM_THREADS."""
    from numba import config

    return min(int(config.NUMBA_NUM_THREADS), MAX_THREADS)  # type: ignore[attr-defined]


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
    # numba's cache notices changes in one file, and in what a function closes over.
    sources = crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))

    def entry(state: Any, layout: Layout, board: Board, steps: int) -> int:
        _ = sources
        return search(state, layout, board, steps)

    try:
        compiled: Search = njit(entry, cache=True, nogil=True, **options)
    except RuntimeError:  # no folder can hold the cache
        compiled = njit(entry, nogil=True, **options)
    return compiled
