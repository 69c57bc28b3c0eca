"""Files, frames and arrays as regressions, and printed tables as tables of RSS."""

from exactsubset.datafiles.reading import read, variables_of
from exactsubset.datafiles.sheets import CellError
from exactsubset.datafiles.spelling import plain_number
from exactsubset.datafiles.tables import (
    PrintedTable,
    TableCell,
    holds_table,
    read_printed_table,
    read_table,
    table_of,
)
from exactsubset.datafiles.variables import Factor, Numbers, Variable

__all__ = [
    "CellError",
    "Factor",
    "Numbers",
    "PrintedTable",
    "TableCell",
    "Variable",
    "holds_table",
    "plain_number",
    "read",
    "read_printed_table",
    "read_table",
    "table_of",
    "variables_of",
]
