"""The lattice of subsets, with a greedy search's path through it and the optima that it misses."""

from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from textwrap import wrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Patch

from exactsubset.errors import InputError, Refused
from exactsubset.leastsquares import Source, Subset
from exactsubset.numbers import DEFINITE, Number, brief, decimal_text, to_number
from exactsubset.plots import canvas
from exactsubset.plots.canvas import AMBER, GREY, INK, LOOKS, Plot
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
from exactsubset.selection import BestSubsets, Choices, Greedy

MAX_NODES = 64
MAX_SIZES = 9
# In points.
_FONT, _LINE, _PAD, _ACROSS, _DOWN = 9, 10.8, 5, 26, 7
_BEST: dict[str, Any] = {"ec": INK, "lw": 1.5, "fc": "white"}
_MISSED: dict[str, Any] = _BEST | {"fc": AMBER}
_OTHER: dict[str, Any] = {"ec": GREY, "lw": 0.5, "fc": "white"}


@canvas.styled()
def lattice(subject: Subject, search: str | None = None) -> Plot:
    """`search` is forward or backward. Of a large lattice, only the chosen subsets are drawn."""
    searches = searches_of(subject)
    space = space_of(searches)
    greedy = next((s for s in searches.values() if s.name == (search or s.name) != "best"), None)
    if not isinstance(greedy, Greedy):
        raise InputError("the lattice shows the path of forward or of backward selection")
    path, best = levels(greedy), levels(searches.get("best") or BestSubsets(space).complete())
    whole = count_subsets(space) <= MAX_NODES
    chosen = (c.subset for each in (path, best) for level in each.values() for c in level)
    nodes = list(islice(every_subset(space) if whole else chosen, 2 * MAX_NODES + 1))
    if len(sizes_of(space)) > MAX_SIZES or len(nodes := list(dict.fromkeys(nodes))) > MAX_NODES:
        hint = "set a size cap, or force some predictors in or out"
        raise Refused(f"a lattice has at most {MAX_SIZES} sizes and {MAX_NODES} subsets", hint)
    page = _Page(space.source, sorted(nodes, key=len))
    steps = [(a, b) for a in nodes for b in nodes if len(b) == len(a) + 1 and a < b]
    page.axes.add_collection(
        LineCollection([page.link(*s) for s in steps], color="#b8b8b8", lw=0.5)
    )
    colour = LOOKS[greedy.name]["color"]
    for a, b in steps:
        if _holds(path, a) and _holds(path, b) and greedy.on_one_path(a, b):
            page.arrow(page.link(a, b)[:: 1 if greedy.name == "forward" else -1], colour)
    # A best subset is missed where the search reaches none as good, under any tie-break.
    lost = {k for k in best.keys() & path.keys() if not _meet(best[k], path[k])}
    for node in nodes:
        look = _OTHER | {"ec": colour, "lw": 1} if _holds(path, node) else _OTHER
        page.box(node, (_MISSED if len(node) in lost else _BEST) if _holds(best, node) else look)
    keys = [
        Line2D([], [], color=colour, lw=1.6, label=canvas.search_title(greedy.name)),
        Patch(label="Best of its size" if proved(searches) else "Best found", **_BEST),
        *[Patch(label="Best, and missed", **_MISSED)] * bool(lost),
    ]
    caption = f"Under each subset: its {canvas.measure_title(space.source.measure.name)}."
    caption += "" if whole else " Only chosen subsets are drawn."
    page.axes.legend(
        handles=keys, ncols=3, loc="upper center", bbox_to_anchor=(0.5, 0), title=caption
    ).get_title().set_fontsize(9.5)
    return Plot(page.figure, f"the path of {greedy.name} selection")


def _holds(choices: Mapping[int, Choices], subset: Subset) -> bool:
    return len(subset) in choices and choices[len(subset)].includes(subset)


def _meet(best: Choices, path: Choices) -> bool:
    return any(best.includes(choice.subset) for choice in path)


class _Page:
    """A column of boxes for each size, measured in points so that each box fits its text."""

    def __init__(self, source: Source, nodes: Sequence[Subset]) -> None:
        self.figure = Figure(dpi=72)
        self.figure.set_layout_engine("none")
        self.axes: Axes = self.figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
        self.texts = {node: self._text(_lines(source, node)) for node in nodes}
        self.boxes: dict[Subset, tuple[float, float, float, float]] = {}
        columns = [list(column) for _, column in groupby(nodes, key=len)]
        heights = {n: text.get_window_extent().height + _PAD for n, text in self.texts.items()}
        pitch = max(heights.values()) + _DOWN
        tall, left = max(map(len, columns)) * pitch, _PAD
        across = min(max(_ACROSS, tall / 4.5), 3 * _ACROSS)  # steep lines would hide one another
        for column in columns:
            width = max(self.texts[node].get_window_extent().width for node in column) + 2 * _PAD
            step = min(tall / len(column), 1.5 * pitch)
            for i, node in enumerate(column):
                middle = tall / 2 + ((len(column) - 1) / 2 - i) * step
                self.boxes[node] = left, middle, width, heights[node]
            self._text([f"Size {len(column[0])}"]).set_position((left + width / 2, tall + _LINE))
            left += width + across
        right, top = left - across + _PAD, tall + 2 * _LINE
        self.axes.set(xlim=(0, right), ylim=(0, top))
        self.figure.set_size_inches(right / 72, top / 72)

    def link(self, smaller: Subset, larger: Subset) -> list[tuple[float, float]]:
        (x, y, width, _), (to_x, to_y, *_) = self.boxes[smaller], self.boxes[larger]
        return [(x + width, y), (to_x, to_y)]

    def arrow(self, ends: Sequence[tuple[float, float]], colour: str) -> None:
        look: dict[str, Any] = {
            "arrowstyle": "-|>",
            "mutation_scale": 10,
            "shrinkA": 0,
            "shrinkB": 1,
        }
        self.axes.add_patch(
            FancyArrowPatch(ends[0], ends[1], color=colour, lw=1.6, zorder=2.5, **look)
        )

    def box(self, node: Subset, look: dict[str, Any]) -> None:
        x, y, width, height = self.boxes[node]
        corner, shape = (x, y - height / 2), "round,pad=0,rounding_size=3"
        self.axes.add_patch(FancyBboxPatch(corner, width, height, shape, zorder=2.2, **look))
        self.texts[node].set_position((x + width / 2, y))

    def _text(self, lines: Sequence[str]) -> Any:
        return self.axes.text(0, 0, "\n".join(lines), size=_FONT, ha="center", va="center")


def _lines(source: Source, subset: Subset) -> list[str]:
    names = ", ".join(canvas.legible(name, 24) for name in source.ordered(subset))
    score = source.score(subset)
    figure = "?" if score is None else _short(source.measure.figure(score))
    return [*wrap(names or "∅", 18, break_long_words=False, break_on_hyphens=False), figure]


def _short(x: Number) -> str:
    """A decimal that ends, as in a printed table; a short fraction; or five digits."""
    decimal = decimal_text(x, 9) if isinstance(x, DEFINITE) else ""
    return decimal if decimal and to_number(decimal) == x else brief(x, width=7, digits=5)
