"""A fit's coefficients, printed with their tests."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactsubset.display import Displayed, Grid
from exactsubset.leastsquares.inference import SE_FORMULA
from exactsubset.numbers import DEFINITE, Number, brief, decimal_text

if TYPE_CHECKING:
    from exactsubset.leastsquares.fit import Solution


class Summary(Displayed):
    """An undefined figure is left blank."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    def grid(self) -> Grid:
        fit = self._solution

        def cell(x: Number | None) -> str:
            return "" if x is None else decimal_text(x) if isinstance(x, DEFINITE) else brief(x)

        rows = [
            (label, *map(cell, fit.statistics(i).values())) for i, label in enumerate(fit.labels)
        ]
        title = (
            f"RSS {cell(fit.rss)} on {fit.design.rows - fit.rank} degrees of freedom\n"
            f"se is {SE_FORMULA}, and p is two-sided"
        )
        return Grid(title, ("term", "coefficient", "se", "t", "p"), rows)
