"""The terms written above and below the table."""

import datetime
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import get_args

from babel.dates import get_month_names
from babel.numbers import is_currency

from formats.fields import printable
from formats.quotes import words
from formats.quotes.currencies import currencies_in
from formats.tables import Row, plain
from tco.units import Incoterm
from tco.words import joined, say

_VALID = (
    r"\b(valid|validity|expires?|expiry|expiration|lapses|(good|held|holds?|open|firm) (for|through|until)"
    r"|validade|valid[ao]|validez|vigencia|vigente|vence)\b"
)
_DATED = (
    r"^(quote |quotation |issue )?(dated?|issued|fecha|data|emissao)( de (emision|emissao))?"
    r"(?= \d| [a-z]+ \d|$)"
)
_CURRENCY = r"\b(currency|moneda|moeda|divisa)\b"
_VENDOR = r"(vendor|supplier|seller|proveedor|fornecedor)( name)?"
_DOCUMENT = r"quot|cotiza|propos|propue|or[cç]amento|.*\b(order form|orden de|pedido)"
COMPANY = r"(?i)([^:]{2,80}\b(inc|llc|ltd|ltda|corp|corporation|gmbh|s\.?a\.?s?|s\.?p\.?a|s\.l|c\.?v)\.?)"
_DOMAIN = r"\b(?:www\.|sales@|quotes@|ventas@|vendas@)(\w+)\."
_NO_NAME = "sales?|prices?|pricing|budget(ary)?|official|ventas?|vendas?"
_ADDRESSED = r"\b(for|to|para|customer|client|cliente)\b"
REGION = r"(cloud )?(region|regiao)"
TERM = (
    r"((contract|commitment|minimum|initial|service|subscription|order|agreement) ){0,2}"
    r"(term|commitment|duration)( length)?"
    r"|(plazo|prazo|duracion|duracao|permanencia)"
    r"( minimo| del? contrato| do contrato| contrac?tual| forzoso)?"
    r"|vigencia (del? contrato|do contrato|contrac?tual)"
)
_UNITS = ("months", "meses", "years", "anos")
_COMMITTED = (
    r"\b\d+ (months?|years?) (term|commitment|contract|reservation)\b"
    r"|\b(compromiso|compromisso|contrato|permanencia)( minim[oa])? de \d+ (meses|anos?)\b"
    r"|\b(plazo|prazo) (forzoso|minimo|inicial|contrac?tual) de \d+ (meses|anos?)\b"
)
LEAD_TIME = (
    r"((estimated )?lead ?time|(estimated )?delivery( time)?|eta|ships?|((tiempo|plazo|prazo) de )?entrega)"
)
_SOON = (
    r"(?:(?:is|of|in|within|about|approx\w*|aprox\w*|estimated?|estimad[oa]|up to|es|de|en|em|ate|hasta) )*"
)
_DURATION = (
    rf"{_SOON}(?:\d{{1,3}} (?:to |a |e |y )?)?(\d{{1,3}}) ?(business |working |calendar )?"
    r"(d(?=ays|ias)|w(?=eeks?|ks?)|s(?=emanas?)|m(?=onths?|es))\w+( uteis| habiles)?"
)
_DAYS_IN = {"d": 1, "w": 7, "s": 7, "m": 31}
_DELIVERED = r"^((estimated )?delivery|(service )?start|(fecha|data) de (entrega|inicio))( date)?\b"
_PAYING = r"\b(pay\w*|net|invoice\w*|warranty|pag\w+|factura\w*|fatura\w*|garantia|balance|saldo)\b"
_INCOTERM = rf"\b({'|'.join(get_args(Incoterm))})\b"
_ON_REQUEST = (
    r"\b(available|request|optional|option|opcional|opcion|opcao|disponible|disponivel|solicitud"
    r"|solicitacao|sob consulta|bajo pedido|not offered)\b"
)
_DENIED = r"\b(not|no|non|nao|excluding|excludes?|sin|sem)( es| e| son| sao)?$"
_EXCHANGE = r"exchange|cambio|\btrm\b|\bptax\b|\bfx\b"


class Heading:
    def __init__(self, rows: list[Row], day_first: bool) -> None:
        self.rows = [[cell[:500] for cell in row.cells if cell] for row in rows if any(row.cells)]
        self._fields = list(_side_by_side(self.rows))
        self.day_first = day_first
        self.warnings: list[str] = []

    def _after(self, label: str) -> Iterator[str]:
        """Each cell with this label, from the label on, together with the next cell."""
        for cells in self._fields:
            for index, cell in enumerate(cells):
                if found := re.search(label, plain(cell)):
                    yield " ".join([plain(cell)[found.end() :], *map(plain, cells[index + 1 : index + 2])])

    def currency(self) -> str | None:
        for text in self._after(_CURRENCY):
            first = "".join(text.split()[:1]).upper()
            if is_currency(first) and first not in ("ALL", "TOP", "TRY"):
                return first
        texts = [text for cells in self.rows if not re.search(_EXCHANGE, plain(text := " ".join(cells)))]
        labelled = [text for text in texts if re.search(_CURRENCY, plain(text))]
        found = {code for text in labelled or texts for code in currencies_in(text, prose=not labelled)}
        return found.pop() if len(found) == 1 else None

    def incoterm(self) -> str | None:
        labelled = {t.upper() for x in self._after(r"incoterms?") for t in re.findall(f"(?i){_INCOTERM}", x)}
        texts = [" ".join(cells) for cells in self.rows]
        anywhere = {term for text in texts for term in re.findall(_INCOTERM, text)}
        hedged = {term for text in texts for term in _hedged_incoterms(text)}
        found = (labelled - hedged) or (anywhere - hedged)
        if hedged and not found:
            self.warnings.append(
                say("Does not say that its prices are {0}, so no Incoterm is taken.", min(hedged))
            )
        if len(found) > 1:
            self.warnings.append(say("Names several Incoterms ({0}). Choose one.", joined(sorted(found))))
        return found.pop() if len(found) == 1 else None

    def _labelled(self, pattern: str) -> str | None:
        for cells in self._fields:
            for cell, following in zip(cells, [*cells[1:], ""], strict=True):
                label, _, rest = cell.partition(":")
                if re.fullmatch(pattern, plain(label)) and (rest or following):
                    return printable(rest.strip() or following)
        return None

    def vendor(self) -> str | None:
        if labelled := self._labelled(_VENDOR):
            return labelled
        title = self.rows[0][0] if self.rows else ""
        named = re.match(rf"(?i)(.+?) [-–—|] ({_DOCUMENT})", title) or re.fullmatch(COMPANY, title)
        if (
            named
            and not re.search(_ADDRESSED, plain(named[1]))
            and not re.fullmatch(_NO_NAME, plain(named[1]))
        ):
            return printable(named[1])
        # A bare name may be a project's or the buyer's, unless a seller's address bears it.
        domains = {x for cells in self.rows for x in re.findall(_DOMAIN, " ".join(cells).lower())}
        if plain(title).replace(" ", "") in domains:
            return printable(title)
        return (self._labelled("from|issued by") or "").partition(",")[0] or None

    def region(self) -> str | None:
        return self._labelled(REGION)

    def lead_time_days(self, of_lines: Iterable[str]) -> int | None:
        """Unknown if a line has one that can't be read, since that one may be the longest."""
        sentences = (plain(x) for cells in self.rows for x in re.split(r";|\. ", " ".join(cells)))
        stated = [
            _days(text[found.end() :])
            for text in sentences
            for found in re.finditer(rf"\b{LEAD_TIME} ", text)
            if not re.search(_PAYING, text[: found.start()])
        ]
        of_lines = [x for x in of_lines if plain(x) not in ("", "n a", "na")]  # A service does not ship.
        own = [
            0 if re.search(r"^(in |en |em )?e?sto(ck|que)$", x) else _days(x) for x in map(plain, of_lines)
        ]
        return None if None in own else max(filter(None, [*stated, *own]), default=None)

    def delivery(self) -> datetime.date | None:
        """The day of delivery, or on which a service starts."""
        dates = {day for text in self._after(_DELIVERED) for day in dates_in(text, self.day_first)}
        return dates.pop() if len(dates) == 1 else None

    def term_months(self) -> int | None:
        counted = (
            f"{x} {unit}" for unit in _UNITS if (x := self._labelled(f"({TERM})( in| en| em)? {unit}"))
        )
        stated = self._labelled(TERM) or next(counted, "")
        worded = (found[0] for cells in self.rows if (found := re.search(_COMMITTED, plain(" ".join(cells)))))
        return words.term_months_of(stated) or words.term_months_of(next(worded, ""))

    def prepayment(self) -> tuple[Decimal | None, str]:
        """The share paid in advance, or else the words that speak of one."""
        texts = [text for cells in self.rows if words.PREPAID.search(plain(text := " ".join(cells)))]
        shares = {share for text in texts if (share := words.prepaid_share(text)) is not None}
        return (shares.pop(), "") if len(shares) == 1 else (None, printable(" ".join(texts))[:200])

    def valid_until(self) -> datetime.date | None:
        texts = list(self._after(_VALID))
        for text in texts:
            # Of a span, or of "issued / lapses", the last day counts.
            last = re.split(r"\b(?:until|to|through|hasta|ate|al)\b|\b20\d\d \d\d \d\d (?=20\d\d \d)", text)[
                -1
            ]
            dates = dates_in(last, self.day_first)
            days = re.search(r"\b(\d{1,3}) (?:calendar )?(days|dias)\b(?! (uteis|habiles))", text)
            if days and not dates:
                issued = next(filter(None, (dates_in(x, self.day_first) for x in self._after(_DATED))), [])
                dates = [day + datetime.timedelta(int(days[1])) for day in issued]
            if len(dates) == 1:
                return dates[0]
            if dates:
                self.warnings.append(
                    say("The validity date could be {0} or {1}. Enter the right one.", dates[0], dates[1])
                )
                return None
        if any(re.search(r"\d", text) for text in texts):
            self.warnings.append(say("The quote's validity is not given as a date. Enter its last day."))
        return None


def _side_by_side(rows: list[list[str]]) -> Iterator[list[str]]:
    """A form may have its labels in one row and their values in the next."""
    for labels, values in pairwise([*rows, []]):
        has_digits = [bool(re.search(r"\d", cell)) for cell in (*labels, *values[::2])]
        if len(labels) == len(values) > 2 and any(has_digits) and not any(has_digits[: len(labels)]):
            yield from map(list, zip(labels, values, strict=True))
        else:
            yield labels


def _days(text: str) -> int | None:
    """Calendar days, to the far end of a range."""
    if not (found := re.match(_DURATION, text)):
        return None
    is_working = found[3] == "d" and (found[4] or found[2] in ("business ", "working "))
    return math.ceil(int(found[1]) * 7 / 5) if is_working else int(found[1]) * _DAYS_IN[found[3]]


def _hedged_incoterms(text: str) -> Iterator[str]:
    """Those that the prices are not on: "not DDP", or "DDP available on request"."""
    for sentence in re.split(r";|\. ", text):
        parts = re.split(f"(?i){_INCOTERM}", sentence)
        for before, term, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            lead, tail = plain(re.split(r"[,(]", before)[-1]), plain(after.split(",")[0])
            if re.search(_DENIED, lead) or re.search(_ON_REQUEST, f"{lead} {tail}"):
                yield term.upper()


def dates_in(text: str, day_first: bool) -> list[datetime.date]:
    """What the first date could mean: two days for an English 03/04/2027."""
    parts = re.sub(r"(?<=\d)(st|nd|rd|th|o)\b|\b(de|del|of)\b", "", plain(text)).split()
    for index in range(len(parts) - 2):
        first, second, third = three = parts[index : index + 3]
        if not all(word.isdecimal() or word in _months() for word in three):
            continue
        if len(first) == 4 and first.isdecimal():
            orders = [(first, second, third)]
        else:
            year = f"20{third}" if len(third) == 2 else third
            orders = [(year, second, first), (year, first, second)]
        dates = []
        for year, month, day in orders:
            with suppress(ValueError, OverflowError):
                if 2000 <= int(year) < 2200:
                    dates.append(datetime.date(int(year), _months().get(month) or int(month), int(day)))
        if dates:
            return dates[:1] if day_first else sorted(set(dates))
    return []


@cache
def _months() -> dict[str, int]:
    return {
        plain(name): number
        for locale in ("en", "es", "pt")
        for names in (get_month_names("wide", locale=locale), get_month_names("abbreviated", locale=locale))
        for number, name in names.items()
    } | {"sep": 9}
