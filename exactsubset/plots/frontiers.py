"""RSS against size: the frontier of the best subsets, and the greedy paths above it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactsubset.leastsquares import RssTable
from exactsubset.numbers import Number
from exactsubset.plots import canvas
from exactsubset.plots.canvas import LOOKS, Plot, position
from exactsubset.plots.subjects import (
    Subject,
    count_subsets,
    every_subset,
    levels,
    proved,
    searches_of,
    sizes_of,
    space_of,
)
from exactsubset.selection import Greedy, Search, Space

MAX_DOTS = 2_048

#: A size and a score.
Point: TypeAlias = tuple[int, Number]
Segment: TypeAlias = tuple[Point, Point]


@canvas.styled()
def frontier(subject: Subject, *, log: bool = False) -> Plot:
    """Every subset is a dot, where there are few enough. A second panel enlarges any gaps."""
    searches = searches_of(subject)
    space = space_of(searches)
    measure = space.source.measure
    paths = {name: list(_segments(search)) for name, search in searches.items()}
    gaps = _gaps(paths)
    missed = any(gap for path in gaps.values() for segment in path for _, gap in segment)
    figure = Figure((6, 4.9 if missed else 3.8))
    figure.subplots(1 + missed, sharex=True, height_ratios=[3, 1.1][: 1 + missed])
    top, *_ = panels = list(figure.axes)
    dots = [(size, measure.figure(score)) for size, score in _others(space)]
    drawn = [x for _, x in dots]
    for name, path in paths.items():
        shown = [((i, measure.figure(a)), (j, measure.figure(b))) for (i, a), (j, b) in path]
        drawn += [x for segment in shown for _, x in segment]
        _draw(top, name, shown, canvas.search_title(name, proved(searches)))
    if dots:
        sizes, heights = zip(*((size, position(x)) for size, x in dots), strict=True)
        top.plot(sizes, heights, label="Other subsets", alpha=0.7, **LOOKS["listed"])
    title = canvas.measure_title(measure.name)
    canvas.value_axis(top, title)
    if log:
        canvas.log_axis(top, drawn)
    figure.legend(loc="outside upper center", ncols=4, handlelength=2.2, handletextpad=0.5)
    if missed:
        for name, path in gaps.items():
            _draw(panels[1], name, path)
        canvas.value_axis(panels[1], "Gap to the best")
        panels[1].margins(y=0.15)
        figure.align_ylabels()
    canvas.size_axis(panels[-1], sizes_of(space))
    return Plot(figure, f"{title} against size")


def _segments(search: Search) -> Iterator[Segment]:
    """Each point by itself, and each move of each tied branch."""
    scores = {k: [x for x in c.scores if x is not None] for k, c in levels(search).items()}
    for size, here in scores.items():
        after = scores.get(size + 1, [])
        yield from (((size, x), (size, x)) for x in here)
        if len(here) == 1 or len(after) == 1:
            yield from (((size, a), (size + 1, b)) for a in here for b in after)
            continue
        moves = _moves(search) if isinstance(search, Greedy) else []
        for a in here:
            for b in after:
                if a == b or (size, a, b) in moves:
                    yield (size, a), (size + 1, b)


def _moves(search: Greedy) -> list[tuple[int, Number | None, Number | None]]:
    """For each move, the smaller model's size and score, and the larger one's score."""
    return [
        (len(step.current), step.score, winner.score)
        if search.name == "forward"
        else (len(step.current) - 1, winner.score, step.score)
        for step in search.steps
        for winner in step.winners
    ]


def _gaps(paths: Mapping[str, list[Segment]]) -> dict[str, list[Segment]]:
    best = dict(point for point, _ in paths.get("best", ()))
    return {
        name: [
            ((i, a - best[i]), (j, b - best[j])) for (i, a), (j, b) in path if {i, j} <= best.keys()
        ]
        for name, path in paths.items()
    }


def _others(space: Space) -> Iterator[Point]:
    source = space.source
    if isinstance(source, RssTable):
        subsets = [subset for subset in source.listed if subset in space]
    else:
        subsets = list(every_subset(space)) if count_subsets(space) <= MAX_DOTS else []
    return ((len(s), score) for s in subsets if (score := source.score(s)) is not None)


def _draw(axes: Axes, name: str, path: list[Segment], label: str = "") -> None:
    if path:
        look = LOOKS.get(name, LOOKS["forward"])
        for (i, a), (j, b) in path:
            only: dict[str, Any] = {"ls": "none"} if i == j else {"marker": "none"}
            axes.plot([i, j], [position(a), position(b)], **(look | only))
        axes.plot([], [], label=label, **look)
