"""Readers of vendors' quotes."""

from formats.base import Reader
from formats.quotes.attempts import is_quote, read_quote

READERS: tuple[Reader, ...] = (
    Reader("a quote as a PDF, scan, mail, document or spreadsheet", is_quote, read_quote),
)
