from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.prices.models import ListPrice
from procurement.access import EDITORS
from procurement.api.base import Endpoint, one
from procurement.prices.offers import add_offer_at


class OfferFromPrice(Endpoint):
    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Make an offer of a catalog price. Any field of an offer in the body replaces the proposed one."""
        rfp, price = self.rfp(*EDITORS), get_object_or_404(ListPrice, pk=item)
        offer = add_offer_at(self.actor, rfp, price, self.body() if request.data else {})
        return one(
            {**offer.spec, "meta": {"url": self.url("offer", pk, offer.key), "version": offer.version}}, 201
        )


urlpatterns = [
    path("rfps/<int:pk>/prices/<int:item>/offer/", OfferFromPrice.as_view(), name="offer_from_price")
]
