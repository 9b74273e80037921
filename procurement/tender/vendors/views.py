"""The buyer's Bids page."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.languages import LANGUAGES
from core.tables import Column, Table
from procurement.intake.receipts import standing
from procurement.models.vendors import Bid, Bidder, VendorQuestion
from procurement.records.rules import ENDED
from procurement.tender import telling
from procurement.tender.vendors import bids, links, questions
from procurement.tender.vendors.comparison import compared
from procurement.tender.vendors.links import Invitation, Link, link_for, version_in
from procurement.web.visits import RFP, Routes, Visit
from tco.records import About
from tco.words import say, titled

routes = Routes(RFP, "bids")
_LANGUAGES = {"language": [("", say("The RFP's language")), *LANGUAGES.items()]}
_BIDDERS = (
    Column(say("Vendor"), "name"),
    Column(say("Email"), "email"),
    Column(say("Link"), lambda bidder: titled(bidder["link_state"]), choice=True),
    Column(say("Link expires"), "expires_at", shown=False),
)

_BIDS = (
    Column(say("Vendor"), "vendor", choice=True),
    Column(say("Receipt"), "receipt", shown=False),
    Column(say("Round"), "round", choice=True),
    Column(say("Received"), "received_at"),
    Column(say("File"), "name"),
    Column("SHA-256", "sha256", shown=False),
    Column(say("State"), lambda bid: titled(bid["state"]), choice=True),
    Column(say("Reason"), "reason", shown=False),
    Column(say("Offer"), "offer", shown=False),
)


@routes.get("bids/", "bids")
def page(visit: Visit, refused: dict[int, RecordForm] | None = None, **context: Any) -> HttpResponse:
    rfp, listed = visit.rfp, bids.listing(visit.rfp)
    mailed = telling.states(invited := list(rfp.bidders.all()))
    vendors = [
        {name: getattr(one, name) for name in ("pk", "name", "email", "link_state", "expires_at")}
        | {"mail": mailed[one.pk], "form": (refused or {}).get(one.pk) or _contact(visit, one, QueryDict())}
        for one in invited
    ]
    shown = {
        "invitation": _invitation(visit, QueryDict()),
        "bidders": Table(visit.request, say("Vendors"), vendors, _BIDDERS, prefix="vendors-"),
        "bids": Table(visit.request, say("Files received"), listed, _BIDS),
        "waiting": sum(bid["state"] == "waiting" for bid in listed),
        "deadline": (deadline := rfp.deadlines.last()),
        "seal": deadline if deadline and deadline.still_sealed else None,
        "ended": rfp.stage in ENDED,
        "version": rfp.rules_versions.count(),
        "unconfirmed": standing.unconfirmed(rfp),
        "questions": questions.listing(rfp),
        "rounds": compared(rfp),
    }
    return visit.page("vendors/bids.html", **(shown | context))


def _to_the_page(visit: Visit) -> HttpResponse:
    """A form that answers with the page leaves its tables' links leading to the form's own address."""
    return visit.leave(to=reverse("procurement:bids", args=[visit.pk], query=visit.request.GET))


@routes.form("vendors/", "vendor_invite")
def invite(visit: Visit) -> HttpResponse:
    if not visit.posting:
        return _to_the_page(visit)
    form = _invitation(visit)
    made = form.submit(lambda data, _: links.invite(visit.actor, visit.rfp, **dict(Invitation.load(data))))
    return _with_link(visit, *made) if made else page(visit, invitation=form)


@routes.form("vendors/<int:item>/renew/", "vendor_renew")
def renew(visit: Visit) -> HttpResponse:
    form = _contact(visit, bidder := visit.row(visit.rfp.bidders))
    if not visit.posting:
        return _to_the_page(visit)
    cleared = {name: "" for name in ("email", "language") if name in visit.request.POST}
    token = form.submit(lambda data, _: links.renew(visit.actor, bidder, **dict(Link.load(cleared | data))))
    return _with_link(visit, bidder, token) if token else page(visit, {bidder.pk: form})


@routes.button("vendors/<int:item>/revoke/", "vendor_revoke")
def revoke(visit: Visit) -> str:
    links.revoke(visit.actor, bidder := visit.row(visit.rfp.bidders))
    return say("The link of {0} no longer works.", bidder)


@routes.button("bids/<int:item>/file/", "bid_file", roles=())
def download(visit: Visit) -> HttpResponse:
    return visit.download(bids.open_bid(visit.actor, _bid(visit)))


@routes.button("bids/<int:item>/read/", "bid_read")
def read(visit: Visit) -> HttpResponse:
    return visit.leave(to=bids.read_bid(visit.actor, _bid(visit)))


@routes.form("bids/<int:item>/set-aside/", "bid_set_aside")
def set_aside(visit: Visit) -> HttpResponse:
    bid, reason = _bid(visit), visit.typed("reason")
    if not visit.posting:
        return _to_the_page(visit)
    if visit.attempt(lambda: bids.set_aside(visit.actor, bid, reason)):
        return visit.leave(say("The file is set aside."))
    return page(visit, typed={"bid": bid.pk, "reason": reason})


@routes.form("offers/<int:item>/reconfirm/", "offer_reconfirm")
def reconfirm(visit: Visit) -> HttpResponse:
    offer, reason, version = visit.offer, visit.typed("reason"), version_in(visit.typed("version")) or 0
    if not visit.posting:
        return _to_the_page(visit)
    if visit.attempt(lambda: bids.record_reconfirmation(visit.actor, offer, reason, version)):
        return visit.leave(say("It is recorded."))
    return page(visit, typed={"offer": offer.pk, "reason": reason})


@routes.form("vendor-questions/<int:item>/", "vendor_answer")
def answer(visit: Visit) -> HttpResponse:
    actor, question = visit.actor, visit.row(VendorQuestion.objects.filter(bidder__rfp=visit.rfp))
    if not visit.posting:
        return _to_the_page(visit)
    wording, text, reason = map(visit.typed, ("question", "answer", "reason"))
    if "reason" in visit.request.POST:
        if visit.attempt(lambda: questions.decline(actor, question, reason)):
            return visit.leave(say("It is recorded."))
        return page(visit, typed={"declined": question.pk, "reason": reason})
    if visit.attempt(lambda: questions.answer(actor, question, wording, text)):
        return visit.leave(say("The answer is on every vendor's link."))
    return page(visit, typed={"asked": question.pk, "question": wording, "answer": text})


def _bid(visit: Visit) -> Bid:
    return visit.row(Bid.objects.filter(bidder__rfp=visit.rfp))


def _with_link(visit: Visit, bidder: Bidder, token: str) -> HttpResponse:
    """In the response itself, since a message would put it in a cookie or the session."""
    link = {"vendor": bidder, "url": link_for(visit.request, token), "mailed": telling.can_reach(bidder)}
    add_never_cache_headers(response := page(visit, new_link=link))
    return response


def _invitation(visit: Visit, sent: QueryDict | None = None) -> RecordForm:
    days, zone = links.USUAL_LIFE.days, timezone.get_current_timezone_name()
    usual = say("If blank, {0} days after the deadline. Time zone: {1}.", days, zone)
    layout = Layout(choices=_LANGUAGES, labels={"expires_at": About("Link expires", help=usual)})
    return RecordForm(visit.request, Invitation, layout=layout, sent=sent)


def _contact(visit: Visit, bidder: Bidder, sent: QueryDict | None = None) -> RecordForm:
    held, layout = {"email": bidder.email, "language": bidder.language}, Layout(choices=_LANGUAGES)
    return RecordForm(visit.request, Link, held, layout=layout, sent=sent, ids=f"vendor-{bidder.pk}")
