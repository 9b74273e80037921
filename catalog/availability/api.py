from typing import Any

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.availability import edits, regions
from catalog.availability.matrix import Filters, Matrix
from catalog.availability.models import AddedRegion, StockReport
from core.models import User


def _actor(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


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


class StockReportSerializer(serializers.ModelSerializer[StockReport]):
    class Meta:
        model = StockReport
        fields = ("id", "spec")


class CloudRegionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, read_only=True, help_text="Null for a shipped region.")
    provider = serializers.CharField()
    name = serializers.CharField()
    country = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]  # Declared fields leave the class.
    note = serializers.CharField(allow_null=True, required=False)


class Entries(generics.GenericAPIView[Any]):
    serializer_class = StockEntrySerializer

    @extend_schema(
        parameters=[OpenApiParameter(name) for name in Filters.model_fields],
        responses=StockEntrySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The latest that is known of each system in each region."""
        entries = Matrix.today().narrowed(Filters.of(request.query_params.dict())).entries
        return self.get_paginated_response(
            self.get_serializer(self.paginate_queryset(entries), many=True).data
        )


class Reports(generics.ListAPIView[StockReport]):
    queryset = StockReport.objects.all()
    serializer_class = StockReportSerializer

    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: StockReportSerializer})
    def post(self, request: Request) -> Response:
        """`provider`, `system`, `status`, `observed`, `source`, and a `region` or `country`. Optionally
        `accelerator`, `units`, `lead_time_weeks`, `allocation_risk` and `min_term_months`."""
        return Response(StockReportSerializer(edits.add_report(_actor(request), request.data)).data, 201)


class Report(generics.RetrieveDestroyAPIView[StockReport]):
    queryset = StockReport.objects.all()
    serializer_class = StockReportSerializer

    @extend_schema(request=OpenApiTypes.OBJECT)
    def put(self, request: Request, pk: int) -> Response:
        """Takes a whole `spec`, as when adding."""
        row = edits.change_report(_actor(request), self.get_object(), request.data)
        return Response(StockReportSerializer(row).data)

    def perform_destroy(self, instance: StockReport) -> None:
        edits.remove(_actor(self.request), instance)


class Regions(generics.GenericAPIView[Any]):
    serializer_class = CloudRegionSerializer

    @extend_schema(responses=CloudRegionSerializer(many=True))
    def get(self, request: Request) -> Response:
        added = dict(AddedRegion.objects.values_list("key", "pk"))
        rows = [
            {"id": added.get(regions.key_of(region.provider, region.name)), **region.model_dump()}
            for region in regions.current()
        ]
        return self.get_paginated_response(self.paginate_queryset(rows))

    @extend_schema(responses={201: CloudRegionSerializer})
    def post(self, request: Request) -> Response:
        """Adds a region, or replaces the one of the same provider and name."""
        row = edits.save_region(_actor(request), request.data)
        return Response({"id": row.pk, **row.record().model_dump()}, 201)


class Region(generics.DestroyAPIView[AddedRegion]):
    queryset = AddedRegion.objects.all()
    serializer_class = CloudRegionSerializer

    def perform_destroy(self, instance: AddedRegion) -> None:
        edits.remove(_actor(self.request), instance)


urlpatterns = [
    path("availability/", Entries.as_view(), name="api-availability"),
    path("availability/reports/", Reports.as_view(), name="api-stock-reports"),
    path("availability/reports/<int:pk>/", Report.as_view(), name="api-stock-report"),
    path("regions/", Regions.as_view(), name="api-regions"),
    path("regions/<int:pk>/", Region.as_view(), name="api-region"),
]
