"""The offer's own price lines, and the resale of what they bought."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tco.case.lines import REQUIRED
from tco.expression import added, least, most
from tco.money.bill import Bill, Cost
from tco.money.cloud import lapses
from tco.money.credits import category_of, lump_sums
from tco.money.one_off import one_off_costs, one_off_total, share_paid
from tco.money.prices import prices
from tco.money.recurring import recurring_costs
from tco.names import CostCategory, Omission
from tco.numbers import percent
from tco.words import as_source, say


def line_costs(bill: Bill) -> Iterator[Cost]:
    offer = bill.situation.offer
    priced = {line.category for line in offer.lines if line.is_charge} | bill.load.costs.keys()
    settled = {*priced, *offer.included, *offer.not_applicable}
    bill.notes.missing += [CostCategory(name) for name in REQUIRED if name not in settled]
    if lump_sums(offer) and not (offer.quoted_units or offer.units):
        bill.notes.missing.append(Omission.QUANTITY)
    if any(line.every == "used_hour" for line in offer.lines):
        bill.notes.warnings.append(
            say("On demand, units are taken to start and stop as soon as the load changes.")
        )
    if offer.contract and (cap := offer.contract.repricing_cap):
        bill.notes.warnings.append(
            say("The vendor may raise its price by up to {0} before it ships.", percent(cap))
        )
    paid = share_paid(bill)
    for price in prices(bill.situation):
        ends = bill.months.ends_before_horizon(price.terms.term_months)
        if ends and price.terms.renewal_amount is None and not lapses(bill, price):
            bill.notes.missing.append(Omission.RENEWAL)
            bill.notes.warnings.append(
                say("{0} ends before the horizon. Give its amount after the term.", price.name)
            )
        yield from (
            one_off_costs(bill, price, paid) if price.line.every == "once" else recurring_costs(bill, price)
        )


def excess_credits(bill: Bill, costs: Sequence[Cost]) -> Iterator[Cost]:
    """No category costs less than nothing, whatever its credits."""
    offer = bill.situation.offer
    credited = {CostCategory(category_of(offer, line)) for line in offer.lines if not line.is_charge}
    credited |= {price.category for price in prices(bill.situation) if price.share_off is not None}
    for category in sorted(credited):
        present = bill.months.present(added(cost.monthly for cost in costs if cost.category == category))
        if float(present) < -1e-6 and category not in bill.notes.missing:
            bill.notes.missing.append(Omission.CREDIT)
        excess = most(-present, 0) * bill.months.only(0)
        yield bill.cost(category, say("{0}: credit left out", category.label), excess)


def residual_value(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    hardware = one_off_total(bill, {"hardware"}, say("One-off hardware price"))
    if situation.offer.kind != "purchase" or hardware is None:
        return
    if situation.offer.residual is None:
        bill.notes.not_assessed.append(Omission.RESALE_VALUE)
        return
    # The buyer sets it, so it does not take the quote's source and grade.
    buyer = situation.offer.model_copy(
        update={"source": as_source("The buyer's assumption"), "grade": "assumed"}
    )
    share = replace(situation.of_offer, record=buyer)("residual", say("Resale share"))
    resale = -(least(share * bill.price_level, 1) * most(hardware, 0)) * bill.months.only(bill.months.horizon)
    yield bill.cost(CostCategory.RESIDUAL, say("Resale"), resale)
