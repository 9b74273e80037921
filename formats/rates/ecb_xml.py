"""The ECB's XML: a `Cube` for each day, holding a `Cube` for each currency."""

import datetime
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from formats.rates.days import Day, ExchangeRates, checked_rate, ordered
from formats.source import Source
from tco.problems import BadInput
from tco.words import cause_of, say

MAX_XML_BYTES = 32 * 2**20
"""Four times the whole history."""
_CODES = re.compile("([A-Z]{3},)*")


def recognises(source: Source) -> bool:
    head = source.text[:4000].lstrip()
    return head.startswith("<") and re.search(r"<(\w+:)?Cube\s+time\s*=", head) is not None


def read(source: Source) -> ExchangeRates:
    if len(source.text) > MAX_XML_BYTES or source.text.count("<") > MAX_XML_BYTES // 32:
        raise BadInput(source.name, say("Is larger than the limit of 32 MiB or a million elements for XML."))
    try:
        root = ElementTree.fromstring(source.text.strip(), forbid_dtd=True)
    except ParseError as error:
        place = source.at(say("line {0}", error.position[0]))
        raise BadInput(place, say("The XML is damaged or cut off. Download it again.")) from None
    except (DefusedXmlException, ValueError, LookupError):
        raise BadInput(
            source.name, say("Is not plain XML as the ECB writes it. Download it again.")
        ) from None
    return ExchangeRates(format="ecb-xml", days=ordered(source.name, _days(source, root)))


def _days(source: Source, root: Element) -> Iterator[Day]:
    for cube in root.iter():
        if (time := cube.get("time")) is None:
            continue
        try:
            date = datetime.date.fromisoformat(time.strip())
        except ValueError:
            raise BadInput(source.name, say("“{0}” is not a date like 2026-04-13.", time[:40])) from None
        currencies = [rate.get("currency", "").strip().upper() for rate in cube]
        place = source.at(str(date))
        if len(set(currencies)) < len(currencies) or not _CODES.fullmatch(",".join([*currencies, ""])):
            raise BadInput(place, say("Each rate needs a currency code of its own, such as USD."))
        try:
            yield Day(date, currencies, [_rate(rate.get("rate", "")) for rate in cube])
        except ValueError as error:
            raise BadInput(place, cause_of(error)) from None


def _rate(text: str) -> str:
    plain = len(text) < 10 and text.isascii() and text.replace(".", "", 1).isdigit() and float(text)
    return text if plain else checked_rate(text, ".")
