"""Spread each discount over the lines that it is for, so that it grows and shrinks with them."""

from collections.abc import Iterator
from decimal import Decimal

from formats.quotes import words
from formats.quotes.prices import agree
from formats.tables import plain
from procurement.intake.quotes import wording
from procurement.intake.quotes.answers import LineAnswers
from procurement.intake.quotes.lines import DraftLine
from tco.numbers import fixed
from tco.words import joined, say


def spread(lines: list[DraftLine], answers: dict[int, LineAnswers], months: int) -> None:
    for credit in lines:
        said = answers.get(credit.quoted.row, LineAnswers())
        if credit.amount is None:
            _price_by_percentage(lines, credit, said)
        if not (credit.counted and credit.amount is not None and credit.amount < 0):
            continue
        if said.amount is not None and credit.quoted.amount is None:
            credit.stated = said.amount * credit.quantity
        written = -(credit.stated or 0) if said.amount is None else -said.amount * credit.quantity
        for group in _groups(lines, credit, said, Decimal(written)):
            if _take_off(credit, group, Decimal(written), months, said):
                break
        else:
            credit.flags.append(
                say("It takes off more than the lines that it could be for. Check its amount.")
            )


def _price_by_percentage(lines: list[DraftLine], credit: DraftLine, said: LineAnswers) -> None:
    """For "10% discount on support" with no amount beside it."""
    label = credit.quoted.description
    share = words.percentage_in(joined(credit.quoted.stated.values(), " "))
    if not (share and words.DISCOUNT.fullmatch(plain(label))):
        return
    named = said.category or wording.discounted_category(label)
    if base := sum(
        x.stated for x in lines if x.counted and x.category == named and x.stated and x.stated > 0
    ):
        credit.amount = credit.stated = round(-share * base, 2)
        credit.per, credit.quantity = "order", Decimal(1)


def _groups(
    lines: list[DraftLine], credit: DraftLine, said: LineAnswers, written: Decimal
) -> Iterator[list[DraftLine]]:
    """The likeliest first: by its percentage, by its words, and then by where it stands."""
    row, label = credit.quoted.row, credit.quoted.description
    charges = [
        line
        for line in lines
        if (line.stated or 0) > 0
        and (line.counted or line.quoted.state == "priced")
        and line.quoted.currency == credit.quoted.currency
        and line.category != "tax"
        and not line.egress_price
    ]
    above = [line for line in charges if line.quoted.row < row]
    named = said.category or wording.discounted_category(label)
    of_its_kind = [line for line in charges if line.category == named]
    if said.category:
        yield of_its_kind
    if share := words.percentage_in(f"{label} {credit.quoted.stated.get('discount', '')}"):
        kinds = [
            [x for x in charges if x.category == kind] for kind in dict.fromkeys(x.category for x in charges)
        ]
        runs = [
            part for at in range(len(above)) for part in (above[at:], above[: at + 1], above[at : at + 1])
        ]
        for group in (of_its_kind, charges, *kinds, *runs):
            bases = sum(x.stated or 0 for x in group), sum((x.stated or 0) * (1 - x.discount) for x in group)
            if group and any(agree(written, share * base) for base in bases):
                yield group
    yield of_its_kind
    if len(above) < len(charges):
        earlier = max((x.quoted.row for x in lines if x.is_credit and x.quoted.row < row), default=0)
        yield [line for line in above if line.quoted.row > earlier]
    yield charges


def _take_off(
    credit: DraftLine, group: list[DraftLine], written: Decimal, months: int, said: LineAnswers
) -> bool:
    label = credit.quoted.description
    is_a_sum = wording.period_of(label) == "once" or wording.is_given_once(label)
    if credit.every == "once" and not said.every and not is_a_sum:
        credit.stated_hours = credit.term_months = None  # as another group may have left them
        periods = {line.stated_hours for line in group}
        if None in periods:  # it stands among sums, so it is one too
            group = [line for line in group if line.stated_hours is None]
        elif len(periods) == 1 and written <= sum(line.stated or 0 for line in group):
            credit.stated_hours, credit.term_months = group[0].stated_hours, group[0].term_months
    if credit.stated_hours is None:
        # A rate with no end would give a one-off credit again and again.
        group = [line for line in group if line.every == "once" or line.term_months]
    elif not (group := [line for line in group if line.every != "once"]):
        return False
    base = sum(line.worth(months) * (1 - line.discount) for line in group)
    taken = written * (credit.worth(months) / credit.stated if credit.stated else 1)
    if not 0 < taken <= base:
        return False
    if credit.every == "once" and credit.stated_hours and not words.percentage_in(label):
        credit.flags.append(
            say("It names no period, so it is taken off every payment. If it is given once, say so.")
        )
    amount = f"{fixed(written, 2)} {credit.quoted.currency or ''}".strip()
    source = f"row {credit.quoted.place}: {label[:100]}, {amount}"
    for line in group:
        line.discount += (1 - line.discount) * taken / base
        line.discount_source = joined((line.discount_source, source), "; ")
    credit.spread_over = [line.quoted.row for line in group]
    credit.spread_places = list(dict.fromkeys(line.quoted.place for line in group))
    return True
