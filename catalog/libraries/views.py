from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from catalog.access import LIBRARIES
from catalog.libraries import edits
from catalog.libraries.facts import current_libraries
from core.forms.form import RecordForm
from core.routes import Routes
from core.tables import Column, Table
from tco.case.software import PLATFORMS, Library, Platform
from tco.software.ratings import STATUSES
from tco.words import joined, say

routes = Routes()


@routes.get("libraries/", "libraries")
def index(request: HttpRequest) -> HttpResponse:
    rows = sorted(current_libraries(), key=lambda library: (library.no_accelerator, library.id))
    packages = Column(say("Packages"), lambda library: joined(library.packages), shown=False)
    columns = [Column(say("Library"), "id"), packages, *map(_rating, PLATFORMS)]
    table = Table(request, say("Library ratings"), rows, columns)
    context = {"libraries": table, "edited": edits.edited_keys(), "may_edit": LIBRARIES.include(request.user)}
    return table.download() or render(request, "catalog/libraries.html", context)


def _rating(platform: Platform) -> Column:
    def status(library: Library) -> tuple[str, str]:
        if library.no_accelerator:
            return say("Uses no accelerator"), "pass"
        rating = getattr(library, platform)
        return STATUSES[rating.status if rating else "unknown"]

    def cell(library: Library) -> str:
        label, state = status(library)
        context = {"rating": getattr(library, platform), "label": label, "state": state}
        return render_to_string("catalog/rating_text.html", context)

    return Column(PLATFORMS[platform], lambda library: status(library)[0], choice=True, cell=cell)


@routes.page("libraries/new/", "library_new")
@routes.page("libraries/<str:key>/edit/", "library_edit")
def edit(request: HttpRequest, key: str | None = None) -> HttpResponse:
    actor = LIBRARIES.require(request.user)
    if key:
        form = RecordForm(request, Library, edits.library_or_404(key).dump(), version=edits.version_of(key))
    else:
        package = request.GET.get("package")
        form = RecordForm(request, Library, {"id": package, "packages": [package]} if package else None)
        form.start_with_rows("packages")
    if library := form.submit(lambda data, version: edits.save_library(actor, data, key, version)):
        messages.success(request, say("The ratings of {0} are saved.", library.id))
        return redirect("catalog:libraries")
    context = {"form": form, "key": key, "cancel_url": reverse("catalog:libraries")}
    return render(request, "catalog/library.html", context)


@routes.button("libraries/<str:key>/discard/", "library_discard", "catalog:libraries")
def discard(request: HttpRequest, key: str) -> str:
    edits.discard_edit(LIBRARIES.require(request.user), key)
    return say("Your ratings of {0} are discarded.", key)
