"""Banco Central do Brasil's closing rates, as CSV with no header.

A row holds the date, the currency's number, type and code, the reais to buy and to sell it, and two parities.
"""

import datetime
import re

from formats.base import abridged
from formats.dates import read_date
from formats.rates.days import Day, ExchangeRates, checked_rate, ordered
from formats.source import Source
from formats.tables import decimal_mark, sheets
from tco.problems import BadInput
from tco.words import say

_START = re.compile(
    r'^"?[\d/-]{7,10}(?:"?[;,\t] ?"?)\d{1,3}(?:"?[;,\t] ?"?)[AB](?:"?[;,\t] ?"?)[A-Z]{3}\b', re.M
)
_CODE, _BUY, _SELL, _WIDTH = 3, 4, 5, 8


def recognises(source: Source) -> bool:
    return bool(_START.search(source.text[:300]))


def read(source: Source) -> ExchangeRates:
    days, others = [], set()
    for sheet in sheets(source):
        for row in sheet.rows():
            code = row.cell(_CODE).upper()
            if not row.cell(_WIDTH - 1) or any(row.cells[_WIDTH:]):
                raise BadInput(
                    sheet.at(row.number), say("A PTAX row has 8 cells. Use the file as the bank wrote it.")
                )
            if not re.fullmatch("[A-Z]{3}", code):
                raise BadInput(sheet.at(row.number, _CODE), say("Must be a currency code, such as USD."))
            if code != "USD":
                others.add(code)
                continue
            mark = decimal_mark(row.cells[_BUY:]) or ("," if "," in row.cell(_SELL) else ".")
            rate = sheet.parsed(row, _SELL, checked_rate, mark)
            days.append(Day(sheet.parsed(row, 0, _date), ("BRL",), (rate,)))
    if not days:
        raise BadInput(source.name, say("Has no row for the dollar. Download its PTAX rates."))
    left_out = say("Only the dollar's rate is read. Left out: {0}.", abridged(sorted(others)))
    return ExchangeRates(
        format="ptax-csv", days=ordered(source.name, days), warnings=(left_out,) if others else ()
    )


def _date(text: str) -> datetime.date:
    """`04012027` or `04/01/2027`. A spreadsheet drops the first zero."""
    return read_date(re.sub(r"^(\d\d?)(\d\d)(\d{4})$", r"\1/\2/\3", text), True)
