from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json
from procurement.stages.record import receipt_of
from procurement.stages.views import pack_download
from procurement.vendors import bids, links, sending
from procurement.vendors.comparison import compared
from procurement.vendors.models import Bid, Bidder
from procurement.vendors.portal import seen_by
from procurement.vendors.views import link_for, version_in
from procurement.views.common import uploads

_FILE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}


class LinkSerializer(serializers.Serializer[Any]):
    expires_at = serializers.DateTimeField(required=False)


class InvitationSerializer(LinkSerializer):
    name = serializers.CharField()


class RulesVersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="The version of the rules that the vendor accepts.")


class ReconfirmationSerializer(RulesVersionSerializer):
    reason = serializers.CharField(help_text="How the vendor confirmed.")


class BidFilesSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField())
    version = serializers.IntegerField(
        required=False, help_text="Of the rules answered. By default, the newest."
    )


class _Endpoint(Endpoint):
    def valid(self, shape: type[serializers.Serializer[Any]]) -> Json:
        asked = shape(data=self.body())
        asked.is_valid(raise_exception=True)
        return dict(asked.validated_data)

    def with_link(self, bidder: Bidder, token: str) -> Response:
        shown = _bidder(bidder) | {"token": token, "link": link_for(self.request, token)}
        return Response(shown, 201, headers={"Cache-Control": "no-store"})


class VendorList(_Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().bidders.all(), _bidder)

    @extend_schema(request=InvitationSerializer, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int) -> Response:
        """Invite a vendor. Its link is given this once."""
        return self.with_link(
            *links.invite(self.actor, self.rfp(*EDITORS), **self.valid(InvitationSerializer))
        )


class VendorLink(_Endpoint):
    @extend_schema(request=LinkSerializer, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Replace the vendor's link."""
        bidder = get_object_or_404(self.rfp(*EDITORS).bidders, pk=item)
        return self.with_link(bidder, links.renew(self.actor, bidder, **self.valid(LinkSerializer)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, item: int) -> Response:
        links.revoke(self.actor, get_object_or_404(self.rfp(*EDITORS).bidders, pk=item))
        return Response(status=204)


class BidList(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The files received. A sealed one has no name and no hash."""
        return Response({"results": bids.listing(self.rfp())})


class BidFile(Endpoint):
    @extend_schema(request=None, responses=_FILE)
    def post(self, request: Request, pk: int, item: int) -> HttpResponse:
        """Download a bid. The opening is recorded."""
        bid = get_object_or_404(Bid, bidder__rfp=self.rfp(), pk=item)
        return files.download(bids.open_bid(self.actor, bid))


class BidReading(Endpoint):
    @extend_schema(request=None, responses={202: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Start an import of a bid."""
        batch = bids.read_bid(self.actor, get_object_or_404(Bid, bidder__rfp=self.rfp(*EDITORS), pk=item))
        return Response({"import": batch.pk, "url": self.url("import", pk, batch.pk)}, 202)


class RoundList(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """What each round changed. `costs` is null while there is no current evaluation."""
        return Response({"results": compared(self.rfp())})


class OfferReconfirmation(_Endpoint):
    @extend_schema(request=ReconfirmationSerializer, responses={204: None})
    def post(self, request: Request, pk: int, key: str) -> Response:
        offer = get_object_or_404(self.rfp(*EDITORS).offers, key=key)
        bids.record_reconfirmation(self.actor, offer, **self.valid(ReconfirmationSerializer))
        return Response(status=204)


class _VendorEndpoint(_Endpoint):
    """For a vendor, which sends its link's last part as `Authorization: Bearer TOKEN`."""

    authentication_classes = ()
    permission_classes = ()

    @property
    def token(self) -> str:
        return self.request.headers.get("Authorization", "").removeprefix("Bearer ")


class OwnBid(_VendorEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        return Response(seen_by(links.bidder_for(self.token)), headers={"Cache-Control": "no-store"})

    @extend_schema(request={"multipart/form-data": BidFilesSerializer}, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request) -> Response:
        links.bidder_for(self.token)  # before the upload is read
        sent = sending.submit(self.token, uploads(request, "files"), version_in(request.POST.get("version")))
        return Response({"receipts": [receipt_of(bid) for bid in sent]}, 201)


class OwnReconfirmation(_VendorEndpoint):
    @extend_schema(request=RulesVersionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        sending.reconfirm(self.token, **self.valid(RulesVersionSerializer))
        return Response(status=204)


class OwnPack(_VendorEndpoint):
    @extend_schema(responses=_FILE)
    def get(self, request: Request, item: int) -> HttpResponse:
        return pack_download(links.bidder_for(self.token).rfp, item)


def _bidder(bidder: Bidder) -> Json:
    return {"id": bidder.pk, "name": bidder.name, "expires_at": bidder.expires_at, "state": bidder.link_state}


_buyer = [
    path("vendors/", VendorList.as_view(), name="vendors"),
    path("vendors/<int:item>/link/", VendorLink.as_view(), name="vendor_link"),
    path("bids/", BidList.as_view(), name="bids"),
    path("bids/<int:item>/file/", BidFile.as_view(), name="bid_file"),
    path("bids/<int:item>/read/", BidReading.as_view(), name="bid_read"),
    path("rounds/", RoundList.as_view(), name="rounds"),
    path("offers/<str:key>/reconfirm/", OfferReconfirmation.as_view(), name="offer_reconfirm"),
]
urlpatterns = [
    path("rfps/<int:pk>/", include(_buyer)),
    path("bid/", OwnBid.as_view(), name="vendor"),
    path("bid/reconfirm/", OwnReconfirmation.as_view(), name="vendor_reconfirm"),
    path("bid/pack/<int:item>/", OwnPack.as_view(), name="vendor_pack"),
]
