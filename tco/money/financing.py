"""A loan or lease: the price is not paid at once, and level payments follow in arrears."""

from collections.abc import Iterator

from tco.expression import Expr, choose, equal, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.money.one_off import one_off_total


def level_payment(principal: Expr, monthly_rate: Expr, term_months: Expr) -> Expr:
    annuity = principal * monthly_rate / (1 - (1 + monthly_rate) ** -term_months)
    return choose(equal(monthly_rate, 0), principal / term_months, annuity)


def financing_costs(bill: Bill) -> Iterator[Cost]:
    """The price stays in its own category, so this one is what borrowing adds or saves."""
    terms = bill.situation.offer.financing
    price = one_off_total(bill, terms.covers, "Price financed", first=True) if terms else None
    if terms is None or price is None:
        return
    inputs = bill.situation.of_offer.within(terms, "financing")
    currency = bill.situation.currency
    term = inputs("months", held=True)
    principal = step("Amount borrowed", price * (1 - inputs("down_payment", held=True)), currency, SOURCE)
    rate = step("Monthly interest rate", (1 + inputs("rate")) ** (1 / 12) - 1, "share", SOURCE)
    payment = step(f"Monthly {terms.kind} payment", level_payment(principal, rate, term), currency, SOURCE)
    bill.notes.figures["financing_payment"] = payment
    flows = payment * bill.months.between(1, term) - principal * bill.months.only(0)
    yield bill.cost("financing", "Payments less the amount borrowed", flows)
