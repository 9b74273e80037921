"""Readers of exchange rates."""

from formats.rates import ecb_table, ecb_xml
from formats.rates.days import Day, ExchangeRates

__all__ = ["READERS", "Day", "ExchangeRates"]

READERS = (ecb_xml.READER, ecb_table.READER)
