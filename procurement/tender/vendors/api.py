from datetime import datetime
from typing import Any, Literal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import FILE, Open, Page, describe, shape
from core.languages import LANGUAGES
from procurement.intake.imports.api import ImportEndpoint, ImportShown
from procurement.models.vendors import Bid, Bidder, VendorQuestion
from procurement.records.access import EDITORS
from procurement.tender import telling
from procurement.tender.outcome import Outcome
from procurement.tender.stages.record import receipt_of
from procurement.tender.stages.views import pack_download
from procurement.tender.vendors import bids, links, portal, questions, sending
from procurement.tender.vendors.comparison import compared
from procurement.tender.vendors.portal import seen_by
from procurement.tender.vendors.views import link_for, version_in
from procurement.web.api import Endpoint
from procurement.web.pages import uploads
from tco.case.history import FileState, Party, Receipt

Vendor = shape(
    "Vendor",
    id=int,
    name=str,
    expires_at=datetime | None,
    state=str,
    email=str,
    language=str,
    mail=Literal["none", "queued", "sent", "failed"],
)
Invited = shape("InvitedVendor", Vendor, token=str, link=str)
BidShown = shape(
    "Bid",
    Open,
    id=int,
    vendor=str,
    receipt=int,
    round=int,
    rules_version=int,
    received_at=datetime,
    sealed=bool,
    name=str | None,
    sha256=str | None,
    replaced=bool,
    opened=bool,
    offer=str | None,
    state=FileState | Literal["sealed"],
    note=str,
    reason=str | None,
)
RoundShown = shape(
    "RoundChanges",
    offer=str,
    round=int,
    changed_by=Party,
    author=str,
    from_revision=int,
    to_revision=int,
    changes=list[Json],
    costs=list[Json] | None,
)
Invitation = shape(
    "VendorView",
    Open,
    vendor=str,
    title=str,
    round=int,
    due_at=datetime | None,
    sealed=bool,
    closed=str | None,
    version=int,
    must_reconfirm=bool,
    versions=list[Json],
    receipts=list[Json],
    outcome=Outcome | None,
    questions=list[Json],
    answers=list[Json],
)
QuestionShown = shape(
    "VendorQuestion",
    id=int,
    vendor=str,
    question=str,
    asked_at=datetime,
    state=Literal["open", "answered", "declined"],
    answers=list[Json],
    reason=str | None,
)


class LinkSerializer(serializers.Serializer[Any]):
    expires_at = serializers.DateTimeField(required=False)
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)
    language = serializers.ChoiceField(
        list(LANGUAGES), required=False, allow_blank=True, help_text="Of its mail. By default, the RFP's."
    )


class InvitationSerializer(LinkSerializer):
    name = serializers.CharField()


class RulesVersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="The version of the rules that the vendor accepts.")


class ReconfirmationSerializer(RulesVersionSerializer):
    reason = serializers.CharField(help_text="How the vendor confirmed.")


class SettingAsideSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(help_text="The scorecard prints it.")


class QuestionSerializer(serializers.Serializer[Any]):
    question = serializers.CharField()


class AnswerSerializer(serializers.Serializer[Any]):
    question = serializers.CharField(help_text="As every vendor will see it.")
    answer = serializers.CharField()


class DecliningSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(help_text="No vendor sees it.")


class BidFilesSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField())
    version = serializers.IntegerField(
        required=False, help_text="Of the rules answered. By default, the newest."
    )


class _Endpoint(Endpoint):
    def with_link(self, bidder: Bidder, token: str) -> Response:
        shown = _bidder(bidder, telling.states([bidder])) | {
            "token": token,
            "link": link_for(self.request, token),
        }
        return Response(shown, 201, headers={"Cache-Control": "no-store"})


class VendorList(_Endpoint):
    filters = {"name": filters.contains("name")}

    @describe(Page(Vendor))
    def get(self, request: Request, pk: int) -> Response:
        bidders = self.rfp().bidders.all()
        mailed = telling.states(list(bidders))
        return self.page(bidders, lambda bidder: _bidder(bidder, mailed))

    @describe(Invited, 201, takes=InvitationSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Invite a vendor. Its link is given this once."""
        return self.with_link(
            *links.invite(self.actor, self.rfp(*EDITORS), **self.valid(InvitationSerializer))
        )


class VendorLink(_Endpoint):
    @describe(Invited, 201, takes=LinkSerializer)
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Replace the vendor's link, and with it its address or language."""
        bidder = get_object_or_404(self.rfp(*EDITORS).bidders, pk=item)
        return self.with_link(bidder, links.renew(self.actor, bidder, **self.valid(LinkSerializer)))

    @describe()
    def delete(self, request: Request, pk: int, item: int) -> Response:
        links.revoke(self.actor, get_object_or_404(self.rfp(*EDITORS).bidders, pk=item))
        return Response(status=204)


class BidList(Endpoint):
    @describe(Page(BidShown))
    def get(self, request: Request, pk: int) -> Response:
        """The files received. A sealed one has no name and no hash."""
        return self.page(bids.listing(self.rfp()), dict)


class BidFile(Endpoint):
    @describe(FILE)
    def post(self, request: Request, pk: int, item: int) -> HttpResponse:
        """Download a bid. The opening is recorded."""
        bid = get_object_or_404(Bid, bidder__rfp=self.rfp(), pk=item)
        return files.download(bids.open_bid(self.actor, bid))


class BidReading(ImportEndpoint):
    @describe(ImportShown, 202)
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Start an import of a bid."""
        batch = bids.read_bid(self.actor, get_object_or_404(Bid, bidder__rfp=self.rfp(*EDITORS), pk=item))
        return self.accepted(batch)


class BidSettingAside(Endpoint):
    @describe(takes=SettingAsideSerializer)
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Leave a file, or the part of it that is not imported, out of the award."""
        bid = get_object_or_404(Bid, bidder__rfp=self.rfp(*EDITORS), pk=item)
        bids.set_aside(self.actor, bid, **self.valid(SettingAsideSerializer))
        return Response(status=204)


class RoundList(Endpoint):
    @describe(Page(RoundShown))
    def get(self, request: Request, pk: int) -> Response:
        """What the vendor and the buyer changed. `costs` is null while there is no current evaluation."""
        return self.page(compared(self.rfp()), dict)


class OfferReconfirmation(_Endpoint):
    @describe(takes=ReconfirmationSerializer)
    def post(self, request: Request, pk: int, key: str) -> Response:
        offer = self.offer(*EDITORS)
        bids.record_reconfirmation(self.actor, offer, **self.valid(ReconfirmationSerializer))
        return Response(status=204)


class QuestionList(Endpoint):
    @describe(Page(QuestionShown))
    def get(self, request: Request, pk: int) -> Response:
        """What vendors have asked."""
        return self.page(questions.listing(self.rfp()), dict)


class QuestionAnswer(Endpoint):
    @describe(takes=AnswerSerializer)
    def post(self, request: Request, pk: int, item: int) -> Response:
        """Answer every vendor."""
        row = get_object_or_404(VendorQuestion, bidder__rfp=self.rfp(*EDITORS), pk=item)
        given = self.valid(AnswerSerializer)
        questions.answer(self.actor, row, given["question"], given["answer"])
        return Response(status=204)


class QuestionDeclining(Endpoint):
    @describe(takes=DecliningSerializer)
    def post(self, request: Request, pk: int, item: int) -> Response:
        row = get_object_or_404(VendorQuestion, bidder__rfp=self.rfp(*EDITORS), pk=item)
        questions.decline(self.actor, row, **self.valid(DecliningSerializer))
        return Response(status=204)


class _VendorEndpoint(_Endpoint):
    """For a vendor, which sends its link's last part as `Authorization: Bearer TOKEN`."""

    authentication_classes = ()
    permission_classes = ()

    @property
    def token(self) -> str:
        return self.request.headers.get("Authorization", "").removeprefix("Bearer ")


class OwnBid(_VendorEndpoint):
    @describe(Invitation)
    def get(self, request: Request) -> Response:
        return Response(seen_by(links.bidder_for(self.token)), headers={"Cache-Control": "no-store"})

    @describe(shape("Receipts", receipts=list[Receipt]), 201, form=BidFilesSerializer)
    def post(self, request: Request) -> Response:
        links.bidder_for(self.token)  # before the upload is read
        sent = sending.submit(self.token, uploads(request, "files"), version_in(request.POST.get("version")))
        return Response({"receipts": [receipt_of(bid) for bid in sent]}, 201)


class OwnReconfirmation(_VendorEndpoint):
    @describe(takes=RulesVersionSerializer)
    def post(self, request: Request) -> Response:
        sending.reconfirm(self.token, **self.valid(RulesVersionSerializer))
        return Response(status=204)


class OwnQuestion(_VendorEndpoint):
    @describe(takes=QuestionSerializer)
    def post(self, request: Request) -> Response:
        """Ask the buyer. Every vendor gets the answer, without your name."""
        links.bidder_for(self.token)
        sending.ask(self.token, self.valid(QuestionSerializer)["question"])
        return Response(status=204)


class OwnPack(_VendorEndpoint):
    @describe(FILE)
    def get(self, request: Request, item: int) -> HttpResponse:
        return pack_download(links.bidder_for(self.token).rfp, item)


class OwnReceipt(_VendorEndpoint):
    @describe(FILE)
    def get(self, request: Request, item: int) -> HttpResponse:
        return portal.receipt_download(links.bidder_for(self.token), item)


def _bidder(bidder: Bidder, mailed: dict[int, str]) -> Json:
    facts = {name: getattr(bidder, name) for name in ("id", "name", "expires_at", "email", "language")}
    return facts | {"state": bidder.link_state, "mail": mailed[bidder.pk]}


_buyer = [
    path("vendors/", VendorList.as_view(), name="vendors"),
    path("vendors/<int:item>/link/", VendorLink.as_view(), name="vendor_link"),
    path("bids/", BidList.as_view(), name="bids"),
    path("bids/<int:item>/file/", BidFile.as_view(), name="bid_file"),
    path("bids/<int:item>/read/", BidReading.as_view(), name="bid_read"),
    path("bids/<int:item>/set-aside/", BidSettingAside.as_view(), name="bid_set_aside"),
    path("vendor-questions/", QuestionList.as_view(), name="vendor_questions"),
    path("vendor-questions/<int:item>/answer/", QuestionAnswer.as_view(), name="vendor_answer"),
    path("vendor-questions/<int:item>/decline/", QuestionDeclining.as_view(), name="vendor_decline"),
    path("rounds/", RoundList.as_view(), name="rounds"),
    path("offers/<str:key>/reconfirm/", OfferReconfirmation.as_view(), name="offer_reconfirm"),
]
urlpatterns = [
    path("rfps/<int:pk>/", include(_buyer)),
    path("bid/", OwnBid.as_view(), name="vendor"),
    path("bid/reconfirm/", OwnReconfirmation.as_view(), name="vendor_reconfirm"),
    path("bid/questions/", OwnQuestion.as_view(), name="vendor_ask"),
    path("bid/pack/<int:item>/", OwnPack.as_view(), name="vendor_pack"),
    path("bid/receipts/<int:item>/", OwnReceipt.as_view(), name="vendor_receipt"),
]
