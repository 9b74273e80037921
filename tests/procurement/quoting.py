"""Invented quotes, and an offer's cost by hand."""

from decimal import Decimal
from pathlib import Path

from procurement.intake.quotes.service import preview_quote, save_draft
from procurement.records.editing import locked
from tests.procurement.building import person

FILES = Path(__file__).parent / "quote_files"
HEAD = "Vendor: Helix\nCurrency: USD\nDescription,Qty,Unit price,Amount\n"
PLACE = {"region": "Ohio", "country": "US"}


def import_quote(actor, rfp, name, content, answers=None):
    with locked(actor, rfp):
        return save_draft(actor, rfp, name, preview_quote(actor, rfp, name, content, answers))


def _file(quote):
    return ("q.csv", quote.encode()) if "\n" in quote else (quote, (FILES / quote).read_bytes())


def preview(rfp, quote, **answers):
    """`quote` is a file's name, or its text."""
    return preview_quote(person("procurement"), rfp, *_file(quote), answers)


def imported(rfp, quote, **answers):
    return import_quote(person("procurement"), rfp, *_file(quote), answers)


def cost(offer, units, months=1, category=None):
    record, total = offer.record(), Decimal(0)
    for line in record.lines:
        count = {"order": 1, "unit": units, "accelerator": units * record.system.accelerators}[line.per]
        times = {"once": 1, "year": Decimal(months) / 12, "month": months, "hour": 730 * months}[line.every]
        net = 1 - Decimal(line.terms.discount or 0) if line.terms else 1
        total += line.amount * line.quantity * count * times * net * (category in (None, line.category))
    return round(total, 2)


def line_of(offer, words):
    [line] = [line for line in offer.record().lines if words in (line.description or "")]
    return line
