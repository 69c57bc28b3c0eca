"""Exact branch and bound. No subset fits better than a model that contains it."""

from typing import cast

from exactsubset.errors import Refused
from exactsubset.leastsquares import Subset
from exactsubset.numbers import Number
from exactsubset.selection.choices import Choices, Family
from exactsubset.selection.search import Space

MAX_TIED_FAMILIES = 5_000


def branch_and_bound(space: Space, sizes: range) -> dict[int, Choices]:
    """The best subsets of these sizes, for a source that has every score."""
    source = space.source
    best: dict[int, Number] = {}
    winners: dict[int, list[Family]] = {size: [] for size in sizes}

    def open_sizes(low: int, high: int, bound: Number) -> list[int]:
        """The sizes in this range at which an RSS of `bound` would still win or tie."""
        span = range(max(low, sizes.start), min(high + 1, sizes.stop))
        return [size for size in span if size not in best or bound <= best[size]]

    def record(core: Subset, rss: Number, free: Subset = frozenset()) -> None:
        for size in open_sizes(len(core), len(core) + len(free), rss):
            if size not in best or rss < best[size]:
                best[size], winners[size] = rss, []
            winners[size].append(Family(core, rss, free))
            if len(winners[size]) > MAX_TIED_FAMILIES:
                raise Refused(
                    f"more than {MAX_TIED_FAMILIES:,} subsets of size {size} tie by no simple rule",
                    "use fewer candidates, or a smaller size",
                )

    def explore(core: Subset, free: list[str], rss: Number) -> None:
        """Search the subsets between `core` and `core` with all of `free`, whose RSS is `rss`."""
        whole = core.union(free)
        wanted = open_sizes(len(core), len(whole), rss)
        if not wanted:
            return
        if wanted == [len(whole)]:
            record(whole, rss)
            return
        if wanted == [len(core)]:
            record(core, cast(Number, source.score(core)))
            return
        without = cast(dict[str, Number], source.neighbours(whole, free))
        free = sorted(free, key=without.__getitem__, reverse=True)
        idle = frozenset(name for name in free if without[name] == rss)
        if len(idle) < 2 or source.score(whole - idle) != rss:
            idle = frozenset()
        record(whole - idle, rss, idle)
        # Child i drops predictor i and keeps the dearer ones. Cheap drops first: they set the bar.
        for i in reversed(range(len(free) - len(idle))):
            explore(core.union(free[:i]), free[i + 1 :], without[free[i]])

    candidates = list(source.ordered(space.allowed - space.forced))
    explore(space.forced, candidates, cast(Number, source.score(space.allowed)))
    return {size: Choices(source, size, winners[size]) for size in sizes}
