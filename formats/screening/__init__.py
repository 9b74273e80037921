"""Readers of restricted-party lists."""

from formats.screening import consolidated, ofac
from formats.screening.listing import ScreeningList, usable

__all__ = ["READERS", "ScreeningList", "usable"]

READERS = (consolidated.JSON_READER, consolidated.CSV_READER, ofac.READER)
