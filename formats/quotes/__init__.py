"""Readers of vendors' quotes."""

from formats.base import Reader

READERS: tuple[Reader, ...] = ()
