"""`realize`: whether any data could have a table, with the evidence."""

from exactsubset.realizer.realization import Realization
from exactsubset.realizer.repairs import Repair
from exactsubset.realizer.sources import realize, realize_each

__all__ = ["Realization", "Repair", "realize", "realize_each"]
