from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from procurement.access import EVALUATORS
from procurement.api.base import Endpoint, Json
from procurement.rates.service import take_rates


class CurrenciesSerializer(serializers.Serializer[Json]):
    currencies = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=200)


class TakeRates(Endpoint):
    @extend_schema(request=CurrenciesSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, pk: int) -> Response:
        """Copy the catalog's rates for these currencies into the RFP. Answers with all its rates."""
        rfp, asked = self.rfp(*EVALUATORS), CurrenciesSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        return Response({"fx": take_rates(self.actor, rfp, asked.validated_data["currencies"]).spec["fx"]})


urlpatterns = [path("rfps/<int:pk>/rates/", TakeRates.as_view(), name="rates")]
