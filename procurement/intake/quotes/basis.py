"""Propose how each quoted line grows with the fleet."""

from decimal import Decimal
from typing import cast, get_args

from formats.quotes.records import Quote, QuoteLine
from formats.tables import plain
from procurement.intake.quotes import timing, wording
from procurement.intake.quotes.answers import LineAnswers
from procurement.intake.quotes.lines import DraftLine
from tco.case.lines import Per
from tco.situation import HOURS_IN
from tco.units import HOURS_PER_MONTH, MAX_MONTHS
from tco.words import joined


def prices_accelerators(quote: Quote, line: DraftLine) -> bool:
    if named := _named_per(quote, line.quoted):
        return named == "accelerator"
    if wording.counts_accelerators(quote.header.cell(quote.columns.get("quantity"))):
        return line.category == "hardware"
    said = joined([line.quoted.description, *line.quoted.basis], " ")
    return line.category == "hardware" and wording.is_bare_accelerator(said)


def prices_several(line: DraftLine) -> bool:
    """By its quantity or, where that cannot be read, by an amount that is not its unit price."""
    quoted = line.quoted
    if quoted.quantity is None:
        return line.every == "once" and quoted.unit_price not in (None, quoted.amount)
    return line.count > 1


def settle(
    quote: Quote, line: DraftLine, said: LineAnswers, units: int, accelerators: int, main: bool
) -> None:
    """Restate the line so that, at the quoted number of units, it comes to the quoted amount."""
    line.per = said.per or _named_per(quote, line.quoted) or _per(quote, line, units, accelerators, main)
    spread = {"order": 1, "unit": units, "accelerator": units * accelerators}[line.per]
    each_one = line.per == "accelerator" and not said.per
    line.is_rate |= each_one and line.count == 1
    line.amount, line.quantity = line.price, line.count if line.is_rate else line.count / spread
    if line.is_rate:
        line.stated = line.stated and line.stated * spread
    elif main and each_one:
        line.quantity = Decimal(1)  # a unit that the quote leaves part empty is still paid for whole
    is_part = (line.quantity < 1 and not said.quantity) or line.quantity != round(line.quantity, 6)
    if line.amount is not None and is_part and said.amount is None:
        line.amount, line.quantity = line.amount * line.quantity, Decimal(1)
    if line.amount is not None:
        line.amount = tidy(line.amount, line.quantity * spread * _most_payments(line))
    if said.amount is not None:
        line.amount = said.amount
    elif line.quoted.doubt:
        line.flags.append(line.quoted.doubt)
    line.quantity = said.quantity or Decimal(f"{round(line.quantity, 6).normalize():f}")
    line.renewal_amount = said.renewal_amount
    if line.stated is None and line.amount is not None:  # the quote has no figure to compare with
        line.stated, line.stated_hours = line.amount * line.quantity * spread, HOURS_IN.get(line.every)
    if said.per is None and (gigabytes := wording.egress_gigabytes(line.quoted)) is not None:
        price = line.price if said.amount is None else said.amount
        line.egress_price = None if price is None or (price and not gigabytes) else price / (gigabytes or 1)


def tidy(amount: Decimal, times: Decimal) -> Decimal:
    """With no more decimals than keep the sum of so many payments within a tenth of a cent."""
    places = min(12, times.adjusted() + 4)
    amount = round(amount, 2) if amount == round(amount, 2) and "." in f"{amount:f}"[:-3] else amount
    return amount if amount == round(amount, places) else round(amount, places)


def _most_payments(line: DraftLine) -> Decimal:
    hours = (line.term_months or MAX_MONTHS) * HOURS_PER_MONTH
    return Decimal(1) if line.every == "once" else Decimal(hours) / HOURS_IN[line.every]


def _named_per(quote: Quote, line: QuoteLine) -> Per | None:
    """Only our own workbook means by "unit" what we do."""
    word = plain(line.stated.get("per", ""))
    return cast(Per, word) if quote.response is not None and word in get_args(Per) else None


def _per(quote: Quote, line: DraftLine, units: int, accelerators: int, main: bool) -> Per:
    if main or line.every == "used_hour":
        return "accelerator" if prices_accelerators(quote, line) else "unit"
    is_work = timing.is_labour(line) or (line.category == "engineering" and line.every == "once")
    if line.is_credit or line.count % units or (is_work and line.count != units):
        return "order"
    if accelerators > 1 and line.count == units * accelerators:
        return "accelerator"
    return "unit" if units > 1 or line.category in ("hardware", "support") else "order"
