"""Files, frames and arrays as regressions, and printed tables as tables of RSS."""

from exactsubset.datafiles.reading import read, variables_of
from exactsubset.datafiles.sheets import CellError
from exactsubset.datafiles.spelling import plain_number
from exactsubset.datafiles.variables import Factor, Numbers, Variable

__all__ = ["CellError", "Factor", "Numbers", "Variable", "plain_number", "read", "variables_of"]
