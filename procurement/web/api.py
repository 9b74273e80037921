"""What the endpoints of an RFP share."""

from django.shortcuts import get_object_or_404
from django.urls import URLPattern

from core.api import endpoint
from procurement.models import Offer, Rfp
from procurement.records import access

RFP = "rfps/<int:pk>/"
OFFER = f"{RFP}offers/<str:key>/"
urlpatterns: list[URLPattern] = []
"""Of every module that `procurement.front.api` imports."""


class Endpoint(endpoint.Endpoint):
    routes = urlpatterns

    def rfp(self, *roles: str) -> Rfp:
        return access.rfp_for(self.actor, self.kwargs["pk"], *roles)

    def offer(self, *roles: str) -> Offer:
        return get_object_or_404(self.rfp(*roles).offers, key=self.kwargs["key"])

    def url(self, route: str, *args: object) -> str:
        return self.link(f"procurement_api:{route}", *args)

    def lock(self) -> None:
        self.rfp().refresh_from_db(from_queryset=Rfp.objects.select_for_update())
