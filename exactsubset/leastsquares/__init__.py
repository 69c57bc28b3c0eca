"""Regressions and tables of RSS: the two sources of a subset's score."""

from exactsubset.leastsquares.columns import Column
from exactsubset.leastsquares.design import INTERCEPT, Design
from exactsubset.leastsquares.fit import Fit, Solution, r_squared
from exactsubset.leastsquares.measures import MEASURES, Measure, measure_named
from exactsubset.leastsquares.reduction import Reduction, reduction
from exactsubset.leastsquares.regression import Regression
from exactsubset.leastsquares.source import Names, Source, Subset
from exactsubset.leastsquares.table import RssTable, Violation
from exactsubset.leastsquares.vectors import Vector, combine, dot, vector_text

__all__ = [
    "INTERCEPT",
    "MEASURES",
    "Column",
    "Design",
    "Fit",
    "Measure",
    "Names",
    "Reduction",
    "Regression",
    "RssTable",
    "Solution",
    "Source",
    "Subset",
    "Vector",
    "Violation",
    "combine",
    "dot",
    "measure_named",
    "r_squared",
    "reduction",
    "vector_text",
]
