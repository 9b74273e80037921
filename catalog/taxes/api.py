from typing import Any

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.taxes import edits, tariffs
from catalog.taxes.question import day_asked, tariff_or_404
from core.api import OutOfDate
from core.forms.form import Stale
from core.models import User
from tco.case.tariffs import Tariff


class TariffChangeSerializer(serializers.Serializer[Any]):
    spec = serializers.JSONField(help_text="The whole country, as it is read.")
    version = serializers.IntegerField(required=False, help_text="Refuses the change if it has moved on.")


def _shown(tariff: Tariff) -> dict[str, Any]:
    return {"country": tariff.country, "version": edits.version_of(tariff.country), "spec": tariff.dump()}


def _save(request: Request, country: str | None) -> Tariff:
    assert isinstance(request.user, User)
    edits.require_editor(request.user)
    body = TariffChangeSerializer(data=request.data)
    body.is_valid(raise_exception=True)
    spec, version = body.validated_data["spec"], body.validated_data.get("version")
    try:
        return edits.save(request.user, country, spec, version)
    except Stale as stale:
        raise OutOfDate(f"{stale} Read it again.") from None


class Countries(APIView):
    @extend_schema(operation_id="import_taxes_list", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Every country's charges, regimes and importer documents, with their marks and sources."""
        known = tariffs.current().values()
        return Response({"results": [{"country": each.country, "spec": each.dump()} for each in known]})

    @extend_schema(request=TariffChangeSerializer, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request) -> Response:
        return Response(_shown(_save(request, None)), 201)


class Country(APIView):
    @extend_schema(parameters=[OpenApiParameter("on", OpenApiTypes.DATE)], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, country: str) -> Response:
        """`goods` and `cloud` are the charges in force on the day `on`, with no special regime."""
        tariff, day = tariff_or_404(country), day_asked(request.query_params.dict())
        due = {
            name: [charge.model_dump(mode="json") for charge in tariff.due(day, cloud=name == "cloud")]
            for name in ("goods", "cloud")
        }
        return Response(_shown(tariff) | {"on": day} | due)

    @extend_schema(request=TariffChangeSerializer, responses=OpenApiTypes.OBJECT)
    def put(self, request: Request, country: str) -> Response:
        return Response(_shown(_save(request, tariff_or_404(country).country)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, country: str) -> Response:
        """Goes back to the shipped rates, or removes a country that was added."""
        assert isinstance(request.user, User)
        edits.reset(request.user, tariff_or_404(country).country)
        return Response(status=204)


urlpatterns = [
    path("import-taxes/", Countries.as_view(), name="api-import-taxes"),
    path("import-taxes/<slug:country>/", Country.as_view(), name="api-country-taxes"),
]
