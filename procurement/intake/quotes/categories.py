"""Propose what each quoted line buys."""

from formats.quotes.records import PAID_ONCE, Quote, QuoteLine
from procurement.intake.quotes import wording
from procurement.intake.quotes.answers import LineAnswers
from procurement.intake.quotes.lines import DraftLine
from tco.case.lines import Category

_BESIDE_THE_SERVERS = ("network", "storage", "software")
_SERVICES = ("support", "engineering", "logistics")


def classified(quote: Quote, answers: dict[int, LineAnswers]) -> list[DraftLine]:
    lines: list[DraftLine] = []
    head: DraftLine | None = None
    for line in quote.items:
        said = answers.get(line.row, LineAnswers())
        counted = line.state in ("priced", "included") and line.quantity != 0
        if line.state == "priced" and line.amount == 0 and wording.is_left_to_others(line.description):
            counted = said.amount is not None
        category = said.category or wording.named_category(line.group) or _category(line, head)
        lines.append(DraftLine(line, category, counted if said.counted is None else said.counted))
        if line.amount and not (line.component or line.nested or line.beside):
            head = lines[-1]
    return lines


def _category(line: QuoteLine, head: DraftLine | None) -> Category:
    """`head` is the priced item that the line stands under."""
    if line.beside and line.basis == PAID_ONCE:
        return "engineering"  # The one-off charge of something rented is for setting it up.
    named = wording.category_of(line.description) or wording.category_of(line.group)
    is_under = line.component or line.nested or (line.amount == 0 and line.state == "priced")
    if head and is_under and line.amount and line.months and named not in ("software", *_SERVICES):
        # What is bought for a time, under something bought outright, is its support.
        is_bought = not (head.quoted.months or line.span or wording.period_of(" ".join(head.quoted.basis)))
        named = "support" if is_bought else named
    if named in _SERVICES and (
        line.amount or (named == "support" and not wording.is_declined(line.description))
    ):
        return named
    if head and is_under and (named is None or line.component):
        return head.category
    if named in _BESIDE_THE_SERVERS and not wording.stands_alone(line.description):
        # A boot drive or a network card says nothing of what shared storage or a fabric costs.
        if head and head.category == "hardware" and is_under and _comes_with_each(line, head.quoted):
            return "hardware"
        if wording.is_part_of_a_server(line.description) and not wording.is_bulk_storage(line.description):
            return "hardware"
    return named or "other"


def _comes_with_each(line: QuoteLine, server: QuoteLine) -> bool:
    return line.nested or (line.quantity or 1) % (server.quantity or 1) == 0


def main_line(lines: list[DraftLine]) -> DraftLine | None:
    """The one that prices the system itself."""
    hardware = [line for line in lines if line.category == "hardware" and line.counted and not line.is_credit]
    return max(
        hardware,
        key=lambda x: (
            bool(x.quoted.amount) and wording.names_accelerators(x.quoted.description),
            x.quoted.amount or 0,
        ),
        default=None,
    )


def as_goods(line: DraftLine) -> None:
    """In a purchase, a thing with no known name is still shipped, and pays customs."""
    if line.category == "other" and line.every == "once" and line.quoted.quantity and not line.is_credit:
        line.category = "other" if wording.is_fee(line.quoted.description) else "hardware"
