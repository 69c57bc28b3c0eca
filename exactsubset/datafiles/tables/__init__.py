"""Printed tables of RSS, R² and the like, in the layouts of books, exams, R and Minitab."""

from exactsubset.datafiles.tables.files import holds_table, read_printed_table, read_table
from exactsubset.datafiles.tables.printed import PrintedTable, TableCell, table_of

__all__ = [
    "PrintedTable",
    "TableCell",
    "holds_table",
    "read_printed_table",
    "read_table",
    "table_of",
]
