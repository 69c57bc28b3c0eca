"""The look that the plots share, and the way out to files and notebooks."""

import io
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, ScalarFormatter

from exactsubset.errors import InputError
from exactsubset.files import write_file
from exactsubset.numbers import DEFINITE, Number, ball
from exactsubset.plots.fonts import FAMILY, with_font

GREY, PALE, INK = "#808080", "#d9d9d9", "#1a1a1a"
BLUE, ORANGE, AMBER = "#0072b2", "#d55e00", "#fbd9a5"

#: Told apart by dash and marker as well as by colour, so that they survive printing in grey.
LOOKS: dict[str, dict[str, Any]] = {
    "best": {"color": INK, "ls": "-", "lw": 1.1, "marker": "o", "ms": 3.2, "zorder": 5},
    "forward": {"color": BLUE, "ls": "--", "marker": "^", "ms": 7.5, "mfc": "none", "zorder": 4},
    "backward": {"color": ORANGE, "ls": ":", "marker": "s", "ms": 6.5, "mfc": "none", "zorder": 3},
    "listed": {"color": GREY, "ls": "none", "marker": "o", "ms": 3.6, "mew": 0, "zorder": 2},
}
_TITLES = {
    "best": "Best subset",
    "forward": "Forward selection",
    "backward": "Backward selection",
    "listed": "Listed models",
}
_MEASURES = {"R2": "R²", "adjR2": "Adjusted R²", "logLik": "Log-likelihood"}
_STYLE = {
    "font.family": ["serif", "DejaVu Sans"],
    "font.serif": [FAMILY, "Times New Roman", "Liberation Serif", "DejaVu Serif"],
    "font.size": 10.5,
    "text.parse_math": False,  # a name such as $x$ stays as it is
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "lines.linewidth": 1.2,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.columnspacing": 1.4,
    "hatch.linewidth": 0.6,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.hspace": 0.05,
    "svg.fonttype": "none",
    "svg.hashsalt": "exactsubset",
    "pdf.fonttype": 42,
}
# Without dates, the same plot is the same file.
_METADATA: dict[str, Any] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
_LARGEST = 1e150


@dataclass(frozen=True, repr=False)
class Plot:
    """`figure` is matplotlib's, and may be changed before it is saved."""

    figure: Figure
    description: str

    def save(self, path: str | os.PathLike[str], *, dpi: int = 300) -> None:
        """As SVG, PNG or PDF, by the end of the name."""
        write_file(Path(path), self.render(Path(path).suffix.lower().lstrip("."), dpi=dpi))

    def render(self, format: str = "svg", *, dpi: int = 300) -> bytes:
        if format not in _METADATA:
            raise InputError(f"cannot draw a plot as `{format}`", "use .svg, .png or .pdf")
        # In SVG the viewer's fonts draw any letter that ours lack.
        with styled(needs_glyphs=format != "svg"), io.BytesIO() as file:
            self.figure.savefig(
                file, format=format, dpi=dpi, metadata=_METADATA[format], bbox_inches="tight"
            )
            return with_font(file.getvalue()) if format == "svg" else file.getvalue()

    def __repr__(self) -> str:
        return f"<Plot: {self.description}>"

    def _repr_svg_(self) -> str:
        return self.render("svg").decode()

    def _repr_png_(self) -> bytes:
        return self.render("png", dpi=120)


@contextmanager
def styled(*, needs_glyphs: bool = False) -> Iterator[None]:
    """The user's own matplotlib settings neither change a plot nor are changed by it."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        if not needs_glyphs:
            warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def position(x: Number) -> float:
    if not isinstance(x, DEFINITE):
        raise InputError("a plot needs numbers", "give each symbol a value")
    if abs(near := float(ball(x).mid())) > _LARGEST or (x and abs(near) < 1 / _LARGEST):
        raise InputError("these numbers are too large or too small to draw", "rescale the response")
    return near


def legible(name: str, most: int = 40) -> str:
    """A user's name, of a length that fits, and without characters that no page can hold."""
    text = "".join(char if char.isprintable() else "\ufffd" for char in name)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def search_title(name: str, proved: bool = True) -> str:
    """A search that its time limit cut short has not shown its subsets to be the best."""
    return "Best found" if name == "best" and not proved else _TITLES.get(name, name)


def measure_title(name: str) -> str:
    return _MEASURES.get(name, name)


def size_axis(axes: Axes, sizes: Sequence[int], ticks: int = 21) -> None:
    margin = max(0.3, len(sizes) / 40)
    axes.set_xlim(sizes[0] - margin, sizes[-1] + margin)
    axes.xaxis.set_major_locator(
        MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    )
    axes.set_xlabel("Number of predictors")


def value_axis(axes: Axes, title: str) -> None:
    axes.set_ylabel(title)
    axes.yaxis.set_major_formatter(_InFull(useOffset=False))
    axes.grid(axis="y", color=PALE, lw=0.4)
    axes.set_axisbelow(True)


def log_axis(axes: Axes, values: Sequence[Number]) -> None:
    if not all(x > 0 for x in values):
        raise InputError("a logarithmic axis cannot show a value that is 0 or less")
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    subs = (1,) if high > 1000 * low else (1, 2, 5) if high > 5 * low else range(1, 10)
    axes.yaxis.set_major_locator(LogLocator(subs=subs))
    axes.yaxis.set_major_formatter("{x:,.12g}")
    axes.yaxis.set_minor_formatter(NullFormatter())


class _InFull(ScalarFormatter):
    """20,000,000, as a book has it, and not 2 under a stray 1e7."""

    def set_locs(self, locs: list[float]) -> None:
        self.set_powerlimits((-6, 12))
        super().set_locs(locs)

    def __call__(self, x: float, pos: int | None = None) -> str:
        text = super().__call__(x, pos)
        return f"{int(text):,}" if text.isdigit() and len(text) > 3 else text
