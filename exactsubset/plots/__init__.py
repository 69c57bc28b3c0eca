"""Four plots of a selection, for print and for notebooks.

Which subsets are best, tied or missed is decided exactly. Only positions on the page are floats.
"""

from exactsubset.plots.canvas import Plot
from exactsubset.plots.criteria import criterion
from exactsubset.plots.frontiers import frontier
from exactsubset.plots.inclusions import inclusion
from exactsubset.plots.lattices import lattice

__all__ = ["PLOTS", "Plot", "criterion", "frontier", "inclusion", "lattice"]

PLOTS = {"frontier": frontier, "lattice": lattice, "criterion": criterion, "inclusion": inclusion}
