"""The Stages page."""

from itertools import pairwise

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.forms.versions import rule_changes
from procurement.models import Rfp
from procurement.records import access
from procurement.records.rules import digest_of, rules_of
from procurement.tender.stages import actions, packs
from procurement.web.pages import attempt, editable_rfp, rfp_page
from tco.records import About
from tco.words import say


def _page(request: HttpRequest, rfp: Rfp, refused: dict[str, RecordForm]) -> HttpResponse:
    """A refused action keeps its form and what was typed in it, even if it is no longer on offer."""
    versions = list(rfp.rules_versions.select_related("author", "pack"))
    rules = rules_of(rfp) if rfp.amending else None
    forms = [
        (name, action, refused.get(name) or _form(request, rfp, name, QueryDict()))
        for name, action in actions.ACTIONS.items()
        if name in refused or action.offered(rfp)
    ]
    differences = [[], *(rule_changes(old.rules, new.rules) for old, new in pairwise(versions))]
    jobs = {job.payload["version"]: job for job in packs.jobs_of(rfp)}
    return rfp_page(
        request,
        rfp,
        "procurement/stages/page.html",
        "stages",
        forms=forms,
        refused=refused,
        seen=digest_of(rfp) if rules else "",
        versions=[
            (one, changes, jobs.get(one.pk)) for one, changes in zip(versions, differences, strict=False)
        ][::-1],
        pending=rule_changes(versions[-1].rules, rules) if rules else [],
        stage_changes=rfp.stage_changes.select_related("author"),
        deadlines=rfp.deadlines.select_related("author"),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, pk: int) -> HttpResponse:
    actor, asked = access.actor_of(request), request.POST.get("action", "")
    rfp = editable_rfp(request, pk) if request.method == "POST" else access.rfp_for(actor, pk)
    if asked not in actions.ACTIONS:
        if request.method == "POST":
            attempt(request, lambda: actions.perform(actor, rfp, asked, {}))
        return _page(request, rfp, {})
    form = _form(request, rfp, asked, request.POST)
    seen = {"seen": request.POST.get("seen", "")} if "seen" in actions.ACTIONS[asked].fields else {}
    if form.submit(lambda data, _: actions.perform(actor, rfp, asked, data | seen)):
        return redirect("procurement:stages", pk)
    rfp.refresh_from_db()
    return _page(request, rfp, {asked: form})


def _form(request: HttpRequest, rfp: Rfp, name: str, sent: QueryDict) -> RecordForm:
    due = About("Bids due", help=say("Time zone: {0}.", timezone.get_current_timezone_name()))
    unasked = list(actions.Details.model_fields.keys() - actions.ACTIONS[name].fields)
    layout = Layout(without=unasked, ticks=["sealed"], labels={"due_at": due})
    proposed = {"reason": rfp.amending} if name == "publish_amendment" else {}
    return RecordForm(request, actions.Details, proposed, layout=layout, sent=sent, ids=name)


@require_safe
def pack(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    return packs.download(access.rfp_for(request.user, pk), item)


urlpatterns = [
    path("rfps/<int:pk>/stages/", page, name="stages"),
    path("rfps/<int:pk>/rules/<int:item>/pack/", pack, name="pack"),
]
