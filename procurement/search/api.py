from dataclasses import asdict

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api import Pagination
from procurement.api.base import Endpoint
from procurement.search.finding import find


class FoundSerializer(serializers.Serializer[object]):
    name = serializers.CharField()
    kind = serializers.CharField()
    detail = serializers.CharField(allow_blank=True)
    url = serializers.CharField(help_text="The path of its page.")
    rfp = serializers.CharField(allow_blank=True, help_text="Its RFP's title. Empty for the catalog.")


class Search(Endpoint):
    pagination_class = Pagination

    @extend_schema(parameters=[OpenApiParameter("find", str)], responses=FoundSerializer(many=True))
    def get(self, request: Request) -> Response:
        """What holds every word, in your RFPs and the catalog."""
        paginator, found = Pagination(), find(self.actor, request.query_params.get("find", ""))
        page = paginator.paginate_queryset([asdict(each) for each in found], request, self)
        return paginator.get_paginated_response(page)


urlpatterns = [path("search/", Search.as_view(), name="search")]
