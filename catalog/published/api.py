from typing import Any

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.published.sweeps import PublishedSweep, published
from core.api import Pagination


def shown(sweep: PublishedSweep) -> dict[str, Any]:
    runs = [run.dump() for run in sweep.runs()]
    return sweep.model_dump(mode="json", exclude={"loads"}) | {"runs": runs}


class PublishedList(APIView):
    @extend_schema(operation_id="published_benchmarks_list", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Public load sweeps, each with its publisher and licence."""
        paginator, rows = Pagination(), [shown(sweep) for sweep in published()]
        return paginator.get_paginated_response(paginator.paginate_queryset(rows, request, self))


urlpatterns = [path("benchmarks/", PublishedList.as_view(), name="api-published")]
