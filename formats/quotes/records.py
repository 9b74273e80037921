"""A quote as read, and what a person may settle about it."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar, Literal, NamedTuple

from formats.base import Reading
from formats.tables import Row
from tco.words import say

MAX_LINES = 500
PAID_ONCE = ("once",)
"""As a line's `basis`."""
NO_TOTAL = say("No total was found, so nothing proves that every line was read. Check them against the page.")


@dataclass(frozen=True)
class Choices:
    """Each key of a `Question` is a field here."""

    sheet: str | None = None
    header_row: int | None = None
    columns: Mapping[str, int] | None = None
    currency: str | None = None
    decimal_mark: str | None = None
    alternative: str | None = None


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    options: tuple[tuple[str, str], ...] = ()
    """Value and label."""


@dataclass(frozen=True)
class Sum:
    """A figure that is about the lines, and not one of them."""

    row: int
    kind: Literal["subtotal", "total", "tax"]
    label: str
    amount: Decimal | None
    option: str = ""
    beside: int | None = None
    """Where it is numbered after the file's last row, the row in which it is written."""

    @property
    def place(self) -> int:
        return self.beside or self.row


class Span(NamedTuple):
    """How a line's amount follows from its rate."""

    every: Literal["hour", "month", "year"]
    months: int
    """Those that the amount pays for."""
    accelerators: int = 1
    """In each item, where the quantity counts servers and the rate is for one accelerator."""


class Instalment(NamedTuple):
    share: Decimal
    after: Literal["order", "delivery"]
    days: int


class QuoteLine(NamedTuple):
    row: int
    description: str
    quantity: Decimal | None = None
    unit_price: Decimal | None = None
    """Net of any discount."""
    amount: Decimal | None = None
    """None where the file gives no price that can be read with certainty."""
    currency: str | None = None
    state: Literal["priced", "included", "not_applicable", "optional"] = "priced"
    group: str = ""
    """The file's own category or section."""
    component: bool = False
    """Listed under the line above, as a server's memory is."""
    stated: Mapping[str, str] = {}
    """The row's cells as written, by column."""
    doubt: str = ""
    """Why a person has to confirm the amount."""
    explained: bool = False
    """Its row's other figures give the amount, so the doubt casts none on the total."""
    basis: tuple[str, ...] = ()
    """The cells and headers that may say what its price is per."""
    months: int | None = None
    """From a column of terms."""
    span: Span | None = None
    for_the_contract: bool = False
    """Its amount stands in a column of contract values."""
    nested: bool = False
    """Numbered as 1.1 is under 1."""
    page: int | None = None
    typed: bool = False
    """A person added it, and numbered it after the file's last row."""
    beside: int | None = None
    """For a charge that shares a row, and so is numbered after the last, the row that it shares."""
    upfront_share: Decimal | None = None

    @property
    def place(self) -> int:
        """The row in which it is written."""
        return self.beside or self.row

    def facts(self) -> dict[str, Any]:
        numbers = {
            "quantity": None if self.quantity is None else f"{self.quantity:f}",
            "unit_price": shown(self.unit_price),
            "amount": shown(self.amount),
        }
        return {"description": self.description, **numbers, "currency": self.currency, "row": self.place}


@dataclass(frozen=True)
class Alternative:
    name: str
    lines: tuple[QuoteLine, ...]

    def facts(self) -> dict[str, Any]:
        lines = [line.facts() for line in self.lines]
        return {"name": self.name, "total": shown(total_of(self.lines)), "lines": lines}


@dataclass(frozen=True, kw_only=True)
class Quote(Reading):
    kind: ClassVar[str] = "quote"
    items: tuple[QuoteLine, ...]
    """Those of the chosen alternative, or all while none is chosen."""
    total: Decimal | None
    currency: str | None
    valid_until: datetime.date | None = None
    incoterm: str | None = None
    vendor: str | None = None
    region: str | None = None
    delivery: datetime.date | None = None
    lead_time_days: int | None = None
    """The longest that it names."""
    term_months: int | None = None
    prepaid_share: Decimal | None = None
    """The term and the prepayment are those stated for the whole quote."""
    payment_terms: str = ""
    """Words about a prepayment that give no share."""
    instalments: tuple[Instalment, ...] = ()
    net_days: int | None = None
    """Where the whole price falls due that long after the invoice."""
    taxes: tuple[Sum, ...] = ()
    totals: tuple[Sum, ...] = ()
    """As printed, with subtotals."""
    reconciled: bool | None = None
    """Whether the lines account for the totals that it prints, beyond doubt. None if it prints none."""
    alternatives: tuple[Alternative, ...] = ()
    questions: tuple[Question, ...] = ()
    """Answered or not, so that an answer can be changed."""
    differences: tuple[str, ...] = ()
    """The warnings about totals and taxes that disagree with the lines."""
    gaps: tuple[str, ...] = ()
    """Those of them that a missing line could cause."""
    response: Mapping[str, str] | None = None
    """A response workbook's answers, by key."""
    sheet: str = ""
    header: Row
    columns: Mapping[str, int]
    opened: list[dict[str, Any]] | None = None
    """The file's tables as JSON, so that a preview need not open it again."""

    def facts(self) -> dict[str, Any]:
        facts = {
            "currency": self.currency,
            "lines": [line.facts() for line in self.items],
            "total": shown(self.total),
            "valid_until": self.valid_until and self.valid_until.isoformat(),
            "incoterm": self.incoterm,
            "vendor": self.vendor,
            "lead_time_days": self.lead_time_days,
            "reconciled": self.reconciled,
        }
        more = {"alternatives": [one.facts() for one in self.alternatives], "response": self.response}
        return facts | {key: value for key, value in more.items() if value}

    def lines(self) -> list[str]:
        rows = [f"{shown(line.amount) or 'no price':>16}  {line.description}" for line in self.items]
        options = [
            say("{0}: {1}", one.name, shown(total_of(one.lines)) or "no total") for one in self.alternatives
        ]
        facts = self.facts()
        keys = ("total", "currency", "valid_until", "incoterm")
        return [
            *rows,
            *options,
            *(say("{0}: {1}", k.replace("_", " "), facts[k] or "not stated") for k in keys),
            *[NO_TOTAL] * (self.reconciled is None and not self.response and NO_TOTAL not in self.warnings),
        ]


def shown(number: Decimal | None) -> str | None:
    """Money with its cents, and any finer digits that it has."""
    if not number:
        return None if number is None else "0"
    return f"{number:.2f}" if number * 100 == int(number * 100) else f"{number.normalize():f}"


def sum_of(lines: Iterable[QuoteLine]) -> Decimal:
    """Of the prices that are known."""
    return sum((line.amount for line in lines if line.amount and line.state == "priced"), Decimal(0))


def is_proven(lines: Iterable[QuoteLine], differences: Sequence[str]) -> bool:
    """For a quote that prints a total."""
    return not differences and not any(x.doubt and x.state == "priced" and not x.explained for x in lines)


def total_of(lines: Iterable[QuoteLine]) -> Decimal | None:
    """None when a price is missing or currencies are mixed."""
    counted = [line for line in lines if line.state == "priced"]
    if any(line.amount is None for line in counted) or len({x.currency for x in counted if x.amount}) > 1:
        return None
    return sum_of(counted)
