"""The catalog, read-only. An unknown figure is null."""

from django.urls import path

from catalog import current
from catalog.availability import api as availability
from catalog.compare import api as compare
from catalog.current import named_or_404
from catalog.export import api as export
from catalog.libraries import api as libraries
from catalog.prices import api as prices
from catalog.published import api as published
from catalog.rates import api as rates
from catalog.screening import api as screening
from catalog.taxes import api as taxes
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe
from tco.datasheets import Accelerator, SystemSheet


class Accelerators(Endpoint):
    @describe(Page(Accelerator))
    def get(self) -> Json:
        return self.page(current.accelerators(), lambda sheet: sheet.model_dump(mode="json"))


class AcceleratorDetail(Endpoint):
    @describe(Accelerator)
    def get(self, key: str) -> Json:
        return named_or_404(current.accelerators(), key).model_dump(mode="json")


class Systems(Endpoint):
    @describe(Page(SystemSheet))
    def get(self) -> Json:
        return self.page(current.systems(), lambda sheet: sheet.model_dump(mode="json"))


class SystemDetail(Endpoint):
    @describe(SystemSheet)
    def get(self, key: str) -> Json:
        return named_or_404(current.systems(), key).model_dump(mode="json")


urlpatterns = [
    path("accelerators/", Accelerators.as_view(), name="api-accelerators"),
    path("accelerators/<str:key>/", AcceleratorDetail.as_view(), name="api-accelerator"),
    path("systems/", Systems.as_view(), name="api-systems"),
    path("systems/<str:key>/", SystemDetail.as_view(), name="api-system"),
    *availability.urlpatterns,
    *compare.urlpatterns,
    *export.urlpatterns,
    *libraries.urlpatterns,
    *prices.urlpatterns,
    *published.urlpatterns,
    *rates.urlpatterns,
    *screening.urlpatterns,
    *taxes.urlpatterns,
]
