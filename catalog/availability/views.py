from decimal import Decimal
from typing import cast

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from catalog import current
from catalog.access import AVAILABILITY
from catalog.availability import edits, regions, world
from catalog.availability.matrix import LEVELS, Filters, Matrix
from catalog.availability.models import AddedRegion, StockReport
from core.forms.form import RecordForm
from core.forms.kinds import asked_in
from core.forms.schema import Layout
from core.models import User
from core.routes import Routes
from core.tables import Column, Table
from tco.case.supply import STALE_AFTER_DAYS, STATUSES, CloudRegion, Observation
from tco.problems import BadInput
from tco.words import say, titled

routes = Routes()
SYSTEMS_PER_PAGE = 7
_REPORTS = (
    Column(say("System"), "spec__system"),
    Column(say("Provider"), "spec__provider", choice=True, shown=False),
    Column(say("Country"), "spec__country", choice=True),
    Column(say("Region"), "spec__region", shown=False),
    Column(say("Status"), "spec__status", choice=True, words=STATUSES),
    Column(say("Observed"), "spec__observed"),
    Column(say("Units"), lambda row: _number(row, "units"), numeric=True),
    Column(say("Lead time, weeks"), lambda row: _number(row, "lead_time_weeks"), numeric=True),
    Column(say("Allocation risk"), lambda row: titled(row.spec.get("allocation_risk", ""))),
    Column(say("Minimum term, months"), lambda row: _number(row, "min_term_months"), numeric=True),
    Column(say("Source"), "spec__source"),
)
_REGIONS = (
    Column(say("Region"), "region__name"),
    Column(say("Provider"), "region__provider", choice=True, shown=False),
    Column(say("Country"), "region__country", choice=True),
    Column(say("Source"), "region__source"),
)


@routes.get("availability/", "availability")
def index(request: HttpRequest) -> HttpResponse:
    try:
        wanted = asked_in(Filters, request.GET)
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("catalog:availability")
    whole = Matrix.today()
    matrix = whole.narrowed(wanted)
    page = Paginator(matrix.columns(), SYSTEMS_PER_PAGE).get_page(request.GET.get("page"))
    choices = (
        ("accelerator", say("Accelerator"), {(entry.accelerator,) * 2 for entry in whole.entries}),
        ("country", say("Country"), {(p.country, p.country_name) for p in whole.places if p.country}),
        ("provider", say("Vendor or provider"), {(place.provider,) * 2 for place in whole.places}),
    )
    context = {
        "filters": [
            (name, label, sorted(values, key=lambda value: value[1]), getattr(wanted, name))
            for name, label, values in choices
        ],
        "page": page,
        "rows": matrix.rows(list(page)),
        "world": world,
        "markers": world.markers(matrix.levels()),
        "levels": LEVELS,
        "stale_after_days": STALE_AFTER_DAYS,
        "may_edit": AVAILABILITY.include(request.user),
    }
    return render(request, "catalog/availability/index.html", context)


@routes.get("availability/reports/", "stock_reports")
def reports(request: HttpRequest) -> HttpResponse:
    newest = StockReport.objects.select_related("added_by").order_by("-id")
    table = Table(request, say("Reports"), list(newest), _REPORTS)
    context = {"reports": table, "may_edit": AVAILABILITY.include(request.user)}
    return table.download() or render(request, "catalog/availability/reports.html", context)


def _number(row: StockReport, name: str) -> Decimal | None:
    return None if row.spec.get(name) is None else Decimal(str(row.spec[name]))


@routes.page("availability/reports/new/", "stock_report_add")
@routes.page("availability/reports/<int:pk>/", "stock_report_edit")
def report_form(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    actor = AVAILABILITY.require(request.user)
    row = None if pk is None else get_object_or_404(StockReport, pk=pk)
    data = row.spec if row else {"observed": timezone.localdate().isoformat()}
    form = RecordForm(request, Observation, data, version=row.version if row else 0, layout=_layout())

    def save(data: object, version: int) -> StockReport:
        return edits.change_report(actor, row, data, version) if row else edits.add_report(actor, data)

    if form.submit(save, say("The report is in the catalog.")):
        return redirect("catalog:availability")
    return render(request, "catalog/availability/form.html", {"form": form, "row": row})


@routes.page("availability/regions/", "regions")
def region_list(request: HttpRequest) -> HttpResponse:
    actor = cast(User, request.user)
    form = RecordForm(request, CloudRegion)
    if form.submit(lambda data, _: edits.save_region(actor, data), say("The region is in the catalog.")):
        return redirect("catalog:regions")
    added = dict(AddedRegion.objects.values_list("key", "pk"))
    known = sorted(regions.current(), key=lambda region: (region.country, region.provider, region.name))
    rows = [{"region": each, "added": added.get(regions.key_of(each.provider, each.name))} for each in known]
    table = Table(request, say("Cloud regions"), rows, _REGIONS)
    context = {"regions": table, "form": form if AVAILABILITY.include(actor) else None}
    return table.download() or render(request, "catalog/availability/regions.html", context)


@routes.button("availability/reports/<int:pk>/remove/", "stock_report_remove", "catalog:stock_reports")
def remove_report(request: HttpRequest, pk: int) -> str:
    edits.remove(AVAILABILITY.require(request.user), get_object_or_404(StockReport, pk=pk))
    return say("The report is removed.")


@routes.button("availability/regions/<int:pk>/remove/", "region_remove", "catalog:regions")
def remove_region(request: HttpRequest, pk: int) -> str:
    edits.remove(AVAILABILITY.require(request.user), get_object_or_404(AddedRegion, pk=pk))
    return say("Your entry for the region is removed.")


def _layout() -> Layout:
    known = regions.current()
    return Layout(
        choices={"status": list(STATUSES.items())},
        suggestions={
            "provider": sorted({(region.provider, region.provider) for region in known}),
            "region": [(region.name, say("{0}, {1}", region.provider, region.country)) for region in known],
            "system": [(sheet.id, sheet.name) for sheet in current.systems()],
            "accelerator": [(chip.id, chip.name) for chip in current.accelerators()],
        },
    )
