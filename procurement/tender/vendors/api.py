from datetime import datetime
from typing import Literal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import FILE, Files, Open, Page, describe, shape, shown, told
from core.forms.kinds import Printable
from procurement.intake.imports.api import ImportEndpoint, ImportShown
from procurement.models.vendors import Bid, Bidder, VendorQuestion
from procurement.records.access import EDITORS
from procurement.tender import telling
from procurement.tender.outcome import Outcome
from procurement.tender.stages import packs
from procurement.tender.stages.record import receipt_of
from procurement.tender.vendors import bids, links, portal, questions, sending
from procurement.tender.vendors.comparison import compared
from procurement.tender.vendors.links import link_for, version_in
from procurement.tender.vendors.portal import seen_by
from procurement.web.api import OFFER, RFP, Endpoint
from procurement.web.pages import uploads
from tco.case.history import FileState, Party, Receipt
from tco.records import Entered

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


Accepting = shape(
    "RulesAccepted", Entered, version=told(int, "The version of the rules that the vendor accepts.")
)
Reconfirming = shape("Reconfirmation", Accepting, reason=told(Printable, "How the vendor confirmed."))
SettingAside = shape("SettingAside", Entered, reason=told(Printable, "The scorecard prints it."))
Asking = shape("Asking", Entered, question=Printable)
Answering = shape(
    "Answering", Entered, question=told(Printable, "As every vendor will see it."), answer=Printable
)
Declining = shape("Declining", Entered, reason=told(Printable, "No vendor sees it."))
BidFiles = shape(
    "BidFiles", Files, version=(told(int, "Of the rules answered. By default, the newest."), None)
)


class _Endpoint(Endpoint):
    def with_link(self, bidder: Bidder, token: str) -> Json:
        link = {"token": token, "link": link_for(self.request, token)}
        return _bidder(bidder, telling.states([bidder])) | link

    def bid(self, *roles: str) -> Bid:
        return get_object_or_404(Bid, bidder__rfp=self.rfp(*roles), pk=self.kwargs["item"])

    def question(self) -> VendorQuestion:
        return get_object_or_404(VendorQuestion, bidder__rfp=self.rfp(*EDITORS), pk=self.kwargs["item"])


class VendorList(_Endpoint, at=f"{RFP}vendors/", name="vendors"):
    filters = {"name": filters.contains("name")}

    @describe(Page(Vendor))
    def get(self, pk: int) -> Json:
        bidders = self.rfp().bidders.all()
        mailed = telling.states(list(bidders))
        return self.page(bidders, lambda bidder: _bidder(bidder, mailed))

    @describe(Invited, 201, takes=links.Invitation)
    def post(self, pk: int) -> Json:
        """Invite a vendor. Its link is given this once."""
        return self.with_link(
            *links.invite(self.actor, self.rfp(*EDITORS), **dict(self.read(links.Invitation)))
        )


class VendorLink(_Endpoint, at=f"{RFP}vendors/<int:item>/link/", name="vendor_link"):
    @describe(Invited, 201, takes=links.Link)
    def post(self, pk: int, item: int) -> Json:
        """Replace the vendor's link, and with it its address or language."""
        bidder = get_object_or_404(self.rfp(*EDITORS).bidders, pk=item)
        return self.with_link(bidder, links.renew(self.actor, bidder, **dict(self.read(links.Link))))

    @describe()
    def delete(self, pk: int, item: int) -> None:
        links.revoke(self.actor, get_object_or_404(self.rfp(*EDITORS).bidders, pk=item))


class BidList(Endpoint, at=f"{RFP}bids/", name="bids"):
    @describe(Page(BidShown))
    def get(self, pk: int) -> object:
        """The files received. A sealed one has no name and no hash."""
        return bids.listing(self.rfp())


class BidFile(_Endpoint, at=f"{RFP}bids/<int:item>/file/", name="bid_file"):
    @describe(FILE)
    def post(self, pk: int, item: int) -> object:
        """Download a bid. The opening is recorded."""
        return bids.open_bid(self.actor, self.bid())


class BidReading(ImportEndpoint, _Endpoint, at=f"{RFP}bids/<int:item>/read/", name="bid_read"):
    @describe(ImportShown, 202)
    def post(self, pk: int, item: int) -> Json:
        """Start an import of a bid."""
        return self.show(bids.read_bid(self.actor, self.bid(*EDITORS)))


class BidSettingAside(_Endpoint, at=f"{RFP}bids/<int:item>/set-aside/", name="bid_set_aside"):
    @describe(takes=SettingAside)
    def post(self, pk: int, item: int) -> None:
        """Leave a file, or the part of it that is not imported, out of the award."""
        bids.set_aside(self.actor, self.bid(*EDITORS), **dict(self.read(SettingAside)))


class RoundList(Endpoint, at=f"{RFP}rounds/", name="rounds"):
    @describe(Page(RoundShown))
    def get(self, pk: int) -> object:
        """What the vendor and the buyer changed. `costs` is null while there is no current evaluation."""
        return compared(self.rfp())


class OfferReconfirmation(_Endpoint, at=f"{OFFER}reconfirm/", name="offer_reconfirm"):
    @describe(takes=Reconfirming)
    def post(self, pk: int, key: str) -> None:
        bids.record_reconfirmation(self.actor, self.offer(*EDITORS), **dict(self.read(Reconfirming)))


class QuestionList(Endpoint, at=f"{RFP}vendor-questions/", name="vendor_questions"):
    @describe(Page(QuestionShown))
    def get(self, pk: int) -> object:
        """What vendors have asked."""
        return questions.listing(self.rfp())


class QuestionAnswer(_Endpoint, at=f"{RFP}vendor-questions/<int:item>/answer/", name="vendor_answer"):
    @describe(takes=Answering)
    def post(self, pk: int, item: int) -> None:
        """Answer every vendor."""
        row, given = self.question(), self.read(Answering)
        questions.answer(self.actor, row, given.question, given.answer)


class QuestionDeclining(_Endpoint, at=f"{RFP}vendor-questions/<int:item>/decline/", name="vendor_decline"):
    @describe(takes=Declining)
    def post(self, pk: int, item: int) -> None:
        questions.decline(self.actor, self.question(), **dict(self.read(Declining)))


class _VendorEndpoint(_Endpoint):
    """For a vendor, which sends its link's last part as `Authorization: Bearer TOKEN`."""

    authentication_classes = ()
    permission_classes = ()

    @property
    def token(self) -> str:
        return self.request.headers.get("Authorization", "").removeprefix("Bearer ")


class OwnBid(_VendorEndpoint, at="bid/", name="vendor"):
    @describe(Invitation)
    def get(self) -> Json:
        return seen_by(links.bidder_for(self.token))

    @describe(shape("Receipts", receipts=list[Receipt]), 201, form=BidFiles)
    def post(self) -> Json:
        links.bidder_for(self.token)  # before the upload is read
        sent = sending.submit(
            self.token, uploads(self.request, "files"), version_in(self.request.POST.get("version"))
        )
        return {"receipts": [receipt_of(bid) for bid in sent]}


class OwnReconfirmation(_VendorEndpoint, at="bid/reconfirm/", name="vendor_reconfirm"):
    @describe(takes=Accepting)
    def post(self) -> None:
        sending.reconfirm(self.token, **dict(self.read(Accepting)))


class OwnQuestion(_VendorEndpoint, at="bid/questions/", name="vendor_ask"):
    @describe(takes=Asking)
    def post(self) -> None:
        """Ask the buyer. Every vendor gets the answer, without your name."""
        links.bidder_for(self.token)
        sending.ask(self.token, self.read(Asking).question)


class OwnPack(_VendorEndpoint, at="bid/pack/<int:item>/", name="vendor_pack"):
    @describe(FILE)
    def get(self, item: int) -> HttpResponse:
        return packs.download(links.bidder_for(self.token).rfp, item)


class OwnReceipt(_VendorEndpoint, at="bid/receipts/<int:item>/", name="vendor_receipt"):
    @describe(FILE)
    def get(self, item: int) -> HttpResponse:
        return portal.receipt_download(links.bidder_for(self.token), item)


def _bidder(bidder: Bidder, mailed: dict[int, str]) -> Json:
    return shown(Vendor, bidder, state=bidder.link_state, mail=mailed[bidder.pk])
