from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers

from catalog.prices import lists
from catalog.prices.models import ListPrice, PriceList
from catalog.prices.search import FILTERS, search
from core.models import User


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


@extend_schema(parameters=[OpenApiParameter(name) for name in (*FILTERS, "list")])
class ListPrices(generics.ListAPIView[ListPrice]):
    """The latest price of each instance, region and plan; or, given `list`, all of that list's."""

    serializer_class = ListPriceSerializer

    def get_queryset(self) -> QuerySet[ListPrice]:
        return search(self.request.query_params.dict())


class PriceLists(generics.ListAPIView[PriceList]):
    queryset = PriceList.objects.all()
    serializer_class = PriceListSerializer


class PriceListDetail(generics.RetrieveDestroyAPIView[PriceList]):
    queryset = PriceList.objects.all()
    serializer_class = PriceListSerializer

    def perform_destroy(self, instance: PriceList) -> None:
        assert isinstance(self.request.user, User)
        lists.remove_list(self.request.user, instance)


urlpatterns = [
    path("prices/", ListPrices.as_view(), name="api-prices"),
    path("prices/lists/", PriceLists.as_view(), name="api-price-lists"),
    path("prices/lists/<int:pk>/", PriceListDetail.as_view(), name="api-price-list"),
]
