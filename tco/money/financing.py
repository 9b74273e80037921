"""A loan or lease: the price is not paid at once, and level payments follow in arrears."""

from collections.abc import Iterator, Sequence

from tco.expression import Expr, choose, equal, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.money.one_off import is_capital, one_off_total
from tco.names import CostCategory
from tco.words import say, spelled


def annuity(monthly_rate: Expr, term_months: Expr) -> Expr:
    """What payments of 1 a month repay."""
    return choose(
        equal(monthly_rate, 0), term_months, (1 - (1 + monthly_rate) ** -term_months) / monthly_rate
    )


def financing_costs(bill: Bill) -> Iterator[Cost]:
    """The interest, and as capital the amount borrowed, which `as_repaid` moves to what it bought."""
    terms = bill.situation.offer.financing
    price = one_off_total(bill, terms.covers, say("Price financed"), first=True) if terms else None
    if terms is None or price is None:
        return
    inputs = bill.situation.of_offer.within(terms, "financing")
    currency, months = bill.situation.currency, bill.months
    term = inputs("months", held=True)
    principal = step(
        say("Amount borrowed"), price * (1 - inputs("down_payment", held=True)), currency, SOURCE
    )
    rate = step(say("Monthly interest rate"), (1 + inputs("rate")) ** (1 / 12) - 1, "share", SOURCE)
    payment = step(
        say("Monthly {0} payment", spelled(terms.kind)), principal / annuity(rate, term), currency, SOURCE
    )
    bill.notes.figures["financing_payment"] = payment
    due = payment * months.between(1, term)
    # A payment's interest is on what the payments still to come repay, which comes to this.
    repaid = step(say("Repaid, by month"), due * (1 + rate) ** (months.number - term - 1), currency, SOURCE)
    yield bill.cost(CostCategory.FINANCING, say("Interest"), due - repaid)
    yield bill.cost(
        CostCategory.FINANCING,
        say("Repayments less the amount borrowed"),
        repaid - principal * months.only(0),
        capital=True,
    )


def is_borrowed(cost: Cost) -> bool:
    return cost.category == CostCategory.FINANCING and cost.capital


def as_repaid(bill: Bill, costs: Sequence[Cost]) -> list[Cost]:
    """A financed price is spent as it is repaid, so borrowing is never negative spending."""
    terms, found = bill.situation.offer.financing, [cost for cost in costs if not is_borrowed(cost)]
    for borrowed in filter(is_borrowed, costs):
        assert terms is not None
        whole = one_off_total(bill, terms.covers, say("Price financed"), first=True)
        for category in map(CostCategory, dict.fromkeys(terms.covers)):
            label = category.label
            part = one_off_total(bill, {category}, say("{0}: price financed", label), first=True)
            if part is not None and whole is not None:
                row = borrowed.monthly * choose(equal(whole, 0), 0 * part, part / whole)
                capital = is_capital(bill, category)
                found.append(
                    bill.cost(category, say("{0}: borrowed and repaid", label), row, capital=capital)
                )
    return found
