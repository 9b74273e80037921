from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path, reverse
from django.views.decorators.http import require_POST, require_safe

from core.forms.form import RecordForm
from procurement.diligence.proof import evidence
from procurement.diligence.proof.citing import Citing
from procurement.diligence.security import service
from procurement.models import Offer
from procurement.records import access
from procurement.web.pages import attempt, editable_rfp, form_page, rfp_page, uploads
from tco.case.security import Answer, Requirement
from tco.gates.security import STANDINGS, Assurance, assurance
from tco.words import say


def _badge(found: Assurance, key: str) -> tuple[object, ...] | None:
    return STANDINGS[found.standings[key]] if key in found.standings else None


@require_safe
def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    asked = list(service.requirements_of(rfp).values())
    offers = [(offer, assurance(asked, offer.record())) for offer in rfp.offers.filter(withdrawn=False)]
    areas = [
        (title, rows)
        for area, title in (("security", say("Security")), ("support", say("Support")))
        if (rows := [(e, [_badge(found, e.id) for _, found in offers]) for e in asked if e.area == area])
    ]
    template = "procurement/security/requirements.html"
    return rfp_page(
        request, rfp, template, "requirements", areas=areas, offers=[offer for offer, _ in offers]
    )


def edit(request: HttpRequest, pk: int, name: str | None = None) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    stored = service.requirement_or_404(rfp, name) if name else None
    form = RecordForm(request, Requirement, stored.dump() if stored else None, version=rfp.version)
    back = reverse("procurement:requirements", args=[pk])
    if form.submit(lambda data, version: service.save_requirement(actor, rfp, data, name, version)):
        messages.success(request, say("The requirement is saved."))
        return redirect(back)
    heading = stored.title if stored else say("New requirement")
    return form_page(request, rfp, form, "requirements", heading=heading, cancel_url=back)


@require_POST
def add_standard(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    attempt(request, lambda: service.add_standard_set(actor, rfp), say("The standard set is added."))
    return redirect("procurement:requirements", pk)


@require_POST
def remove(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    attempt(request, lambda: service.remove_requirement(actor, rfp, name), say("The requirement is removed."))
    return redirect("procurement:requirements", pk)


@require_safe
def answers(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    offer = get_object_or_404(rfp.offers, pk=item)
    asked, record = service.requirements_of(rfp), offer.record()
    found = assurance(list(asked.values()), record)
    context = {
        "offer": offer,
        "found": found,
        "rows": [(asked[key], record.answers.get(key), _badge(found, key)) for key in found.standings],
        "stored": {file.sha256 for file in evidence.files_of(offer)},
    }
    return rfp_page(request, rfp, "procurement/security/answers.html", "offers", **context)


def answer(request: HttpRequest, pk: int, item: int, name: str) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    offer, requirement = get_object_or_404(rfp.offers, pk=item), service.requirement_or_404(rfp, name)
    stored = offer.spec.get("answers", {}).get(name, {})
    form = RecordForm(request, Answer, stored | {"wording": requirement.wording}, version=offer.version)
    citing = Citing(request, offer, stored)

    def save(typed: dict[str, Any], version: int) -> Offer:
        data = typed | {"files": None} | citing.files()
        sent = uploads(request, "uploads")
        blank = not (sent or citing.files() or typed.get("meets") or typed.get("note"))
        return service.set_answer(actor, offer, name, {} if blank else data, sent, version)

    back = reverse("procurement:offer_answers", args=[pk, item])
    if form.submit(save, say("The answer is saved.")):
        return redirect(back)
    texts = {
        "heading": say("{0}: {1}", requirement.title, offer),
        "intro": requirement.question,
        "cancel_url": back,
    }
    fields = "procurement/security/evidence.html"
    return form_page(request, rfp, form, "offers", file_fields=fields, **texts, **citing.shown())


_rfp = [
    path("requirements/", index, name="requirements"),
    path("requirements/new/", edit, name="requirement_new"),
    path("requirements/standard/", add_standard, name="requirements_standard"),
    path("requirements/<str:name>/edit/", edit, name="requirement_edit"),
    path("requirements/<str:name>/remove/", remove, name="requirement_remove"),
    path("offers/<int:item>/answers/", answers, name="offer_answers"),
    path("offers/<int:item>/answers/<str:name>/", answer, name="offer_answer"),
]
urlpatterns = [path("rfps/<int:pk>/", include(_rfp))]
