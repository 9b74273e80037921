"""A new RFP from a few answers, or from another RFP."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from catalog.shapes import find_shape
from core import audit
from core.models import User
from procurement.intake.presets import library
from procurement.intake.presets.questions import STARTS, Copying, ServingStart, TrainingStart
from procurement.models import Rfp, Site, Workload
from procurement.records import access, cases, freezing, parts, rfps
from procurement.records.editing import as_editor
from procurement.records.rates import take_missing
from tco.case import Case
from tco.problems import BadInput
from tco.words import joined, say

_WITH_OFFERS = ("offers", "benchmarks", "senders")


def start_rfp(actor: User, answers: dict[str, Any]) -> Rfp:
    """With its workload and its site. Whatever is not answered comes from the presets."""
    access.require_creator(actor)
    work = _chosen(library.WORKLOADS, "work", answers.get("work"))
    said = STARTS[work.stated["kind"]].load(answers)
    place = _chosen(library.SITES, "site", said.site) if said.site else None
    typed = said.dump()

    def picked(*names: str) -> dict[str, Any]:
        return {name: typed[name] for name in names if name in typed}

    terms = picked("title", "start", "months", "discount_rate")
    terms |= {"currency": said.currency, "as_of": timezone.localdate().isoformat()}
    if said.usd_rate:
        if said.currency == "USD":
            raise BadInput("usd_rate", say("The RFP is in US dollars. Remove this, or change the currency."))
        terms["fx"] = {"USD": {"rate": said.usd_rate}}
    sections = {"rfp": library.TERMS.spec(**terms), "buyer": picked("country", "parent_country")}
    stated = picked("model", "accepted_tokens_per_month", "tokens") | _model_size(said)
    workload = work.spec(**stated, **({"uptime": {"target": typed["uptime"]}} if "uptime" in typed else {}))
    with transaction.atomic():
        rfp = rfps.create_rfp(actor, sections)
        parts.add_part(actor, rfp, Workload, workload)
        if place:
            take_missing(rfp, {"sites": [place.spec()]})
            if "USD" not in (rfp.currency, *rfp.spec.get("fx", {})):
                raise BadInput("usd_rate", say("The site's typical prices are in US dollars. Give the rate."))
            parts.add_part(actor, rfp, Site, place.spec())
    return rfp


def copy_rfp(actor: User, rfp: Rfp, answers: dict[str, Any]) -> Rfp:
    """A draft with the same rules. Members, bids, results and what people decided or signed stay behind."""
    access.require_creator(actor)
    with as_editor(actor, rfp):
        said = Copying.load(answers)
        data = freezing.case_data(rfp, every_benchmark=said.with_offers)
        kept = ["format", *rfp.terms, "sites", "workloads", *_WITH_OFFERS * said.with_offers]
        data["rfp"] = rfp.spec | {name: said.dump()[name] for name in ("title", "as_of", "start")}
        copy = cases.import_case(actor, Case.load({name: data[name] for name in kept if name in data}))
        audit.record(actor, "rfp.copied", rfp.scope, rfp, after={"with_offers": said.with_offers})
    return copy


def _chosen(presets: dict[str, library.Preset], place: str, key: object) -> library.Preset:
    if not isinstance(key, str) or key not in presets:
        raise BadInput(place, say("Must be one of: {0}.", joined(presets)))
    return presets[key]


def _model_size(said: ServingStart | TrainingStart) -> dict[str, Any]:
    if isinstance(said, ServingStart):
        return {}
    if said.active_params:
        return {"active_params": said.active_params}
    if not (shape := find_shape(said.model)):
        raise BadInput("active_params", say("Quotient does not know this model. Give its size, such as 70B."))
    source = {"source": f"Preset: {shape.source}", "grade": "assumed"}
    return {"active_params": shape.params_per_token, "inputs": {"active_params": source}}
