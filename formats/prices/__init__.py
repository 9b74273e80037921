"""Readers of cloud price lists."""

from formats.prices import azure, skypilot
from formats.prices.listing import Price, PriceList

__all__ = ["READERS", "Price", "PriceList"]

READERS = (azure.READER, skypilot.READER)
