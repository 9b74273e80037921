"""The one table that every list uses. It sorts, filters, pages and exports, by the address's query."""

from core.tables.columns import Column
from core.tables.table import Table

__all__ = ["Column", "Table"]
