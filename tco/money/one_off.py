"""One-off lines: the first order, later phases, refreshes, and renewals of what a price covered."""

from collections.abc import Collection, Iterator

from tco.expression import Expr, added, floor, step
from tco.money.bill import Bill, Cost
from tco.money.market import repricing
from tco.money.months import SOURCE
from tco.money.prices import Price, prices
from tco.words import say

DURABLE = ("hardware", "network", "storage")
"""Wears out, and is bought again."""
_CAPITAL = (*DURABLE, "facility", "logistics", "tax")


def one_off_costs(bill: Bill, price: Price, paid: Expr) -> Iterator[Cost]:
    category = price.category
    monthly = _first_order(bill, price) * paid
    if (later := _later_orders(bill, price)) is not None:
        monthly += later
    yield bill.cost(category, price.name, monthly, capital=is_capital(bill, category))
    term, renewal = price.term("term_months", held=True), price.stated("renewal_amount")
    if term is not None and renewal is not None:
        due = (count * bill.months.in_advance(month + term, term) for month, count in _counts(bill, price))
        renewals = bill.at_market(category, renewal * added(due))
        yield bill.cost(category, say("{0}: renewals", price.name), renewals)


def one_off_total(bill: Bill, categories: Collection[str], label: str, *, first: bool = False) -> Expr | None:
    """The one-off lines in these categories, for the whole fleet or its `first` order; None if none."""
    amounts = [
        _first_order(bill, price) if first else _priced(bill, price, bill.orders.units)
        for price in _one_off(bill, categories)
    ]
    return bill.amount(label, added(amounts)) if amounts else None


def goods_ordered(bill: Bill) -> Expr | None:
    """A row of the durable goods in the months that they are ordered, whenever they are paid."""
    rows = []
    for price in _one_off(bill, DURABLE):
        rows.append(_first_order(bill, price) * bill.months.only(0))
        if (later := _later_orders(bill, price)) is not None:
            rows.append(later)
    return bill.amount(say("Goods ordered, by month"), added(rows)) if rows else None


def share_paid(bill: Bill) -> Expr:
    """Of the first order, in each month."""
    shares = []
    for index, payment in enumerate(bill.situation.offer.payments):
        inputs = bill.situation.of_offer.within(payment, f"payments.{index}")
        month = inputs("month", say("Payment {0}: month", index + 1), held=True)
        share = inputs("share", say("Payment {0}: share", index + 1), held=True)
        shares.append(share * bill.months.only(month))
    return step(say("Share of one-off prices paid"), added(shares or [bill.months.only(0)]), "share", SOURCE)


def _one_off(bill: Bill, categories: Collection[str]) -> list[Price]:
    return [p for p in prices(bill.situation) if p.line.every == "once" and p.line.category in categories]


def is_capital(bill: Bill, category: str) -> bool:
    offer = bill.situation.offer
    leased = offer.financing and offer.financing.kind == "lease" and category in offer.financing.covers
    return offer.kind == "purchase" and category in _CAPITAL and not leased


def _priced(bill: Bill, price: Price, units: Expr) -> Expr:
    if price.line.per == "order":
        return price.each()
    return price.each(price.counted(bill.orders.units)) * price.counted(units)


def _first_order(bill: Bill, price: Price) -> Expr:
    quoted, raised = _priced(bill, price, bill.orders.first.units), repricing(bill.situation)
    return quoted if raised is None or price.category not in DURABLE else quoted * raised


def _counts(bill: Bill, price: Price) -> list[tuple[Expr, Expr | float]]:
    """Each order's month, and how many times it counts this line."""
    orders = bill.orders
    if price.line.per == "order":
        return [(orders.first.month, 1)]
    return [(order.month, price.counted(order.units)) for order in (orders.first, *orders.later)]


def _later_orders(bill: Bill, price: Price) -> Expr | None:
    months, counts = bill.months, _counts(bill, price)
    rows = [count * months.only(month) for month, count in counts[1:]]
    life = bill.situation.of_contract.maybe("useful_life_months", held=True)
    if life is not None and price.category in DURABLE:
        rows += [count * months.every(month + life, life) for month, count in counts]
    if not rows:
        return None
    bought = price.each(price.counted(bill.orders.units)) * added(rows)
    if price.terms.escalator is None:
        bought = bill.at_market(price.category, bought)
    return bill.amount(
        say("{0}: later orders", price.name), price.escalated(bought, floor(months.number / 12))
    )
