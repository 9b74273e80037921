from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.access import SCREENING
from catalog.screening import download, lists
from catalog.screening.models import PartyList
from core.forms.form import RecordForm
from core.models import Job, User
from core.routes import Routes
from core.tables import Column, Table
from tco.problems import BadInput
from tco.words import say

routes = Routes()
_LOADS = (
    Column(say("List"), "family", choice=True, words=PartyList.FAMILIES),
    Column(say("Date"), "dated"),
    Column(say("Entries"), "entries", numeric=True),
    Column(say("Added by"), lambda edition: edition.added_by or say("Scheduled download")),
    Column(say("Withdrawn"), lambda edition: say("Withdrawn") if edition.withdrawn else ""),
    Column("SHA-256", "sha256", shown=False),
)


@routes.page("screening/", "screening")
def index(request: HttpRequest) -> HttpResponse:
    actor = cast(User, request.user)
    if request.method == "POST":
        SCREENING.require(actor)
        try:
            _start(request, actor)
            return redirect("catalog:screening")
        except BadInput as error:
            messages.error(request, str(error))
    history = Table(request, say("Latest loads"), PartyList.objects.select_related("added_by"), _LOADS)
    context = {"in_force": lists.in_force(), "history": history, "downloads": bool(settings.SCREENING_URL)}
    if SCREENING.include(actor):
        loading, search = (
            Job.objects.filter(subject=s).last() for s in (lists.LOADING, lists.searches_of(actor))
        )
        jobs = (loading, search, download.running())
        running = [job for job in jobs if job and not job.finished]
        refused = loading.payload if loading and loading.state == "failed" else {}
        context["typed"] = request.POST if request.method == "POST" else refused
        context |= {"may_edit": True, "loading": loading, "search": search, "running": running}
    return history.download() or render(request, "catalog/screening.html", context)


@routes.page("screening/loads/<int:pk>/", "screening_load")
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    actor, edition = SCREENING.require(request.user), get_object_or_404(PartyList, pk=pk)
    form = RecordForm(request, lists.Correcting, {"date": str(edition.dated), "withdrawn": edition.withdrawn})
    done = say("The load is corrected. Every party is screened against the lists in force.")
    if form.submit(lambda data, _: lists.correct(actor, edition, data), done):
        return redirect("catalog:screening")
    context = {"form": form, "edition": edition, "corrections": edition.corrections.select_related("author")}
    return render(request, "catalog/screening_load.html", context)


def _start(request: HttpRequest, actor: User) -> None:
    if "names" in request.POST:
        lists.search(actor, [line for line in request.POST["names"].splitlines() if line.strip()])
        return
    sent = {"date": request.POST.get("date") or None, "shorter": "shorter" in request.POST}
    try:
        upload = lists.Upload.load({**sent, "files": request.FILES.getlist("files") or None})
    except BadInput:
        raise BadInput("", say("Choose the list's file, and write its date like 2026-07-31.")) from None
    lists.upload_form(actor, upload)
