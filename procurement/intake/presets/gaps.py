"""What a quote leaves out: the buyer prices it, or says why it costs nothing."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from core.models import User
from procurement.models import Offer
from procurement.records import offers
from procurement.records.editing import as_editor
from procurement.records.offers import unpriced
from tco.case.sourced import Money
from tco.problems import BadInput
from tco.records import About, Entered, refuse
from tco.words import as_source, say

Estimate = Annotated[Money, Field(gt=0)]
OWN_ESTIMATE = as_source("The buyer's own estimate")


class Gap(Entered):
    once: Annotated[Estimate | None, About("Your estimate, paid once", "{currency}")] = None
    year: Annotated[Estimate | None, About("Your estimate for each year", "{currency}")] = None
    free: Annotated[Literal["included", "not_needed"] | None, About("Or why it costs nothing more")] = None

    @model_validator(mode="after")
    def _one_answer(self) -> Self:
        if self.free and (self.once or self.year):
            raise refuse(say("This has an estimate too. Keep one."), "free")
        return self


class Gaps(Entered):
    hardware: Annotated[Gap | None, About("Hardware", help="The servers, or their rent.")] = None
    network: Annotated[Gap | None, About("Network", help="Switches, cables and optics.")] = None
    storage: Annotated[Gap | None, About("Storage", help="Disks for models, data and logs.")] = None
    software: Annotated[Gap | None, About("Software", help="Licences and subscriptions.")] = None
    support: Annotated[Gap | None, About("Support", help="Warranty, repairs and the help desk.")] = None
    engineering: Annotated[Gap | None, About("Engineering", help="The people who set it up and run it.")] = (
        None
    )


def with_gap(spec: dict[str, Any], category: str, gap: dict[str, Any], currency: str) -> dict[str, Any]:
    """An offer's data, with one `Gap` filled."""
    if free := gap.get("free"):
        name = "included" if free == "included" else "not_applicable"
        return spec | {name: [*spec.get(name, ()), category]}
    line = {"category": category, "currency": currency, "per": "order"}
    line |= {"source": OWN_ESTIMATE, "grade": "estimated"}
    added = [line | {"every": every, "amount": amount} for every, amount in gap.items()]
    return spec | {"lines": [*spec.get("lines", ()), *added]} if added else spec


def fill_gaps(actor: User, offer: Offer, answers: dict[str, Any]) -> Offer:
    """Estimates are for the whole order, in the RFP's currency, and outlive a revised quote."""
    with as_editor(actor, offer.rfp):
        offer = offer.rfp.offers.get(pk=offer.pk)
        spec, still_open = dict(offer.spec), unpriced(offer)
        for category, gap in Gaps.load(answers).dump().items():
            if category not in still_open:
                raise BadInput("", say("The offer now covers {0}. Reload the page.", category))
            spec = with_gap(spec, category, gap, offer.rfp.currency)
        return offers.revise_offer(actor, offer, spec)
