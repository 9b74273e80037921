"""The Stages page."""

from itertools import pairwise

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from core import files
from core.forms.versions import rule_changes
from procurement.models import Rfp
from procurement.models.stages import Pack
from procurement.records import access
from procurement.records.rules import digest_of, rules_of
from procurement.tender.stages import actions, packs
from procurement.web.pages import rfp_page
from tco.problems import BadInput


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, asked = access.rfp_for(request.user, pk), request.POST.get("action", "")
    if request.method == "POST":
        try:
            actions.perform(access.actor_of(request), rfp, asked, request.POST)
        except BadInput as error:
            rfp.refresh_from_db()
            for problem in error.problems:
                messages.error(request, f"Nothing was changed. {problem.message}")
        else:
            return redirect("procurement:stages", pk)
    return _page(request, rfp, asked)


def _page(request: HttpRequest, rfp: Rfp, refused: str) -> HttpResponse:
    """A refused action keeps its form and what was typed in it, even if it is no longer on offer."""
    versions = list(rfp.rules_versions.select_related("author", "pack"))
    rules = rules_of(rfp) if rfp.amending else None
    initial = {"seen": digest_of(rfp) if rules else ""}
    typed = request.POST.dict() | initial
    names = [name for name in actions.ACTIONS if name in {refused, *actions.offered(rfp)}]
    forms = [
        (
            name,
            actions.ACTIONS[name],
            actions.Details(name, typed if name == refused else None, reason=_reason(rfp, name), **initial),
        )
        for name in names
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
        versions=[
            (one, changes, jobs.get(one.pk)) for one, changes in zip(versions, differences, strict=False)
        ][::-1],
        pending=rule_changes(versions[-1].rules, rules) if rules else [],
        stage_changes=rfp.stage_changes.select_related("author"),
        deadlines=rfp.deadlines.select_related("author"),
    )


def _reason(rfp: Rfp, action: str) -> str:
    return rfp.amending if action == "publish_amendment" else ""


@require_safe
def pack(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    return pack_download(access.rfp_for(request.user, pk), item)


def pack_download(rfp: Rfp, number: int) -> HttpResponse:
    return files.download(get_object_or_404(Pack, version__rfp=rfp, version__number=number).file)
