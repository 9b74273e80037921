"""The catalog, read-only. An unknown figure is null."""

from collections.abc import Callable, Sequence
from typing import Any

from django.urls import path
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from catalog import current
from catalog.views import sheet_or_404
from core import subjects
from tco.datasheets import Datasheet


class Datasheets(GenericAPIView[Any]):
    sheets: Callable[[], Sequence[Datasheet]] = tuple

    def get(self, request: Request, key: str | None = None) -> Response:
        if key is not None:
            return Response(sheet_or_404(self.sheets(), key).model_dump(mode="json"))
        page = self.paginate_queryset([sheet.model_dump(mode="json") for sheet in self.sheets()])
        return self.get_paginated_response(page)


_accelerators = Datasheets.as_view(sheets=current.accelerators)
_systems = Datasheets.as_view(sheets=current.systems)

urlpatterns = [
    path("accelerators/", _accelerators, name="api-accelerators"),
    path("accelerators/<str:key>/", _accelerators, name="api-accelerator"),
    path("systems/", _systems, name="api-systems"),
    path("systems/<str:key>/", _systems, name="api-system"),
    *subjects.routes("catalog", "api"),
]
