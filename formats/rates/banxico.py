"""The JSON of Banco de México's SIE service. Of its many series, only the FIX rate is read."""

from collections.abc import Iterator

from formats.base import abridged
from formats.dates import read_date
from formats.fields import Fields
from formats.rates.days import Day, ExchangeRates, checked_rate, ordered
from formats.source import Source
from tco.problems import BadInput
from tco.words import cause_of, say

_FIX = "SF43718"


def recognises(source: Source) -> bool:
    return isinstance(source.json, dict) and "bmx" in source.json


def read(source: Source) -> ExchangeRates:
    listed = Fields(source.name, source.json).child("bmx").children("series")
    fixes = [series for series in listed if series.text("idSerie") == _FIX]
    if not fixes:
        raise BadInput(source.name, say("Lacks series {0}, the FIX rate of pesos for a dollar.", _FIX))
    others = [series.text("idSerie") or "?" for series in listed if series not in fixes]
    return ExchangeRates(
        format="banxico-json",
        days=ordered(source.name, (day for series in fixes for day in _days(series))),
        warnings=(say("Only the dollar's rate is read. Left out: {0}.", abridged(others)),) if others else (),
    )


def _days(series: Fields) -> Iterator[Day]:
    for entry in series.children("datos"):
        if (rate := entry.text("dato")) in (None, "N/E"):  # no rate was set that day
            continue
        try:
            yield Day(read_date(entry.text("fecha") or "", True), ("MXN",), (checked_rate(rate or "", "."),))
        except ValueError as error:
            raise BadInput(entry.place, cause_of(error)) from None
