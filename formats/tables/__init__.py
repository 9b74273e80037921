"""Tables as people save them: CSV and TSV in any separator and encoding, xlsx, xls and ods.

Start at `find_table`, which gives the columns that a reader names, or at `sheets` for the bare rows.
"""

from formats.tables.headers import Table, find_table, find_tables, plain
from formats.tables.numbers import Ambiguous, decimal_mark, read_decimal
from formats.tables.opening import is_workbook, sheets
from formats.tables.sheet import Row, Sheet, Typed

__all__ = [
    "Ambiguous",
    "Row",
    "Sheet",
    "Table",
    "Typed",
    "decimal_mark",
    "find_table",
    "find_tables",
    "is_workbook",
    "plain",
    "read_decimal",
    "sheets",
]
