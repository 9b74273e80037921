"""Tables as people save them: CSV and TSV in any separator and encoding, xlsx, xls and ods.

Start at `find_table`, which gives the columns that a reader names, or at `sheets` for the bare rows.
"""

from formats.tables.grid import Grid
from formats.tables.headers import find_table, find_tables, table_reader
from formats.tables.numbers import Ambiguous, decimal_mark, is_blank, read_decimal, read_float
from formats.tables.opening import is_workbook, sheets
from formats.tables.sheet import Row, Sheet, Typed, plain
from formats.tables.table import Floats, Table

__all__ = [
    "Ambiguous",
    "Floats",
    "Grid",
    "Row",
    "Sheet",
    "Table",
    "Typed",
    "decimal_mark",
    "find_table",
    "find_tables",
    "is_blank",
    "is_workbook",
    "plain",
    "read_decimal",
    "read_float",
    "sheets",
    "table_reader",
]
