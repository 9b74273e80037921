from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.availability import edits, regions
from catalog.availability.matrix import Filters, Matrix
from catalog.availability.models import AddedRegion, StockReport
from core.api import filters
from core.api.endpoint import Endpoint, Json, one
from core.api.shapes import Meta, Page, describe, shape
from tco.case.supply import CloudRegion, Observation

ReportShown = shape("StockReport", id=int, spec=Observation, meta=Meta)
RegionShown = shape("CloudRegionShown", CloudRegion, id=int | None)


class StockEntrySerializer(serializers.Serializer[Any]):
    provider = serializers.CharField(source="place.provider")
    region = serializers.CharField(source="place.region", help_text="Empty for hardware to buy.")
    country = serializers.CharField(source="place.country")
    system = serializers.CharField()
    accelerator = serializers.CharField()
    status = serializers.CharField(help_text="A report's status, or `listed` for a list price alone.")
    observed = serializers.DateField()
    stale = serializers.BooleanField()
    units = serializers.IntegerField(allow_null=True)
    lead_time_weeks = serializers.FloatField(allow_null=True)
    report = serializers.IntegerField(allow_null=True)


class Entries(Endpoint):
    query = tuple(Filters.model_fields)

    @describe(Page(StockEntrySerializer))
    def get(self, request: Request) -> Response:
        """The latest that is known of each system in each region."""
        entries = Matrix.today().narrowed(Filters.of(request.query_params.dict())).entries
        return self.page(entries, lambda entry: StockEntrySerializer(entry).data)


class _ReportEndpoint(Endpoint):
    def show(self, row: StockReport) -> Json:
        meta = {"url": self.link("api-stock-report", row.pk), "version": row.version}
        return {"id": row.pk, "spec": row.spec, "meta": meta}


class Reports(_ReportEndpoint):
    filters = {name: filters.exact(f"spec__{name}") for name in ("provider", "system", "country", "status")}

    @describe(Page(ReportShown))
    def get(self, request: Request) -> Response:
        return self.page(StockReport.objects.all(), self.show)

    @describe(ReportShown, 201, takes=Observation)
    def post(self, request: Request) -> Response:
        return one(self.show(edits.add_report(self.actor, request.data)), 201)


class Report(_ReportEndpoint):
    @describe(ReportShown)
    def get(self, request: Request, pk: int) -> Response:
        return one(self.show(get_object_or_404(StockReport, pk=pk)))

    @describe(ReportShown, takes=Observation)
    def put(self, request: Request, pk: int) -> Response:
        """Takes a whole `spec`, as when adding."""
        row = get_object_or_404(StockReport, pk=pk)
        return one(self.show(edits.change_report(self.actor, row, request.data, self.expected())))

    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        edits.remove(self.actor, get_object_or_404(StockReport, pk=pk))
        return Response(status=204)


class Regions(Endpoint):
    @describe(Page(RegionShown))
    def get(self, request: Request) -> Response:
        """A shipped region has no `id`."""
        added = dict(AddedRegion.objects.values_list("key", "pk"))
        rows = [
            {"id": added.get(regions.key_of(region.provider, region.name)), **region.model_dump()}
            for region in regions.current()
        ]
        return self.page(rows, dict)

    @describe(RegionShown, 201, takes=CloudRegion)
    def post(self, request: Request) -> Response:
        """Adds a region, or replaces the one of the same provider and name."""
        row = edits.save_region(self.actor, request.data)
        return Response({"id": row.pk, **row.record().model_dump()}, 201)


class Region(Endpoint):
    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        edits.remove(self.actor, get_object_or_404(AddedRegion, pk=pk))
        return Response(status=204)


urlpatterns = [
    path("availability/", Entries.as_view(), name="api-availability"),
    path("availability/reports/", Reports.as_view(), name="api-stock-reports"),
    path("availability/reports/<int:pk>/", Report.as_view(), name="api-stock-report"),
    path("regions/", Regions.as_view(), name="api-regions"),
    path("regions/<int:pk>/", Region.as_view(), name="api-region"),
]
