from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.prices import lists
from catalog.prices.models import ListPrice, PriceList
from catalog.prices.search import FILTERS, search
from core.api import filters
from core.api.endpoint import Endpoint
from core.api.shapes import Page, describe


class PriceListSerializer(serializers.ModelSerializer[PriceList]):
    class Meta:
        model = PriceList
        fields = ("id", "provider", "as_of", "source", "sha256")


class ListPriceSerializer(serializers.ModelSerializer[ListPrice]):
    price_list = PriceListSerializer()
    per_hour = serializers.CharField(source="amount", allow_null=True, help_text="Null when unknown.")

    class Meta:
        model = ListPrice
        fields = (
            *("id", "price_list", "instance", "accelerator", "accelerators", "region", "country", "plan"),
            *("term_months", "currency", "per_hour", "per_accelerator_hour", "note"),
        )


class ListPrices(Endpoint):
    query = (*FILTERS, "list")

    @describe(Page(ListPriceSerializer))
    def get(self, request: Request) -> Response:
        """The latest price of each instance, region and plan; or, given `list`, all of that list's."""
        return self.page(search(request.query_params.dict()), lambda row: ListPriceSerializer(row).data)


class PriceLists(Endpoint):
    filters = {"provider": filters.exact("provider")}

    @describe(Page(PriceListSerializer))
    def get(self, request: Request) -> Response:
        return self.page(PriceList.objects.all(), lambda row: PriceListSerializer(row).data)


class PriceListDetail(Endpoint):
    @describe(PriceListSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(PriceListSerializer(get_object_or_404(PriceList, pk=pk)).data)

    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        lists.remove_list(self.actor, get_object_or_404(PriceList, pk=pk))
        return Response(status=204)


urlpatterns = [
    path("prices/", ListPrices.as_view(), name="api-prices"),
    path("prices/lists/", PriceLists.as_view(), name="api-price-lists"),
    path("prices/lists/<int:pk>/", PriceListDetail.as_view(), name="api-price-list"),
]
