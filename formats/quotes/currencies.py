"""Currencies by their codes, signs and names. `$` alone names none."""

import io
import re
import warnings
import zipfile
from contextlib import suppress

from formats.folders import is_zip
from formats.source import Source
from formats.tables import Sheet, plain
from formats.tables.workbooks import BookSheet

_CODES = (
    "USD", "MXN", "BRL", "CLP", "COP", "ARS", "PEN", "UYU", "PYG", "BOB", "CRC", "DOP", "GTQ",
    "EUR", "GBP", "CHF", "CAD", "AUD", "JPY", "CNY", "INR", "SGD", "DKK", "SEK", "NOK", "PLN", "CZK", "NZD",
)  # fmt: skip
_SIGNS = {code: code for code in _CODES} | {
    "US$": "USD", "US $": "USD", "DLLS": "USD",
    "U$S": "USD", "U$": "USD", "R$": "BRL", "MX$": "MXN", "MEX$": "MXN", "M.N.": "MXN",
    "COL$": "COP", "CL$": "CLP", "AR$": "ARS", "CA$": "CAD", "S/.": "PEN", "S/": "PEN",
    "€": "EUR", "£": "GBP", "₹": "INR", "RS.": "INR", "S$": "SGD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD",
    "RD$": "DOP", "₡": "CRC", "₲": "PYG", "ZŁ": "PLN", "KČ": "CZK",
}  # fmt: skip
_ANY = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
_SIGN = re.compile(rf"(?<![^\W\d])({_ANY})(?![^\W\d])", re.IGNORECASE)
_SHARED_SIGN = re.compile(r"[¥￥]|\bC\$|\bkr\b\.?|^R (?=\d)")
"""Like `$`, each stands for several currencies."""
_FIGURE = r"\d(?:[\d.,]*\d)?(?![\d.,]*\s?(?:[kKmM]\b|mil\b|million|%))"
MONEY = re.compile(
    rf"-?(?:(?:{_ANY})\s?\$?|\$)\s?{_FIGURE}(?: (?:{'|'.join(_CODES)})\b)?"
    rf"|-?\b{_FIGURE}\s?(?:€|(?:{'|'.join(_CODES)})\b)"
)
"""An exact sum in running text. "$409k" is a rounded one."""
_NAMES = {
    "USD": r"\b(u ?s dollars?|dolar(es)? (americanos?|estadounidenses?))\b",
    "BRL": r"\breais\b|^(moeda )?real$",
    "MXN": r"\bpesos? mexicanos?\b",
    "CLP": r"\bpesos? chilenos?\b",
    "COP": r"\bpesos? colombianos?\b",
    "ARS": r"\bpesos? argentinos?\b",
    "EUR": r"\beuros?\b",
}
WRITTEN_AS_DOLLARS = ("USD", "MXN", "CLP", "COP", "ARS", "UYU", "DOP", "CAD", "AUD", "SGD")
_LARGEST_STYLED_BYTES = 8 * 2**20
"""Unpacked, without pictures."""
_MAY_NAME = re.compile(r"[^ -@]").search
"""Digits, punctuation and `$` name no currency."""


def currencies_in(text: str, *, prose: bool = False) -> set[str]:
    """In prose a code must be in capitals, or Bob's pen would be two currencies."""
    if not _MAY_NAME(text):
        return set()
    signs = [sign.upper() for sign in _SIGN.findall(text) if not prose or sign == sign.upper()]
    words = plain(text)
    named = {code for code, name in _NAMES.items() if re.search(name, words)}
    return {_SIGNS[sign] for sign in signs if sign in _SIGNS and not (prose and sign[:2] == "S/")} | named


def without_currency(text: str) -> str:
    return (_SHARED_SIGN.sub("", _SIGN.sub("", text)) if _MAY_NAME(text) else text).replace("$", "").strip()


def format_signs(source: Source, sheet: Sheet, last_row: int) -> dict[tuple[int, int], str]:
    """The currency sign that an xlsx cell's number format shows, by row and column."""
    if not isinstance(sheet, BookSheet):
        return {}
    if sheet.signs_to_row < last_row:
        sheet.signs, sheet.signs_to_row = _signs(source, sheet.name, last_row), last_row
    return {(row, column): sign for row, column, sign in sheet.signs}


def _signs(source: Source, name: str, last_row: int) -> list[tuple[int, int, str]]:
    signs: list[tuple[int, int, str]] = []
    if not is_zip(source):
        return signs
    import openpyxl  # slow to import, and most reads never get here

    # The values are read already. If the styles can't be, the currency is asked for.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        parts = zipfile.ZipFile(io.BytesIO(source.content)).filelist
        if sum(part.file_size for part in parts if "/media/" not in part.filename) > _LARGEST_STYLED_BYTES:
            return signs
        sheet = openpyxl.load_workbook(io.BytesIO(source.content), read_only=True)[name]
        for row in sheet.iter_rows(max_row=last_row):
            for cell in row:
                if cell.value is not None and cell.row and cell.column and cell.number_format != "General":
                    shown = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r" \1 ", cell.number_format or "")
                    signs.append((cell.row, cell.column - 1, re.sub(r'["\\]', "", shown)))
    return signs
