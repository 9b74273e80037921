"""Readers of vendors' quotes."""

from formats.base import Reader
from formats.quotes.reader import is_quote, read_quote

READERS: tuple[Reader, ...] = (Reader("a quote as xlsx, xls, ods, CSV or TSV", is_quote, read_quote),)
