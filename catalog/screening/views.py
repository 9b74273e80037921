from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from catalog.screening import lists
from catalog.screening.api import PartyListUploadSerializer
from catalog.screening.models import PartyList
from core.models import Job, User
from tco.problems import BadInput


def index(request: HttpRequest) -> HttpResponse:
    actor = request.user
    assert isinstance(actor, User)
    if request.method == "POST":
        lists.require_legal(actor)
        try:
            _start(request, actor)
            return redirect("catalog:screening")
        except BadInput as error:
            messages.error(request, str(error))
    context: dict[str, object] = {
        "in_force": lists.in_force(),
        "history": PartyList.objects.select_related("added_by")[:20],
        "downloads": bool(settings.SCREENING_URL),
    }
    if lists.may_edit(actor):
        loading, search = (
            Job.objects.filter(subject=s).last() for s in (lists.LOADING, lists.searches_of(actor))
        )
        running = next((job for job in (loading, search) if job and not job.finished), None)
        context |= {"may_edit": True, "loading": loading, "search": search, "running": running}
    return render(request, "catalog/screening.html", context)


def _start(request: HttpRequest, actor: User) -> None:
    if "names" in request.POST:
        lists.search(actor, [line for line in request.POST["names"].splitlines() if line.strip()])
        return
    sent = {"date": request.POST.get("date") or None, "shorter": "shorter" in request.POST}
    form = PartyListUploadSerializer(data={**sent, "files": request.FILES.getlist("files")})
    if not form.is_valid():
        raise BadInput("", "Choose the list's file, and write its date like 2026-07-31.")
    form.start(actor)
