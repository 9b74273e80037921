"""What every API endpoint shares. docs/api.md gives the conventions."""

from core.api.errors import OutOfDate, UnknownAddress, handle_error
from core.api.wire import Pagination

__all__ = ["OutOfDate", "Pagination", "UnknownAddress", "handle_error"]
