"""A criterion against size, with the model that it chooses."""

from collections import defaultdict
from collections.abc import Sequence
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactsubset.errors import InputError
from exactsubset.leastsquares import Names, Source
from exactsubset.numbers.infinite import Infinite
from exactsubset.plots import canvas
from exactsubset.plots.canvas import AMBER, INK, LOOKS, TITLES, Plot, position
from exactsubset.plots.subjects import sizes_of
from exactsubset.selection import Curve, Selection, select

_CHOSEN: dict[str, Any] = {"marker": "o", "ms": 15, "mfc": AMBER, "mec": INK, "mew": 0.6}


@canvas.styled()
def criterion(
    subject: Source | Selection, by: Names = (), *, convention: str | None = None
) -> Plot:
    """A panel for each criterion, and for each convention with a formula of its own."""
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
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    figure = Figure((6, 3.9) if columns == 1 else (7.6, 2.9 * rows + 0.3))
    for i, curves in enumerate(panels.values(), 1):
        axes = figure.add_subplot(rows, columns, i)
        _draw(axes, curves, 90 // columns)
        canvas.size_axis(axes, sizes_of(chosen.space), 21 // columns)
    keys = {line.get_label(): line for axes in figure.axes for line in axes.lines}
    keys = {label: line for label, line in keys.items() if not str(label).startswith("_")}
    figure.legend(handles=list(keys.values()), loc="outside lower center", ncols=5)
    return Plot(figure, f"{', '.join(panels)} against size")


def _draw(axes: Axes, curves: Sequence[Curve], width: int) -> None:
    first, remarks, rings = curves[0], {}, set()
    for curve in curves:
        points = {s: position(x) for s, x in curve.figures.items() if not isinstance(x, Infinite)}
        look, label = LOOKS[curve.search], TITLES[curve.search]
        if curve.search == "listed":
            axes.plot(list(map(len, points)), list(points.values()), label=label, **look)
        elif values := curve.values:
            sizes = range(min(values), max(values) + 1)
            finite = {k: position(x) for k, x in values.items() if not isinstance(x, Infinite)}
            axes.plot(sizes, [finite.get(k, float("nan")) for k in sizes], label=label, **look)
        if perfect := [len(s) for s in curve.figures.keys() - points.keys()]:
            remarks["infinite"] = f"Infinite, and not drawn, from size {min(perfect)}."
        rings |= {(len(subset), points[subset]) for subset in curve.chosen if subset in points}
    if not any(curve.figures for curve in curves):
        remarks["none"] = first.remark or "It has no value here."
    if rings:
        axes.plot(*zip(*sorted(rings), strict=True), ls="none", label="Chosen", zorder=1, **_CHOSEN)
    lines = [first.convention, first.formula, *remarks.values()]
    axes.set_title("\n".join(fill(line, width) for line in lines if line), size=9.5)
    axes.margins(y=0.09)
    canvas.value_axis(axes, canvas.measure_title(first.criterion))
