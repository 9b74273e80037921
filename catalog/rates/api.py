from datetime import date

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.response import Response

from catalog.rates import edits
from catalog.rates.lookup import answer
from catalog.rates.models import RateSheet
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe, results, shape, shown

_Rate = shape("RateOnDay", currency=str, rate=float, date=date | None, source=str, stale=bool)
_DAY = [OpenApiParameter("base", default="USD"), OpenApiParameter("on", OpenApiTypes.DATE)]


Typed = shape("RateSheet", id=int, date=date, base=str, rates=dict[str, str], source=str)


class RatesOnDay(Endpoint, at="rates/", name="api-rates"):
    @describe(results("RatesOnDay", _Rate, base=str, on=date), parameters=_DAY)
    def get(self) -> Json:
        """Units of each currency for one of `base`, by the latest rates up to the day `on`."""
        base, day, quotes = answer(self.request.query_params.dict())
        rows = [shown(_Rate, q, currency=q.into, rate=float(q.rate), stale=q.stale_on(day)) for q in quotes]
        return {"base": base, "on": day, "results": rows}


class TypedRates(Endpoint, at="rates/typed/", name="api-typed-rates"):
    @describe(Page(Typed))
    def get(self) -> object:
        return RateSheet.objects.filter(typed=True)

    @describe(Typed, 201, takes=edits.TypedRate)
    def post(self) -> Response:
        row = edits.add_typed(self.actor, self.request.data)
        return Response(shown(Typed, row), 201, headers={"Location": self.link("api-typed-rate", row.pk)})


class TypedRateDetail(Endpoint, at="rates/typed/<int:pk>/", name="api-typed-rate"):
    @describe(Typed)
    def get(self, pk: int) -> object:
        return get_object_or_404(RateSheet, typed=True, pk=pk)

    @describe()
    def delete(self, pk: int) -> None:
        edits.remove_typed(self.actor, get_object_or_404(RateSheet, typed=True, pk=pk))
