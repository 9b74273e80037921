from dataclasses import asdict

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.shapes import Page, describe
from procurement.front.search.finding import find
from procurement.web.api import Endpoint


class FoundSerializer(serializers.Serializer[object]):
    name = serializers.CharField()
    kind = serializers.CharField()
    detail = serializers.CharField(allow_blank=True)
    url = serializers.CharField(help_text="The path of its page.")
    rfp = serializers.CharField(allow_blank=True, help_text="Its RFP's title. Empty for the catalog.")


class Search(Endpoint):
    query = ("find",)

    @describe(Page(FoundSerializer))
    def get(self, request: Request) -> Response:
        """What holds every word, in your RFPs and the catalog."""
        return self.page(list(find(self.actor, request.query_params.get("find", ""))), asdict)


urlpatterns = [path("search/", Search.as_view(), name="search")]
