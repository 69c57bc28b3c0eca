"""A criterion against size, with the model that it chooses."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import isnan, nan
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactsubset.errors import InputError
from exactsubset.leastsquares import Names, Source
from exactsubset.numbers import Number
from exactsubset.numbers.infinite import Infinite
from exactsubset.plots import canvas
from exactsubset.plots.canvas import AMBER, INK, LOOKS, Plot, position
from exactsubset.plots.subjects import sizes_of
from exactsubset.selection import Selection, select
from exactsubset.selection.curves import Curve

_CHOSEN: dict[str, Any] = {"marker": "o", "ms": 15, "mfc": AMBER, "mec": INK, "mew": 0.6}


@canvas.styled()
def criterion(
    subject: Source | Selection, by: Names = (), *, convention: str | None = None, min_size: int = 0
) -> Plot:
    """A panel for each criterion, and for each convention with a formula of its own.

    `min_size` leaves out the small models, whose values may flatten the rest of the curve.
    """
    if isinstance(subject, Selection) and (by or convention):
        raise InputError("a selection has its criteria already", "give `by` to `select`")
    chosen = (
        subject if isinstance(subject, Selection) else select(subject, by, convention=convention)
    )
    panels = defaultdict(list)
    for curve in chosen.curves:
        panels[curve.label].append(curve)
    if not panels:
        raise InputError("this plot needs a criterion", "name one with `by`, such as BIC")
    if not (sizes := [size for size in sizes_of(chosen.space) if size >= min_size]):
        raise InputError(f"no model has {min_size} predictors or more")
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    figure = Figure((6, 3.9) if columns == 1 else (7.6, 3.1 * rows + 0.3))
    for i, curves in enumerate(panels.values(), 1):
        axes = figure.add_subplot(rows, columns, i)
        _draw(axes, curves, sizes, 110 // columns, chosen.proved)
        canvas.size_axis(axes, sizes, 21 // columns)
    keys = {line.get_label(): line for axes in figure.axes for line in axes.lines}
    keys = {label: line for label, line in keys.items() if not str(label).startswith("_")}
    figure.legend(handles=list(keys.values()), loc="outside lower center", ncols=5)
    return Plot(figure, f"{', '.join(panels)} against size")


def _draw(axes: Axes, curves: Sequence[Curve], sizes: list[int], width: int, proved: bool) -> None:
    choosers: dict[tuple[int, float], list[str]] = defaultdict(list)
    for curve in curves:
        points = {s: _height(x) for s, x in curve.figures.items() if len(s) in sizes}
        heights = {size: _height(x) for size, x in curve.values.items()}
        look: dict[str, Any] = LOOKS[curve.search] | {
            "label": canvas.search_title(curve.search, proved)
        }
        if curve.search == "listed":
            axes.plot(list(map(len, points)), list(points.values()), **look)
        else:
            axes.plot(sizes, [heights.get(size, nan) for size in sizes], **look)
        for point in {(len(s), points[s]) for s in curve.chosen if not isnan(points.get(s, nan))}:
            choosers[point].append(curve.search)
    axes.margins(y=0.1)
    _mark(axes, choosers)
    first = curves[0]
    name = canvas.measure_title(first.criterion)
    lines = [
        first.label.replace(first.criterion, name, 1),
        *first.formula.replace(", with ", ",\nwith ").split("\n"),
    ]
    if perfect := [len(s) for c in curves for s, x in c.figures.items() if isinstance(x, Infinite)]:
        lines.append(f"Infinite, and not drawn, from size {min(perfect)}")
    if not any(curve.figures for curve in curves):
        lines.append(first.remark or "It has no value here")
    title = "\n".join(fill(canvas.legible(line, 200), width) for line in lines)
    axes.set_title(title, size=9.5, loc="left")
    canvas.value_axis(axes, name)


def _mark(axes: Axes, choosers: Mapping[tuple[int, float], Sequence[str]]) -> None:
    """Ring each chosen model. Where the searches disagree, say which chooses which."""
    if choosers:
        axes.plot(*zip(*choosers, strict=True), ls="none", label="Chosen", zorder=1, **_CHOSEN)
    if len(set(map(tuple, choosers.values()))) > 1:
        # The labels go beyond the best value, where no curve can be.
        low, high = axes.get_ylim()
        above = max(y for _, y in choosers) > (low + high) / 2
        room = (high - low) * 0.12 * min(3, len(choosers))
        axes.set_ylim((low, high + room) if above else (low - room, high))
        for i, (point, searches) in enumerate(sorted(choosers.items())):
            inset = 0.04 + 0.07 * (i % 3)
            axes.annotate(
                ", ".join(searches),
                point,
                (point[0], 1 - inset if above else inset),
                textcoords=("data", "axes fraction"),
                size=8.5,
                ha="center",
                va="center",
                arrowprops={"arrowstyle": "-", "lw": 0.5, "shrinkA": 0, "shrinkB": 8},
            )


def _height(x: Number) -> float:
    return nan if isinstance(x, Infinite) else position(x)
