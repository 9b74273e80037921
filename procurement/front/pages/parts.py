"""Sites and workloads. The route says which `model` a page is for."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from core.forms.form import RecordForm
from procurement.intake.presets.library import BY_SECTION
from procurement.intake.presets.showing import assumed_rows
from procurement.models import Part, Rfp, Workload
from procurement.records import access, parts
from procurement.web.pages import attempt, editable_rfp, facts_of, form_page, layout_for, rfp_page
from tco.problems import BadInput
from tco.words import say, spelled

_HEADINGS = {
    "site": say("New site"),
    "inference": say("New inference workload"),
    "training": say("New training workload"),
    "batch": say("New batch workload"),
}


def index(request: HttpRequest, pk: int, model: type[Part]) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    layout = layout_for(rfp)
    rows = [
        (row, facts_of(row.schema(row.spec), row.spec, layout))
        for row in model._default_manager.filter(rfp=rfp)
    ]
    routes = {action: f"procurement:{model.noun}_{action}" for action in ("new", "edit", "copy", "remove")}
    template = f"procurement/{model.section}.html"
    context = {"rows": rows, "routes": routes, "presets": BY_SECTION[model.section].values()}
    return rfp_page(request, rfp, template, model.section, **context)


def add(request: HttpRequest, pk: int, model: type[Part], item: int | None = None) -> HttpResponse:
    """With `item`, starts from a copy of it; with `?preset=`, from that."""
    rfp = editable_rfp(request, pk)
    start: dict[str, Any] = {"kind": request.GET.get("kind", "inference")} if model is Workload else {}
    if preset := BY_SECTION[model.section].get(request.GET.get("preset", "")):
        start = preset.spec()
    if item is not None:
        start = get_object_or_404(model, rfp=rfp, pk=item).spec | {"id": None}
    try:
        form = RecordForm(request, model.schema(start), start, layout=layout_for(rfp))
    except BadInput:
        raise Http404 from None
    actor = access.actor_of(request)
    if part := form.submit(
        lambda data, _: parts.add_part(actor, rfp, model, parts.as_edited(model, start, data))
    ):
        return _saved(request, part)
    if preset is None:
        return _form_page(request, rfp, form, model, _HEADINGS[start.get("kind", "site")])
    context = {"heading": preset.title, "rows": assumed_rows(preset), "cancel_url": _list_url(rfp, model)}
    return rfp_page(request, rfp, "procurement/presets/part.html", model.section, form=form, **context)


def edit(request: HttpRequest, pk: int, model: type[Part], item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    row = get_object_or_404(model, rfp=rfp, pk=item)
    form = RecordForm(request, row.schema(row.spec), row.spec, version=row.version, layout=layout_for(rfp))
    part = form.submit(lambda data, version: parts.update_part(access.actor_of(request), row, data, version))
    return (
        _saved(request, part)
        if part
        else _form_page(request, rfp, form, model, say("Edit {0} {1}", spelled(model.noun), row))
    )


def remove(request: HttpRequest, pk: int, model: type[Part], item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    row, back = get_object_or_404(model, rfp=rfp, pk=item), _list_url(rfp, model)
    if request.method != "POST":
        return rfp_page(
            request,
            rfp,
            "procurement/remove.html",
            model.section,
            noun=spelled(model.noun),
            row=row,
            back=back,
        )
    attempt(
        request,
        lambda: parts.remove_part(access.actor_of(request), row),
        say("The {0} {1} is removed.", spelled(model.noun), row),
    )
    return redirect(back)


def _list_url(rfp: Rfp, model: type[Part]) -> str:
    return reverse(f"procurement:{model.section}", args=[rfp.pk])


def _saved(request: HttpRequest, part: Part) -> HttpResponse:
    messages.success(request, say("The {0} {1} is saved.", spelled(part.noun), part))
    return redirect(_list_url(part.rfp, type(part)))


def _form_page(
    request: HttpRequest, rfp: Rfp, form: RecordForm, model: type[Part], heading: str
) -> HttpResponse:
    return form_page(request, rfp, form, model.section, heading=heading, cancel_url=_list_url(rfp, model))
