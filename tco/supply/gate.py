"""The `availability` gate: enough units, on sale now, where the data may be."""

import datetime
from collections.abc import Iterator

from tco.case.supply import ON_SALE, Risk, Status
from tco.checks import Check, Gate, Owner, State
from tco.numbers import exact
from tco.records import Grade, Record
from tco.situation import Situation
from tco.sized import SizedOption
from tco.supply.residency import residency
from tco.supply.stock import Statement, from_catalog, sourcing_of, statement
from tco.words import Said, say


class Availability(Record):
    """None is unknown. The figures are as last stated, and hold only while `current`."""

    status: Status | None = None
    observed: datetime.date | None = None
    source: Said | None = None
    grade: Grade | None = None
    current: bool = False
    stale: bool = False
    reserved: bool = False
    stated_units: int | None = None
    available_units: int | None = None
    """What an award may count on: 0 if it is not on sale, None without a current quantity."""
    needed_units: int | None = None
    lead_time_weeks: float | None = None
    allocation_risk: Risk | None = None
    min_term_months: int | None = None


_NOT_ON_SALE: dict[Status, str] = {
    "announced": say("On {day} the system was only announced, and could not be ordered."),
    "sampling": say("On {day} only samples of the system were shipping."),
    "reference_design": say("On {day} the system was only a reference design, which nobody sold as such."),
}
_ASK_FOR_PRODUCT = say("Ask for a system that is shipping, or for dated proof that this one now is.")
_ASK_FOR_STOCK = say(
    "Ask for the status, quantity and lead time in writing, and enter them under Availability."
)


def availability(sized: SizedOption) -> Gate:
    situation = sized.situation
    said = statement(situation)
    needed = None if situation.offer.kind == "api" else sized.units
    checks = [*_datasheet(situation, said), *_stock(sized, said, needed), *residency(situation)]
    sized.notes.parts["stock"] = _findings(situation, said, needed)
    return Gate.of(checks)


def _check(name: str, state: State, reason: str, fix: str = "", owner: Owner = "vendor") -> Check:
    return Check(name=name, state=state, reason=reason, fix=fix, owner=None if state == "pass" else owner)


def _only_announced(situation: Situation) -> bool:
    return situation.accelerator is not None and situation.accelerator.availability == "announced"


def _datasheet(situation: Situation, said: Statement | None) -> Iterator[Check]:
    """No vendor's word alone lets an announced chip pass."""
    chip = situation.accelerator
    if chip is None or not _only_announced(situation):
        return
    if said and said.current and said.stock.status in ON_SALE:
        reason = say(
            "It is said to be on sale, but the catalog of {0} has {1} as announced.", chip.as_of, chip.name
        )
        fix = say("Confirm with the chip's maker that it ships, then update its status in the catalog.")
        yield _check("product", "unknown", reason, fix, "procurement")
    else:
        reason = say("{0} is only announced, by the catalog of {1}.", chip.name, chip.as_of)
        yield _check("product", "fail", reason, _ASK_FOR_PRODUCT)


def _stock(sized: SizedOption, said: Statement | None, needed: int | None) -> Iterator[Check]:
    situation = sized.situation
    if said is None:
        reason = say("Nobody has confirmed that it can be had. A price is not stock.")
        yield _check("status", "unknown", reason, _ASK_FOR_STOCK)
        return
    day, today = said.stock.observed, situation.case.rfp.as_of
    if said.stock.status in _NOT_ON_SALE:
        yield _check("status", "fail", _NOT_ON_SALE[said.stock.status].format(day=day), _ASK_FOR_PRODUCT)
    elif said.age_days < 0:
        reason = say("Availability was confirmed on {0}, after the evaluation date of {1}.", day, today)
        fix = say("Move the evaluation date in the terms.")
        yield _check("status", "unknown", reason, fix, "procurement")
    elif said.stale:
        age, limit = said.age_days, sourcing_of(situation).stale_after_days
        reason = say(
            "The confirmation of {0} is stale: {1} days old, against a limit of {2}.", day, age, limit
        )
        yield _check("status", "unknown", reason, say("Ask the vendor to confirm it again."))
    else:
        yield _status(said)
        if situation.offer.kind != "api":
            yield _quantity(said.stock.units, needed)
        yield from _allocation(situation, said)
        yield from _term(situation, said.stock.min_term_months)


def _status(said: Statement) -> Check:
    day = said.stock.observed
    if said.reserved:
        return _check("status", "pass", say("The units were set aside for you in writing, as of {0}.", day))
    if said.stock.status == "in_stock":
        return _check("status", "pass", say("It was in stock on {0}.", day))
    if said.stock.status == "reservable":
        reason = say("It could be reserved on {0}, but nothing is set aside for you.", day)
        return _check("status", "conditional", reason, say("Get the reservation in writing."))
    reason = say("It was available through partners on {0}, but nothing is set aside for you.", day)
    return _check("status", "conditional", reason, say("Get the partner's allocation in writing."))


def _quantity(units: int | None, needed: int | None) -> Check:
    if units is None:
        reason = say("The quantity available is not stated.")
        return _check("quantity", "unknown", reason, say("Ask how many units the vendor can commit."))
    if needed is None:
        reason = say("The fleet has no size yet, so the quantity available can't be checked.")
        fix = say("Attach evidence that sizes the fleet.")
        return _check("quantity", "unknown", reason, fix, "engineering")
    has, needs, short = exact(units), exact(needed), exact(needed - units)
    if units < needed:
        reason = say("Units available: {0} of the {1} needed, short by {2}.", has, needs, short)
        fix = say("Ask for {0} more, or split the order between vendors.", short)
        return _check("quantity", "fail", reason, fix)
    return _check("quantity", "pass", say("Units available: {0}, against {1} needed.", has, needs))


def _allocation(situation: Situation, said: Statement) -> Iterator[Check]:
    if said.stock.allocation_risk == "high":
        reason = say("The risk is high that the units go to another customer first.")
        fix = say("Get a firm allocation, with a penalty for late delivery.")
        yield _check("allocation", "conditional", reason, fix)
    public = from_catalog(situation)
    if public and public.stock.status not in ON_SALE and 0 <= public.age_days <= said.age_days:
        day = public.stock.observed
        reason = say("The offer says it is on sale, but the catalog says it was not on {0}.", day)
        yield _check("product", "unknown", reason, say("Ask the vendor to confirm it again."))


def _term(situation: Situation, months: int | None) -> Iterator[Check]:
    """A commitment that the price lines don't carry would make the offer look cheaper than it is."""
    offer, horizon = situation.offer, situation.case.rfp.months
    if not months or offer.kind == "purchase":
        return
    rent = [line for line in offer.lines if line.category == "hardware" and line.every != "once"]
    priced = max((line.terms.term_months or 0 for line in rent if line.terms), default=0)
    by_use = (x.every == "used_hour" and (x.terms and x.terms.committed_hours) is None for x in rent)
    if months > horizon and priced < months:
        reason = say(
            "The minimum term of {0} months outlasts the horizon of {1}, and is not costed.", months, horizon
        )
        fix = say("Give the rental line a term of {0} months, or ask for a shorter one.", months)
        yield _check("term", "unknown", reason, fix, "procurement")
    elif rent and all(by_use):
        reason = say("The capacity needs a {0}-month commitment, but only the hours used are costed.", months)
        fix = say("Enter the committed hours on the rental line.")
        yield _check("term", "unknown", reason, fix, "procurement")
    else:
        yield _check("term", "pass", say("The {0}-month minimum term is within the costs.", months))


def _findings(situation: Situation, said: Statement | None, needed: int | None) -> Availability:
    announced = _only_announced(situation)
    if said is None:
        status, units = ("announced", 0) if announced else (None, None)
        return Availability(status=status, available_units=units, needed_units=needed)
    stock = said.stock
    on_sale = stock.status in ON_SALE and not announced
    return Availability(
        status=stock.status,
        observed=stock.observed,
        source=said.source,
        grade=said.grade,
        current=said.current,
        stale=said.stale,
        reserved=said.reserved,
        stated_units=stock.units,
        available_units=0 if not on_sale else stock.units if said.current else None,
        needed_units=needed,
        lead_time_weeks=stock.lead_time_weeks,
        allocation_risk=stock.allocation_risk,
        min_term_months=stock.min_term_months,
    )
