"""Which currency each line is in."""

from formats.quotes import words
from formats.quotes.currencies import WRITTEN_AS_DOLLARS, currencies_in, format_signs
from formats.quotes.heading import Heading
from formats.quotes.reading import rows_of
from formats.quotes.records import (
    Question,
    QuoteLine,
)
from formats.source import Source
from formats.tables import Table
from tco.words import say


def has_one_currency(lines: list[QuoteLine]) -> bool:
    return len({line.currency for line in lines if line.amount and line.state == "priced"}) == 1


def with_currencies(
    source: Source, table: Table, lines: list[QuoteLine], heading: Heading, answer: str | None
) -> tuple[list[QuoteLine], list[Question]]:
    formats = format_signs(source, table.sheet, rows_of(table)[-1].number)
    keys = [key for key in ("currency", "amount", *words.PRICES) if key in table.columns]
    written = [
        [f"{x.stated[key]} {formats.get((x.row, table.columns[key]), '')}" for key in keys if key in x.stated]
        for x in lines
    ]
    own = [_first_currency(texts) for texts in written]
    stated = _first_currency([table.title(key) for key in keys]) or heading.currency()
    only = codes.pop() if len(codes := set(own) - {None}) == 1 else None
    settled, dollars, unnamed = [], False, False
    for line, texts, currency in zip(lines, written, own, strict=True):
        if currency is None and "$" in "".join(texts):
            # Beside US$, a bare $ is often the peso.
            currency = stated if stated in WRITTEN_AS_DOLLARS else None
            dollars |= currency is None
        elif currency is None:
            currency = stated or only
            unnamed |= currency is None and line.state == "priced"
        settled.append(line._replace(currency=currency or answer))
    if dollars:
        text = say(
            "“$” names no currency: it may be US dollars or pesos. Say which currency the prices are in."
        )
    else:
        text = say("The quote does not state its currency. Say which currency the prices are in.")
    return settled, [Question("currency", text)] if dollars or unnamed else []


def _first_currency(texts: list[str]) -> str | None:
    return next((found.pop() for text in texts if len(found := currencies_in(text)) == 1), None)
