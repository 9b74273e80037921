"""The catalog, read-only. An unknown figure is null. Importing a subject declares its endpoints."""

import catalog.availability.api
import catalog.compare.api
import catalog.export.api
import catalog.libraries.api
import catalog.prices.api
import catalog.published.api
import catalog.rates.api
import catalog.screening.api
import catalog.taxes.api  # noqa: F401
from catalog import current
from catalog.current import named_or_404
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe
from tco.datasheets import Accelerator, SystemSheet


class Accelerators(Endpoint, at="accelerators/", name="api-accelerators"):
    @describe(Page(Accelerator))
    def get(self) -> Json:
        return self.page(current.accelerators(), lambda sheet: sheet.model_dump(mode="json"))


class AcceleratorDetail(Endpoint, at="accelerators/<str:key>/", name="api-accelerator"):
    @describe(Accelerator)
    def get(self, key: str) -> Json:
        return named_or_404(current.accelerators(), key).model_dump(mode="json")


class Systems(Endpoint, at="systems/", name="api-systems"):
    @describe(Page(SystemSheet))
    def get(self) -> Json:
        return self.page(current.systems(), lambda sheet: sheet.model_dump(mode="json"))


class SystemDetail(Endpoint, at="systems/<str:key>/", name="api-system"):
    @describe(SystemSheet)
    def get(self, key: str) -> Json:
        return named_or_404(current.systems(), key).model_dump(mode="json")
