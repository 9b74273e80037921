from dataclasses import asdict
from datetime import date

from django.shortcuts import get_object_or_404

from catalog.availability import edits, regions
from catalog.availability.matrix import Filters, Matrix
from catalog.availability.models import AddedRegion, StockReport
from core.api import filters
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Meta, Page, describe, shape, shown, told
from core.forms.kinds import asked_in
from tco.case.supply import CloudRegion, Observation

ReportShown = shape("StockReport", id=int, spec=Observation, meta=Meta)
RegionShown = shape("CloudRegionShown", CloudRegion, id=int | None)


StockEntry = shape(
    "StockEntry",
    provider=str,
    region=told(str, "Empty for hardware to buy."),
    country=str,
    system=str,
    accelerator=str,
    status=told(str, "A report's status, or `listed` for a list price alone."),
    observed=date,
    stale=bool,
    units=int | None,
    lead_time_weeks=float | None,
    report=int | None,
)


class Entries(Endpoint, at="availability/", name="api-availability"):
    query = tuple(Filters.model_fields)

    @describe(Page(StockEntry))
    def get(self) -> Json:
        """The latest that is known of each system in each region."""
        entries = Matrix.today().narrowed(asked_in(Filters, self.request.query_params)).entries
        return self.page(entries, lambda entry: shown(StockEntry, entry, **asdict(entry.place)))


class _ReportEndpoint(Endpoint):
    def show(self, row: StockReport) -> Json:
        meta = {"url": self.link("api-stock-report", row.pk), "version": row.version}
        return {"id": row.pk, "spec": row.spec, "meta": meta}


class Reports(_ReportEndpoint, at="availability/reports/", name="api-stock-reports"):
    filters = {name: filters.exact(f"spec__{name}") for name in ("provider", "system", "country", "status")}

    @describe(Page(ReportShown))
    def get(self) -> Json:
        return self.page(StockReport.objects.all(), self.show)

    @describe(ReportShown, 201, takes=Observation)
    def post(self) -> Json:
        return self.show(edits.add_report(self.actor, self.request.data))


class Report(_ReportEndpoint, at="availability/reports/<int:pk>/", name="api-stock-report"):
    @describe(ReportShown)
    def get(self, pk: int) -> Json:
        return self.show(get_object_or_404(StockReport, pk=pk))

    @describe(ReportShown, takes=Observation)
    def put(self, pk: int) -> Json:
        """Takes a whole `spec`, as when adding."""
        row = get_object_or_404(StockReport, pk=pk)
        return self.show(edits.change_report(self.actor, row, self.request.data, self.expected()))

    @describe()
    def delete(self, pk: int) -> None:
        edits.remove(self.actor, get_object_or_404(StockReport, pk=pk))


class Regions(Endpoint, at="regions/", name="api-regions"):
    @describe(Page(RegionShown))
    def get(self) -> object:
        """A shipped region has no `id`."""
        added = dict(AddedRegion.objects.values_list("key", "pk"))
        return [
            {"id": added.get(regions.key_of(region.provider, region.name)), **region.model_dump()}
            for region in regions.current()
        ]

    @describe(RegionShown, 201, takes=CloudRegion)
    def post(self) -> Json:
        """Adds a region, or replaces the one of the same provider and name."""
        row = edits.save_region(self.actor, self.request.data)
        return {"id": row.pk, **row.record().model_dump()}


class Region(Endpoint, at="regions/<int:pk>/", name="api-region"):
    @describe()
    def delete(self, pk: int) -> None:
        edits.remove(self.actor, get_object_or_404(AddedRegion, pk=pk))
