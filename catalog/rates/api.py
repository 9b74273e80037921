from datetime import date

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.rates import edits
from catalog.rates.models import RateSheet
from catalog.rates.question import answer
from core.api.endpoint import Endpoint
from core.api.shapes import Page, describe, results, shape

_Rate = shape("RateOnDay", currency=str, rate=float, date=date | None, source=str, stale=bool)
_DAY = [OpenApiParameter("base", default="USD"), OpenApiParameter("on", OpenApiTypes.DATE)]


class RateSheetSerializer(serializers.ModelSerializer[RateSheet]):
    class Meta:
        model = RateSheet
        fields = ("id", "date", "base", "rates", "source")


class RatesOnDay(Endpoint):
    @describe(results("RatesOnDay", _Rate, base=str, on=date), parameters=_DAY)
    def get(self, request: Request) -> Response:
        """Units of each currency for one of `base`, by the latest rates up to the day `on`."""
        base, day, quotes = answer(request.query_params.dict())
        results = [
            {
                "currency": q.into,
                "rate": float(q.rate),
                "date": q.date,
                "source": q.source,
                "stale": q.stale_on(day),
            }
            for q in quotes
        ]
        return Response({"base": base, "on": day, "results": results})


class TypedRates(Endpoint):
    @describe(Page(RateSheetSerializer))
    def get(self, request: Request) -> Response:
        return self.page(RateSheet.objects.filter(typed=True), lambda row: RateSheetSerializer(row).data)

    @describe(RateSheetSerializer, 201, takes=edits.TypedRate)
    def post(self, request: Request) -> Response:
        row = edits.add_typed(self.actor, request.data)
        return Response(
            RateSheetSerializer(row).data, 201, headers={"Location": self.link("api-typed-rate", row.pk)}
        )


class TypedRateDetail(Endpoint):
    @describe(RateSheetSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(RateSheetSerializer(get_object_or_404(RateSheet, typed=True, pk=pk)).data)

    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        edits.remove_typed(self.actor, get_object_or_404(RateSheet, typed=True, pk=pk))
        return Response(status=204)


urlpatterns = [
    path("rates/", RatesOnDay.as_view(), name="api-rates"),
    path("rates/typed/", TypedRates.as_view(), name="api-typed-rates"),
    path("rates/typed/<int:pk>/", TypedRateDetail.as_view(), name="api-typed-rate"),
]
