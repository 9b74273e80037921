from typing import Any

from django.http import HttpResponse

from core.forms.form import RecordForm
from procurement.diligence.proof.citing import Citing
from procurement.diligence.proof.service import files_of
from procurement.diligence.security import service
from procurement.models import Offer
from procurement.web.pages import uploads
from procurement.web.visits import OFFER, RFP, Routes, Visit
from tco.case.security import Answer, Requirement
from tco.gates.security import STANDINGS, Assurance, assurance
from tco.words import say

asking, answering = Routes(f"{RFP}requirements/", "requirements"), Routes(OFFER, "offers", "offer_answers")


def _badge(found: Assurance, key: str) -> tuple[object, ...] | None:
    return STANDINGS[found.standings[key]] if key in found.standings else None


@asking.get("", "requirements")
def index(visit: Visit) -> HttpResponse:
    asked = list(service.requirements_of(visit.rfp).values())
    offers = {offer: assurance(asked, offer.record()) for offer in visit.rfp.offers.filter(withdrawn=False)}
    areas = [
        (title, rows)
        for area, title in (("security", say("Security")), ("support", say("Support")))
        if (
            rows := [(e, [_badge(found, e.id) for found in offers.values()]) for e in asked if e.area == area]
        )
    ]
    return visit.page("security/requirements.html", areas=areas, offers=list(offers))


@asking.form("new/", "requirement_new")
@asking.form("<str:name>/edit/", "requirement_edit")
def edit(visit: Visit, name: str | None = None) -> HttpResponse:
    rfp, stored = visit.rfp, service.requirement_or_404(visit.rfp, name) if name else None
    form = RecordForm(visit.request, Requirement, stored.dump() if stored else None, version=rfp.version)
    if form.submit(lambda data, version: service.save_requirement(visit.actor, rfp, data, name, version)):
        return visit.leave(say("The requirement is saved."))
    return visit.form_page(form, stored.title if stored else say("New requirement"))


@asking.button("standard/", "requirements_standard")
def add_standard(visit: Visit) -> str:
    service.add_standard_set(visit.actor, visit.rfp)
    return say("The standard set is added.")


@asking.button("<str:name>/remove/", "requirement_remove")
def remove(visit: Visit, name: str) -> str:
    service.remove_requirement(visit.actor, visit.rfp, name)
    return say("The requirement is removed.")


@answering.get("answers/", "offer_answers")
def answers(visit: Visit) -> HttpResponse:
    offer, asked = visit.offer, service.requirements_of(visit.rfp)
    found = assurance(list(asked.values()), offer.record())
    rows = [(asked[key], offer.record().answers.get(key), _badge(found, key)) for key in found.standings]
    return visit.page("security/answers.html", offer=offer, found=found, rows=rows, stored=files_of(offer))


@answering.form("answers/<str:name>/", "offer_answer")
def answer(visit: Visit, name: str) -> HttpResponse:
    offer, requirement = visit.offer, service.requirement_or_404(visit.rfp, name)
    stored = offer.spec.get("answers", {}).get(name, {})
    form = RecordForm(visit.request, Answer, stored | {"wording": requirement.wording}, version=offer.version)
    citing = Citing(visit, stored)

    def save(typed: dict[str, Any], version: int) -> Offer:
        data, sent = typed | {"files": None} | citing.files(), uploads(visit.request, "uploads")
        blank = not (sent or citing.files() or typed.get("meets") or typed.get("note"))
        return service.set_answer(visit.actor, offer, name, {} if blank else data, sent, version)

    if form.submit(save):
        return visit.leave(say("The answer is saved."))
    heading, fields = say("{0}: {1}", requirement.title, offer), "procurement/security/evidence.html"
    return visit.form_page(form, heading, requirement.question, file_fields=fields, **citing.shown())
