"""Real bids beside the estimate, and the buyer's own past awards."""

import datetime
from collections.abc import Iterator
from typing import Literal

from core.models import User
from procurement import evaluations
from procurement.budget.answer import Estimate
from procurement.budget.estimate import yearly_cash
from procurement.budget.indicative import Way
from procurement.models import Rfp, Stage, Workload
from procurement.models.budgets import Yardstick
from procurement.records import access
from tco.case import WORKLOADS, Case, Offer
from tco.inference.selection import family_key
from tco.numbers import money
from tco.records import Record
from tco.results import Option
from tco.words import Said, say

_AMOUNT_OF_WORK = {
    *("accepted_tokens_per_month", "growth", "input_tokens", "output_tokens", "cached_share"),
    *("reasoning_share", "tokens", "runs_per_year", "active_params"),
}
_MOST_AWARDS = 5


class BidPlace(Record):
    offer: str
    site: str | None
    way: Way
    yearly: float | None = None
    complete: bool
    market: Literal["below", "within", "above"] | None = None
    """Against the range of its own way."""
    over_budget: float | None = None
    """A share of the budget. Negative when under it."""


class Comparison(Record):
    estimate: Estimate
    budget: float | None
    """A year of the estimate's cheapest way."""
    bids: tuple[BidPlace, ...] = ()
    note: Said | None = None


class PastAward(Record):
    rfp: int
    title: str
    date: datetime.date
    system: Said
    currency: str
    cost_per_result: float

    @property
    def cost(self) -> str:
        return money(self.cost_per_result, self.currency)


def compared(rfp: Rfp) -> Comparison | None:
    """None for an RFP that did not begin as an estimate."""
    if (row := Yardstick.objects.filter(rfp=rfp).first()) is None:
        return None
    found = Estimate.load(row.spec["estimate"])
    budget = found.of(found.best).yearly if found.best else None
    evaluation = evaluations.latest_finished(rfp)
    if evaluation is None or (result := evaluation.result()) is None:
        return Comparison(
            estimate=found, budget=budget, note=say("Add bids and evaluate them to see them here.")
        )
    case = evaluation.case()
    if not _same_work(case, row, found):
        note = say("The work, currency or horizon has changed since the estimate, so bids are not compared.")
        return Comparison(estimate=found, budget=budget, note=note)
    options = result.ranking(row.spec["workload"]["id"])
    bids = tuple(_place(case.offer(option.offer), option, found, budget) for option in options)
    stale = None if evaluations.is_current(evaluation) else say("This ranking is out of date.")
    return Comparison(estimate=found, budget=budget, bids=bids, note=stale)


def past_awards(user: User, model: str, trains: bool) -> Iterator[PastAward]:
    """Of this model, on the RFPs that the user is a member of."""
    awarded = Workload.objects.filter(rfp__in=access.rfps_of(user).filter(stage=Stage.AWARDED).values("pk"))
    alike = [
        work
        for work in awarded.select_related("rfp").order_by("-rfp_id")
        if work.kind == ("training" if trains else "inference")
        if family_key(work.spec["model"]) == family_key(model)
    ]
    for work in alike[:_MOST_AWARDS]:
        award = work.rfp.awards.select_related("proposal__evaluation").first()
        if award is None or (result := award.proposal.evaluation.skimmed_result()) is None:
            continue
        # A part of a split award or of a fleet is not priced as its own option is.
        for lot in (
            x for x in award.proposal.lots if x.workload == work.key and x.share == 1 and not x.shared
        ):
            if (option := lot.option(result)).priced:
                yield PastAward(
                    rfp=work.rfp_id,
                    title=work.rfp.title,
                    date=award.created_at.date(),
                    system=option.system,
                    currency=result.currency,
                    cost_per_result=option.cost_per_result,
                )


def _same_work(case: Case, row: Yardstick, found: Estimate) -> bool:
    spec = row.spec["workload"]
    then = WORKLOADS[spec["kind"]].load(spec)
    now = next((each for each in case.workloads if (each.id, each.kind) == (spec["id"], spec["kind"])), None)
    return (
        now is not None
        and (case.rfp.currency, case.rfp.months) == (found.currency, found.months)
        and family_key(now.dump()["model"]) == family_key(spec["model"])
        and now.model_dump(include=_AMOUNT_OF_WORK) == then.model_dump(include=_AMOUNT_OF_WORK)
    )


def _way_of(offer: Offer) -> Way:
    if offer.kind == "cloud":
        return "reserve" if offer.is_reservation else "on_demand"
    return "own" if offer.kind == "purchase" else "api"


def _place(offer: Offer, option: Option, found: Estimate, budget: float | None) -> BidPlace:
    usual = found.of(_way_of(offer))
    place = BidPlace(offer=offer.id, site=option.site, way=usual.way, complete=option.complete)
    if not option.priced:
        return place
    yearly, market = yearly_cash(option, found.months), None
    # A bid that leaves costs out can only be known to be dear.
    if usual.yearly_low is not None and usual.yearly_high is not None:
        if yearly > usual.yearly_high:
            market = "above"
        elif option.complete:
            market = "below" if yearly < usual.yearly_low else "within"
    over = yearly / budget - 1 if budget and (option.complete or yearly > budget) else None
    return place.model_copy(update={"yearly": yearly, "market": market, "over_budget": over})
