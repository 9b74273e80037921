from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.rates import edits
from catalog.rates.models import RateSheet
from catalog.rates.question import answer
from core.models import User


class RateSheetSerializer(serializers.ModelSerializer[RateSheet]):
    class Meta:
        model = RateSheet
        fields = ("id", "date", "base", "rates", "source")


class RatesOnDay(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("base", default="USD"), OpenApiParameter("on", OpenApiTypes.DATE)],
        responses=OpenApiTypes.OBJECT,
    )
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


class TypedRates(generics.ListAPIView[RateSheet]):
    queryset = RateSheet.objects.filter(typed=True)
    serializer_class = RateSheetSerializer

    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: RateSheetSerializer})
    def post(self, request: Request) -> Response:
        """`currency`, `rate` (its units for one of the base), `base` (USD unless given), `date`, `source`."""
        assert isinstance(request.user, User)
        return Response(RateSheetSerializer(edits.add_typed(request.user, request.data)).data, 201)


class TypedRateDetail(generics.RetrieveDestroyAPIView[RateSheet]):
    queryset = RateSheet.objects.filter(typed=True)
    serializer_class = RateSheetSerializer

    def perform_destroy(self, instance: RateSheet) -> None:
        assert isinstance(self.request.user, User)
        edits.remove_typed(self.request.user, instance)


urlpatterns = [
    path("rates/", RatesOnDay.as_view(), name="api-rates"),
    path("rates/typed/", TypedRates.as_view(), name="api-typed-rates"),
    path("rates/typed/<int:pk>/", TypedRateDetail.as_view(), name="api-typed-rate"),
]
