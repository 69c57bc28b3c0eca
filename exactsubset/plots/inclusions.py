"""The inclusion grid: which predictors each search has at each size."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from exactsubset.leastsquares import Subset
from exactsubset.plots import canvas
from exactsubset.plots.canvas import INK, ORANGE, Plot
from exactsubset.plots.subjects import Subject, levels, proved, searches_of, sizes_of, space_of
from exactsubset.selection import Choices, Search

_OUT = "#f0f0f0"
_LOOKS: dict[str, dict[str, Any]] = {
    "In the model": {"fc": "#303030", "lw": 0},
    "In, but not in the best of that size": {"fc": "#f0a050", "ec": ORANGE, "lw": 0.6},
    "In some of the tied models": {"fc": "white", "ec": INK, "lw": 0.5, "hatch": "//////"},
}
_IN, _ASTRAY, _TIED = _LOOKS


@canvas.styled()
def inclusion(subject: Subject) -> Plot:
    """A panel for each search, with a row for each predictor and a column for each size."""
    searches = searches_of(subject)
    space = space_of(searches)
    names = space.source.ordered(space.allowed)
    sizes = [size for size in sizes_of(space) if size] or [0]
    cell = min(0.3, max(0.14, 6 / (len(sizes) * len(searches))))
    margin = 0.3 + 0.075 * max((len(canvas.legible(name)) for name in names), default=0)
    panel = max(1.35, cell * len(sizes) + 0.1)
    figure = Figure((margin + panel * len(searches), cell * len(names) + 1.15))
    figure.subplots(1, len(searches), sharey=True)
    best = levels(searches["best"]) if "best" in searches else {}
    used: set[str] = set()
    for axes, search in zip(figure.axes, searches.values(), strict=True):
        used |= _draw(axes, search, names, sizes, best)
        canvas.size_axis(axes, sizes)
        axes.set(xlim=(sizes[0] - 0.5, sizes[-1] + 0.5), ylim=(max(1, len(names)) - 0.5, -0.5))
        axes.set_xticks([k for k in sizes if cell > 0.18 or k % 2 == sizes[0] % 2])
        axes.set_yticks(range(len(names)), list(map(canvas.legible, names)))
        axes.set_title(canvas.search_title(search.name, proved(searches)))
        axes.tick_params(length=0, labelsize=10 if cell > 0.18 else 8.5)
        axes.spines[:].set_visible(False)
    if len(used) > 1 or _TIED in used:
        keys = [Patch(label=label, **look) for label, look in _LOOKS.items() if label in used]
        figure.legend(handles=keys, loc="outside lower center", ncols=3, handlelength=1)
    return Plot(figure, "the predictors in each model")


def _draw(
    axes: Axes, search: Search, names: tuple[str, ...], sizes: list[int], best: dict[int, Choices]
) -> set[str]:
    """Returns the kinds of cell that it drew."""
    cells: dict[str, list[Rectangle]] = {kind: [] for kind in ("", *_LOOKS)}
    known = levels(search)
    for size in sizes:
        if size not in known:
            if size in search.sizes:
                axes.text(size, (len(names) - 1) / 2, "?", ha="center", va="center")
            continue
        always, sometimes = _members(known[size])
        optimal = _members(best[size])[1] if size in best else sometimes
        for row, name in enumerate(names):
            kind = _TIED if name not in always else _IN if name in optimal else _ASTRAY
            square = Rectangle((size - 0.44, row - 0.44), 0.88, 0.88)
            cells[kind if name in sometimes else ""].append(square)
    for kind, squares in cells.items():
        axes.add_collection(PatchCollection(squares, **_LOOKS.get(kind, {"fc": _OUT, "lw": 0})))
    return {kind for kind in _LOOKS if cells[kind]}


def _members(choices: Choices) -> tuple[Subset, Subset]:
    """The predictors that are in every tied subset, and those that are in any."""
    spans = [(family.core, family.core | family.free) for family in choices.families]
    always = [span if len(span) == choices.size else core for core, span in spans]
    sometimes = [core if len(core) == choices.size else span for core, span in spans]
    return frozenset.intersection(*always), frozenset().union(*sometimes)
