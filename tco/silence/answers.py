"""The one-click answers to what an offer leaves out. Each is a change to the offer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from tco.case import Offer, TrainingEvidence
from tco.case.endpoint import Rates
from tco.facility.footprint import installation_of
from tco.numbers import counted, number, percent
from tco.results import Answer
from tco.silence.burdens import expiring_lines
from tco.situation import Situation
from tco.words import as_source, say

Json = dict[str, Any]
_FROM_RIVAL = {
    "source": as_source("Assumed from the least favourable value that a rival states"),
    "grade": "assumed",
}
_FROM_BUYER = {"source": as_source("The buyer's assumption"), "grade": "assumed"}


@dataclass(frozen=True)
class Gap:
    """A silent option, and the rival that states the heaviest burden."""

    own: Situation
    rival: Situation
    burden: float

    def in_evidence(self, fields: Json) -> Json:
        return {"evidence": {self.own.workload.id: fields}}


Answers = Callable[[Gap], Iterable[Answer]]


def merged(data: Json, changes: Json) -> Json:
    """Records are merged key by key. Any other value is replaced."""
    return data | {
        key: merged(data.get(key) or {}, value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }


def changed_offer(offer: Offer, changes: Json) -> Offer:
    return Offer.load(merged(offer.dump(), changes))


def _assumed(provenance: Json = _FROM_RIVAL, /, **values: object) -> Json:
    return values | {"inputs": dict.fromkeys(values, provenance)}


def _answer(key: str, label: str, changes: Json) -> Answer:
    return Answer(id=key, label=label, changes=changes)


_as_rival, _none = partial(_answer, "as_rival"), partial(_answer, "none")


def ruled_out(label: str, name: str) -> Answers:
    return lambda gap: [_none(label, {"ruled_out": [*gap.own.offer.ruled_out, name]})]


def nothing(gap: Gap) -> Iterator[Answer]:
    """A date is a promise, which nobody but the vendor or legal can assume."""
    yield from ()


def lowest_share(field: str, label: str) -> Answers:
    """`label` has {0} for the share."""

    def answers(gap: Gap) -> Iterator[Answer]:
        share = round(1 - gap.burden, 12)
        yield _as_rival(label.format(percent(share)), gap.in_evidence(_assumed(**{field: share})))

    return answers


def cache_writes(gap: Gap) -> Iterator[Answer]:
    endpoint = gap.own.offer.endpoint
    assert endpoint is not None

    def priced(surcharge: float, provenance: Json) -> Json:
        def of(rates: Rates) -> Json:
            price = max(round(rates.input_price * (1 + surcharge), 12), rates.input_price)
            return _assumed(provenance, cache_write_price=price)

        tiers = [merged(tier.dump(), of(tier)) for tier in endpoint.context_tiers]
        return {"endpoint": of(endpoint) | ({"context_tiers": tiers} if tiers else {})}

    yield _as_rival(
        say("Assume the highest stated, {0}", percent(gap.burden)), priced(gap.burden, _FROM_RIVAL)
    )
    yield _none(say("It costs nothing more"), priced(0, _FROM_BUYER))


def minimum_spend(gap: Gap) -> Iterator[Answer]:
    yield _none(say("It has no minimum"), {"endpoint": _assumed(_FROM_BUYER, minimum_spend=0)})


def billing(gap: Gap) -> Iterator[Answer]:
    yield _answer("abroad", say("Billed from abroad"), {"shipping": {"billed_from_abroad": True}})
    yield _answer("local", say("Billed locally"), {"shipping": {"billed_from_abroad": False}})


def local_taxes(gap: Gap) -> Iterator[Answer]:
    theirs = gap.rival.offer.shipping
    if theirs and theirs.vat_rate:
        same = _assumed(vat_rate=theirs.vat_rate) | ({"no_credits": True} if theirs.no_credits else {})
        yield _as_rival(say("Assume the same VAT"), {"shipping": same})
    yield _none(say("It costs nothing more"), {"shipping": _assumed(_FROM_BUYER, vat_rate=0)})


def supply(situation: Situation) -> Iterator[Answer]:
    if situation.country:
        yield _answer("local", say("Supplied locally"), {"shipping": {"ships_from": situation.country}})
    yield _answer("ddp", say("Delivered with duty paid (DDP)"), {"incoterm": "DDP"})
    yield _answer("cip", say("Freight paid, and we pay the import taxes (CIP)"), {"incoterm": "CIP"})


def imports(gap: Gap) -> Iterator[Answer]:
    return supply(gap.own)


def freight(gap: Gap) -> Iterator[Answer]:
    yield _none(say("The price includes delivery to the site (DAP)"), {"incoterm": "DAP"})


def shipping_charge(name: str) -> Answers:
    def answers(gap: Gap) -> Iterator[Answer]:
        terms, currency = gap.own.offer.shipping, gap.own.currency
        if name == "insurance":
            label = say("Assume the highest stated, {0}", percent(gap.burden))
            yield _as_rival(label, {"shipping": _assumed(insurance=gap.burden)})
        elif terms is None or (terms.per == "order" and terms.currency in (None, currency)):
            label = say("Assume the highest stated, {0} {1}", currency, number(gap.burden))
            yield _as_rival(label, {"shipping": _assumed(**{name: f"{gap.burden:.2f}"})})
        yield _none(say("It costs nothing more"), {"shipping": _assumed(_FROM_BUYER, **{name: 0})})

    return answers


def tax_credits(gap: Gap) -> Iterator[Answer]:
    yield _as_rival(say("We cannot use them here either"), {"shipping": {"no_credits": True}})
    yield from ruled_out(say("We can use them for this offer"), "lost_tax_credits")(gap)


def spares(gap: Gap) -> Iterator[Answer]:
    count = int(gap.burden)
    yield _as_rival(say("Assume the most stated, {0}", counted(count, "unit")), _assumed(spare_units=count))
    yield _none(say("It needs no spares"), _assumed(_FROM_BUYER, spare_units=0))


def downtime(gap: Gap) -> Iterator[Answer]:
    if stated := gap.rival.offer.reliability:
        values = _blanks(gap.own.offer.reliability, stated, "failures_per_unit_year", "replacement_hours")
        yield _as_rival(say("Assume the worst stated"), {"reliability": _assumed(**values)})


def reliability(name: str) -> Answers:
    def answers(gap: Gap) -> Iterator[Answer]:
        uptime = gap.own.workload.uptime
        usual = _assumed(_FROM_BUYER, **{name: getattr(uptime and uptime.unless_stated, name)})
        yield _as_rival(say("Assume the worst stated"), {"reliability": _assumed(**{name: gap.burden})})
        yield _none(say("Keep the workload's assumption"), {"reliability": usual})

    return answers


def training_failures(gap: Gap) -> Iterator[Answer]:
    own, rival = gap.own.evidence, gap.rival.evidence
    assert isinstance(own, TrainingEvidence)
    timed = own.checkpoint_minutes is not None or own.storage_gb_per_s is not None
    writing = () if timed else ("checkpoint_minutes", "storage_gb_per_s")
    values = _blanks(own, rival, "accelerator_mtbf_hours", "restart_minutes", *writing)
    yield _as_rival(say("Assume the worst stated"), gap.in_evidence(_assumed(**values)))


def useful_life(gap: Gap) -> Iterator[Answer]:
    horizon = gap.own.case.rfp.months
    shortest = horizon - int(gap.burden)
    label = say("Assume the shortest stated, {0}", counted(shortest, "month"))
    yield _as_rival(label, {"contract": _assumed(useful_life_months=shortest)})
    yield _none(say("It lasts to the end"), {"contract": _assumed(_FROM_BUYER, useful_life_months=horizon)})


def exit_fee(gap: Gap) -> Iterator[Answer]:
    if gap.own.of_contract.currency == gap.own.currency:
        label = say("Assume the highest stated, {0} {1}", gap.own.currency, number(gap.burden))
        yield _as_rival(label, {"contract": _assumed(exit_fee=gap.burden)})
    yield _none(say("It costs nothing more"), {"contract": _assumed(_FROM_BUYER, exit_fee=0)})


def repricing(gap: Gap) -> Iterator[Answer]:
    label = say("Assume the highest stated, {0}", percent(gap.burden))
    yield _as_rival(label, {"contract": _assumed(repricing_cap=gap.burden)})
    yield _none(say("The price is firm"), {"contract": _assumed(_FROM_BUYER, repricing_cap=0)})


def term(gap: Gap) -> Iterator[Answer]:
    offer, horizon = gap.own.offer, gap.own.case.rfp.months

    def lines(covering_months: int, provenance: Json, *, renewed: bool) -> Json:
        found = [line.dump() for line in offer.lines]
        for index in expiring_lines(offer):
            if "term_months" not in found[index].get("terms", {}):
                renewal = {"renewal_amount": found[index]["amount"]} if renewed else {}
                terms = _assumed(provenance, term_months=covering_months, **renewal)
                found[index] = merged(found[index], {"terms": terms})
        return {"lines": found}

    shortest = horizon - int(gap.burden)
    label = say("Assume the shortest stated, {0}, renewed at the same price", counted(shortest, "month"))
    yield _as_rival(label, lines(shortest, _FROM_RIVAL, renewed=True))
    yield _none(say("It lasts to the end"), lines(horizon, _FROM_BUYER, renewed=False))


def whole_horizon(gap: Gap) -> Iterator[Answer]:
    return (answer for answer in term(gap) if answer.id == "none")


def gear(gap: Gap) -> Iterator[Answer]:
    sizes = {"quantity", "per_units", "kw", "rack_units", "weight_kg"}
    devices = [
        {"name": say("Assumed gear"), **device.model_dump(include=sizes, exclude_none=True), **_FROM_RIVAL}
        for device in installation_of(gap.rival).gear
    ]
    yield _as_rival(say("Assume the most stated"), {"installation": {"gear": devices}})
    yield _none(say("It needs no other gear"), {"installation": {"no_gear": True}})


def porting(gap: Gap) -> Iterator[Answer]:
    def priced(amount: float, provenance: Json) -> Json:
        line = {"category": "migration", "amount": f"{amount:.2f}", "per": "order", "every": "once"}
        return {"lines": [*(each.dump() for each in gap.own.offer.lines), line | provenance]}

    label = say("Assume the highest stated, {0} {1}", gap.own.currency, number(gap.burden))
    yield _as_rival(label, priced(gap.burden, _FROM_RIVAL))
    yield _none(say("There is nothing to port"), priced(0, _FROM_BUYER))


def customs_time(gap: Gap) -> Iterator[Answer]:
    days = min(int(gap.burden), 730)
    label = say("Assume the longest stated, {0}", counted(days, "day"))
    yield _as_rival(label, {"shipping": _assumed(customs_days=days)})
    yield _none(say("The delivery date allows for it"), {"shipping": _assumed(_FROM_BUYER, customs_days=0)})


def installation_time(gap: Gap) -> Iterator[Answer]:
    label = say("Assume the longest stated, {0}", counted(gap.burden, "day"))
    yield _as_rival(label, {"installation": _assumed(weeks=gap.burden / 7)})
    yield _none(say("The delivery date allows for it"), {"installation": _assumed(_FROM_BUYER, weeks=0)})


def _blanks(own: object, rival: object, *names: str) -> Json:
    """The rival's values for those that the option leaves blank."""
    blank = (name for name in names if getattr(own, name, None) is None)
    return {name: value for name in blank if (value := getattr(rival, name)) is not None}
