"""An RFP whose offer legal can decide on, and the calls that move it."""

from django.utils import timezone

from catalog.export import edits
from procurement.legal.export import service
from procurement.legal.screening.service import screen
from procurement.models.export import Paper
from procurement.records import freezing, offers, parts, rfps
from tco.evaluation import evaluate
from tco.records import changed
from tests.procurement.building import OFFER, SITE, person, small_rfp
from tests.screening.lists import load_list

CLEARED = {"decision": "cleared", "reasons": "Local buyer."}
GRANTED = {"country": "BR", "status": "granted", "number": "D1", "quantity": 800, "expires": "2199-01-01"}


def flagged_rfp(country="MX"):
    rfp, lead = small_rfp(), person("procurement")
    rfps.update_rfp(lead, rfp, rfp.terms | {"buyer": {"country": country, "parent_country": country}})
    parts.update_part(lead, rfp.sites.get(), SITE | {"country": country})
    revise(rfp)
    load_list()
    screen({"rfp": rfp.pk}, print)()
    return rfp


def revise(rfp, **changes):
    export = {"end_use": "commercial"} | changes.get("export", {})
    data = OFFER | {"delivery": "2150-03-01"} | changes | {"export": export}
    return offers.revise_offer(person("procurement"), rfp.offers.get(), data)


def decide(rfp, ruling=CLEARED):
    return service.determine(person("legal"), rfp.offers.get(), None, ruling)


def add_paper(rfp, kind, data):
    return service.save_paper(person("legal"), Paper(offer=rfp.offers.get(), kind=kind), data)


def rule(**changes):
    dates = {"last_checked": str(timezone.localdate()), "review_by": "2199-01-01"}
    said = {
        "id": "mexico",
        "title": "Mexico needs a licence",
        "citation": "Test rule",
        "status": "unconfirmed",
    }
    return said | dates | {"effect": "licence", "destinations": "MX"} | changes


def add_rule(**changes):
    return edits.save_entry(person("legal"), "rules", None, rule(**changes))


def gate(rfp):
    case = freezing.freeze(rfp)
    return evaluate(changed(case, rfp=changed(case.rfp, analysis=None))).options[0].gates["export"]
