"""A loan or lease: the price is not paid at once, and level payments follow in arrears."""

from collections.abc import Iterator, Sequence

from tco.expression import Expr, choose, equal, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.money.one_off import is_capital, one_off_total
from tco.names import CostCategory, Omission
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
    months, term = bill.months, inputs("months", held=True)
    principal = bill.amount(say("Amount borrowed"), price * (1 - inputs("down_payment", held=True)))
    rate = step(say("Monthly interest rate"), (1 + inputs("rate")) ** (1 / 12) - 1, "share", SOURCE)
    payment = bill.amount(say("Monthly {0} payment", spelled(terms.kind)), principal / annuity(rate, term))
    bill.notes.figures["financing_payment"] = payment
    due = payment * months.between(1, term)
    # A payment's interest is on what the payments still to come repay, which comes to this.
    repaid = bill.amount(say("Repaid, by month"), due * (1 + rate) ** (months.number - term - 1))
    yield bill.cost(CostCategory.FINANCING, say("Interest"), due - repaid)
    net = repaid - principal * months.only(0)
    yield bill.cost(CostCategory.FINANCING, say("Repayments less the amount borrowed"), net, capital=True)


def is_borrowed(cost: Cost) -> bool:
    return cost.category == CostCategory.FINANCING and cost.capital


def as_repaid(bill: Bill, costs: Sequence[Cost]) -> list[Cost]:
    """A financed price is spent as it is repaid, so borrowing is never negative spending."""
    terms, found = bill.situation.offer.financing, [cost for cost in costs if not is_borrowed(cost)]
    for borrowed in filter(is_borrowed, costs):
        assert terms is not None
        whole = one_off_total(bill, terms.covers, say("Price financed"), first=True)
        for category in map(CostCategory, dict.fromkeys(terms.covers)):
            part = one_off_total(bill, {category}, say("{0}: price financed", category.label), first=True)
            if part is not None and whole is not None:
                row = borrowed.monthly * choose(equal(whole, 0), 0 * part, part / whole)
                label = say("{0}: borrowed and repaid", category.label)
                found.append(bill.cost(category, label, row, capital=is_capital(bill, category)))
    return found


def lease_end_costs(bill: Bill) -> Iterator[Cost]:
    """Comes after the lease's own payments, whose amount it reads."""
    situation, months = bill.situation, bill.months
    lease, contract = situation.offer.financing, situation.offer.contract
    payment = bill.notes.figures.get("financing_payment")
    if lease is None or lease.kind != "lease" or payment is None:
        return
    inputs = situation.of_offer.within(lease, "financing")
    term = inputs("months", held=True)
    life_months = contract.useful_life_months if contract else None
    if life_months and life_months <= lease.months:
        return  # It is bought again by then.
    if (share := inputs.maybe("buyout_share")) is not None:
        price = one_off_total(bill, lease.covers, say("Price of the leased hardware"), first=True)
        assert price is not None
        due = share * price * (months.only(term) * months.between(0, months.horizon - 1))
        yield bill.cost(CostCategory.HARDWARE, say("Keeping the leased hardware"), due, capital=True)
    elif (share := inputs.maybe("monthly_share_after")) is not None:
        due = months.between(term + 1, months.horizon)
        yield bill.cost(CostCategory.HARDWARE, say("Payments after the lease"), share * payment * due)
    elif lease.months < situation.case.rfp.months:
        bill.notes.missing.append(Omission.LEASE)
