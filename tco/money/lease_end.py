"""What the hardware costs between the end of its lease and the horizon."""

from collections.abc import Iterator

from tco.money.bill import Bill, Cost
from tco.money.one_off import one_off_total
from tco.names import CostCategory, Omission
from tco.words import say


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
        due = months.only(term) * months.between(0, months.horizon - 1)
        yield bill.cost(
            CostCategory.HARDWARE, say("Keeping the leased hardware"), share * price * due, capital=True
        )
    elif (share := inputs.maybe("monthly_share_after")) is not None:
        due = months.between(term + 1, months.horizon)
        yield bill.cost(CostCategory.HARDWARE, say("Payments after the lease"), share * payment * due)
    elif lease.months < situation.case.rfp.months:
        bill.notes.missing.append(Omission.LEASE)
