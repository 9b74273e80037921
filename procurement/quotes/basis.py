"""Propose how each quoted line grows with the fleet and how often it is paid."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast, get_args

from formats.quotes.prices import agree, digits_of
from formats.quotes.records import Quote, QuoteLine
from formats.quotes.words import PRICES
from formats.tables import plain
from procurement.quotes import wording
from procurement.quotes.answers import LineAnswers
from tco.case.lines import Category, Every, Per
from tco.case.rfp import MAX_MONTHS

_FINEST = Decimal("1e-12")
_LIKE_A_TERM = {"month": (12, 24, 36, 48, 60), "year": (2, 3, 4, 5)}
_LIKE_HOURS = 700


@dataclass
class DraftLine:
    quoted: QuoteLine
    category: Category
    every: Every
    counted: bool
    per: Per = "order"
    amount: Decimal | None = None
    quantity: Decimal = Decimal(1)
    term_months: int | None = None
    renewal_amount: Decimal | None = None
    flags: list[str] = field(default_factory=list)

    def spec(self, file_name: str) -> dict[str, Any]:
        terms = {"term_months": self.term_months, "renewal_amount": self.renewal_amount}
        return {
            **{name: getattr(self, name) for name in ("category", "amount", "per", "every")},
            "quantity": self.quantity if self.quantity != 1 else None,
            "description": self.quoted.description,
            "currency": self.quoted.currency,
            "terms": terms if any(value is not None for value in terms.values()) else None,
            "source": f"{file_name[-200:]}, row {self.quoted.row}",
            "grade": "quoted",
        }


def classified(quote: Quote, answers: dict[int, LineAnswers]) -> list[DraftLine]:
    lines: list[DraftLine] = []
    for line in quote.items:
        said = answers.get(line.row, LineAnswers())
        category = (
            said.category
            or wording.named_category(line.group)
            or (lines[-1].category if line.component and lines else None)
            or wording.category_of(line.description)
            or wording.category_of(line.group)
            or "other"
        )
        counted = line.state in ("priced", "included") and line.quantity != 0
        every = said.every or _period(quote, line)
        lines.append(DraftLine(line, category, every, counted if said.counted is None else said.counted))
    return lines


def main_line(lines: list[DraftLine]) -> DraftLine | None:
    """The one that prices the system itself."""
    hardware = [line for line in lines if line.category == "hardware" and line.counted]
    return max(hardware, key=lambda line: line.quoted.amount or 0, default=None)


def prices_accelerators(quote: Quote, line: DraftLine) -> bool:
    if named := _named_per(quote, line.quoted):
        return named == "accelerator"
    said = " ".join([line.quoted.description, *_basis_texts(quote, line.quoted)])
    return line.category == "hardware" and wording.is_bare_accelerator(said)


def counts_hours(line: DraftLine) -> bool:
    return line.every in ("hour", "used_hour") and (line.quoted.quantity or 0) >= _LIKE_HOURS


def prices_several(line: DraftLine) -> bool:
    """By its quantity or, where that cannot be read, by an amount that is not its unit price."""
    quoted = line.quoted
    if quoted.quantity is None:
        return line.every == "once" and quoted.unit_price not in (None, quoted.amount)
    return quoted.quantity > 1 and not counts_hours(line)


def settle(
    quote: Quote, line: DraftLine, said: LineAnswers, units: int, accelerators: int, main: bool
) -> None:
    """Restate the line so that, at the quoted number of units, it comes to the quoted amount."""
    quoted = line.quoted
    count = quoted.quantity if quoted.quantity and quoted.quantity > 0 else Decimal(1)
    line.term_months = said.term_months or _term_months(line)
    price, count = _price_and_count(line, count)
    line.per = said.per or _named_per(quote, quoted) or _per(quote, line, count, units, accelerators, main)
    spread = {"order": 1, "unit": units, "accelerator": units * accelerators}[line.per]
    if quote.response is not None or (count == 1 and line.per == "accelerator" and not said.per):
        spread = 1  # a rate, and not a share of the order
    if counts_hours(line):
        count, spread = Decimal(1), 1
        line.flags.append("Its quantity is taken for a number of hours, so only its hourly price is used.")
    elif count in _LIKE_A_TERM.get(line.every, ()) and count != units and not said.quantity:
        line.flags.append("Its quantity may be a number of months or years. If so, correct the quantity.")
    line.amount, line.quantity = price, count / spread
    if price is not None and line.quantity != round(line.quantity, 6) and said.amount is None:
        line.amount, line.quantity = price * count / spread, Decimal(1)
    if line.amount is not None and line.amount != round(line.amount, 12):
        line.amount = line.amount.quantize(_FINEST)
    if said.amount is not None:
        line.amount = said.amount
    elif quoted.doubt:
        line.flags.append(quoted.doubt)
    line.quantity, line.renewal_amount = said.quantity or line.quantity, said.renewal_amount


def _price_and_count(line: DraftLine, count: Decimal) -> tuple[Decimal | None, Decimal]:
    quoted = line.quoted
    if quoted.amount is None:
        return None, count
    if quoted.unit_price is not None and count * quoted.unit_price == quoted.amount:
        return quoted.unit_price, count
    if (
        line.every != "once"
        and quoted.unit_price
        and not agree(quoted.amount, count * quoted.unit_price, count)
        and (_is_monthly_rate(quoted) or quoted.quantity is None or line.every in ("hour", "used_hour"))
    ):
        return quoted.unit_price, count  # the amount is for many periods
    return quoted.amount / count, count


def _is_monthly_rate(line: QuoteLine) -> bool:
    months = _stated_months(line) or 1
    if months == 1 or not (line.amount and line.quantity and line.unit_price):
        return False
    return agree(line.amount, line.quantity * months * line.unit_price, line.quantity * months)


def _stated_months(line: QuoteLine) -> int | None:
    cell = line.stated.get("months", "")
    return int(cell) if cell.isdecimal() and len(cell) < 4 else wording.term_months_of(cell)


def _basis_texts(quote: Quote, line: QuoteLine) -> list[str]:
    cells = [line.stated.get(key, "") for key in ("every", "per")]
    prices = [key for key in PRICES if key in line.stated]
    suffixes = [line.stated[key].replace(digits_of(line.stated[key]), "") for key in prices]
    return [*cells, *suffixes, *(quote.header.cell(quote.columns[key]) for key in prices)]


def _period(quote: Quote, line: QuoteLine) -> Every:
    described = wording.period_of(line.description, prose=True)
    stated = next(filter(None, map(wording.period_of, _basis_texts(quote, line))), None)
    if stated == "hour" and described == "used_hour":
        return "used_hour"
    return stated or ("month" if _is_monthly_rate(line) else described) or "once"


def _term_months(line: DraftLine) -> int | None:
    """A server's "3 year warranty" is no term: the server is not bought again when it ends."""
    quoted, months = line.quoted, _stated_months(line.quoted)
    is_service = line.category in ("support", "software") or line.every != "once"
    if not months and (is_service or "reserv" in plain(quoted.description)):
        months = wording.term_months_of(f"{quoted.description} {quoted.stated.get('quantity', '')}")
    return min(months, MAX_MONTHS) if months else None


def _named_per(quote: Quote, line: QuoteLine) -> Per | None:
    """Only our own workbook means by "unit" what we do."""
    word = plain(line.stated.get("per", ""))
    return cast(Per, word) if quote.response is not None and word in get_args(Per) else None


def _per(quote: Quote, line: DraftLine, count: Decimal, units: int, accelerators: int, main: bool) -> Per:
    if main or line.every == "used_hour":
        return "accelerator" if prices_accelerators(quote, line) else "unit"
    if (line.quoted.amount or 0) < 0 or count % units:
        return "order"
    if accelerators > 1 and count == units * accelerators:
        return "accelerator"
    return "unit" if units > 1 or line.category in ("hardware", "support") else "order"
