"""The catalog, read-only. An unknown figure is null."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import current
from catalog.views import sheet_or_404
from core import subjects
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe
from tco.datasheets import Accelerator, Datasheet, SystemSheet


def _shown(sheet: Datasheet) -> Json:
    return sheet.model_dump(mode="json")


class Accelerators(Endpoint):
    @describe(Page(Accelerator))
    def get(self, request: Request) -> Response:
        return self.page(current.accelerators(), _shown)


class AcceleratorDetail(Endpoint):
    @describe(Accelerator)
    def get(self, request: Request, key: str) -> Response:
        return Response(_shown(sheet_or_404(current.accelerators(), key)))


class Systems(Endpoint):
    @describe(Page(SystemSheet))
    def get(self, request: Request) -> Response:
        return self.page(current.systems(), _shown)


class SystemDetail(Endpoint):
    @describe(SystemSheet)
    def get(self, request: Request, key: str) -> Response:
        return Response(_shown(sheet_or_404(current.systems(), key)))


urlpatterns = [
    path("accelerators/", Accelerators.as_view(), name="api-accelerators"),
    path("accelerators/<str:key>/", AcceleratorDetail.as_view(), name="api-accelerator"),
    path("systems/", Systems.as_view(), name="api-systems"),
    path("systems/<str:key>/", SystemDetail.as_view(), name="api-system"),
    *subjects.routes("catalog", "api"),
]
