from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.endpoint import Json
from core.api.shapes import describe, shape
from procurement.intake.rates.service import take_rates
from procurement.records.access import EVALUATORS
from procurement.web.api import Endpoint
from tco import case

Rates = shape("RfpRates", fx=case.Rfp.model_fields["fx"].annotation)


class CurrenciesSerializer(serializers.Serializer[Json]):
    currencies = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=200)


class TakeRates(Endpoint):
    @describe(Rates, takes=CurrenciesSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Copy the catalog's rates for these currencies into the RFP. Answers with all its rates."""
        rfp, asked = self.rfp(*EVALUATORS), self.valid(CurrenciesSerializer)
        return Response({"fx": take_rates(self.actor, rfp, asked["currencies"]).spec["fx"]})


urlpatterns = [path("rfps/<int:pk>/rates/", TakeRates.as_view(), name="rates")]
