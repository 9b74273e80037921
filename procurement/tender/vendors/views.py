"""The buyer's Bids page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core import files
from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.languages import LANGUAGES
from core.tables import Column, Table
from procurement.intake.receipts import standing
from procurement.models import Rfp
from procurement.models.stages import seal_of
from procurement.models.vendors import Bid, Bidder, VendorQuestion
from procurement.records import access
from procurement.records.rules import ENDED
from procurement.tender import telling
from procurement.tender.vendors import bids, links, questions
from procurement.tender.vendors.comparison import compared
from procurement.tender.vendors.forms import Invitation, Link
from procurement.tender.vendors.links import link_for, version_in
from procurement.web.pages import attempt, editable_rfp, rfp_page
from tco.records import About
from tco.words import say, titled

_PAGE = "procurement:bids"
_LANGUAGES = {"language": [("", say("The RFP's language")), *LANGUAGES.items()]}
_BIDDERS = (
    Column(say("Vendor"), "name"),
    Column(say("Email"), "email"),
    Column(say("Link"), lambda bidder: titled(bidder["link_state"]), choice=True),
    Column(say("Link expires"), "expires_at", shown=False),
)
_STATES = {
    "sealed": say("Sealed"),
    "waiting": say("Waiting"),
    "imported": say("Imported"),
    "replaced": say("Replaced"),
    "set_aside": say("Set aside"),
}
_BIDS = (
    Column(say("Vendor"), "vendor", choice=True),
    Column(say("Receipt"), "receipt", shown=False),
    Column(say("Round"), "round", choice=True),
    Column(say("Received"), "received_at"),
    Column(say("File"), "name"),
    Column("SHA-256", "sha256", shown=False),
    Column(say("State"), lambda bid: _STATES[bid["state"]], choice=True),
    Column(say("Reason"), "reason", shown=False),
    Column(say("Offer"), "offer", shown=False),
)


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, access.rfp_for(request.user, pk))


@never_cache
@require_http_methods(["GET", "POST"])
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    if request.method == "GET":
        return _to_the_page(request, pk)
    form = _invitation(request)
    made = form.submit(lambda data, _: links.invite(actor, rfp, **dict(Invitation.load(data))))
    return _with_link(request, *made) if made else _page(request, rfp, invitation=form)


@never_cache
@require_http_methods(["GET", "POST"])
def renew(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bidder = get_object_or_404(editable_rfp(request, pk).bidders, pk=item)
    if request.method == "GET":
        return _to_the_page(request, pk)
    actor, form = access.actor_of(request), _contact(request, bidder)
    cleared = {name: "" for name in ("email", "language") if name in request.POST}
    token = form.submit(lambda data, _: links.renew(actor, bidder, **dict(Link.load(cleared | data))))
    return _with_link(request, bidder, token) if token else _page(request, bidder.rfp, {bidder.pk: form})


@require_POST
def revoke(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bidder = get_object_or_404(editable_rfp(request, pk).bidders, pk=item)
    links.revoke(access.actor_of(request), bidder)
    messages.success(request, say("The link of {0} no longer works.", bidder))
    return redirect(_PAGE, pk)


@require_POST
def download(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bid = get_object_or_404(Bid, bidder__rfp=access.rfp_for(request.user, pk), pk=item)
    file = attempt(request, lambda: bids.open_bid(access.actor_of(request), bid))
    return files.download(file) if file else redirect(_PAGE, pk)


@require_POST
def read(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bid = get_object_or_404(Bid, bidder__rfp=editable_rfp(request, pk), pk=item)
    batch = attempt(request, lambda: bids.read_bid(access.actor_of(request), bid))
    return redirect(batch) if batch else redirect(_PAGE, pk)


@require_http_methods(["GET", "POST"])
def set_aside(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bid = get_object_or_404(Bid, bidder__rfp=editable_rfp(request, pk), pk=item)
    if request.method == "GET":
        return _to_the_page(request, pk)
    actor, reason = access.actor_of(request), request.POST.get("reason", "")
    if attempt(request, lambda: bids.set_aside(actor, bid, reason), say("The file is set aside.")):
        return redirect(_PAGE, pk)
    return _page(request, bid.bidder.rfp, typed={"bid": bid.pk, "reason": reason})


@require_http_methods(["GET", "POST"])
def reconfirm(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer = get_object_or_404(editable_rfp(request, pk).offers, pk=item)
    if request.method == "GET":
        return _to_the_page(request, pk)
    actor, reason = access.actor_of(request), request.POST.get("reason", "")
    version = version_in(request.POST.get("version")) or 0
    if attempt(
        request, lambda: bids.record_reconfirmation(actor, offer, reason, version), say("It is recorded.")
    ):
        return redirect(_PAGE, pk)
    return _page(request, offer.rfp, typed={"offer": offer.pk, "reason": reason})


@require_http_methods(["GET", "POST"])
def answer(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    question = get_object_or_404(VendorQuestion, bidder__rfp=editable_rfp(request, pk), pk=item)
    if request.method == "GET":
        return _to_the_page(request, pk)
    actor = access.actor_of(request)
    wording, text, reason = (request.POST.get(name, "") for name in ("question", "answer", "reason"))
    if "reason" in request.POST:
        typed = {"declined": question.pk, "reason": reason}
        row = attempt(request, lambda: questions.decline(actor, question, reason), say("It is recorded."))
    else:
        typed = {"asked": question.pk, "question": wording, "answer": text}
        done = say("The answer is on every vendor's link.")
        row = attempt(request, lambda: questions.answer(actor, question, wording, text), done)
    return redirect(_PAGE, pk) if row else _page(request, question.bidder.rfp, typed=typed)


def _to_the_page(request: HttpRequest, pk: int) -> HttpResponse:
    """A form that answers with the page leaves its tables' links leading to the form's own address."""
    return redirect(reverse(_PAGE, args=[pk], query=request.GET))


def _with_link(request: HttpRequest, bidder: Bidder, token: str) -> HttpResponse:
    """In the response itself, since a message would put it in a cookie or the session."""
    return _page(
        request,
        bidder.rfp,
        new_link={"vendor": bidder, "url": link_for(request, token), "mailed": telling.can_reach(bidder)},
    )


def _invitation(request: HttpRequest, sent: QueryDict | None = None) -> RecordForm:
    days, zone = links.USUAL_LIFE.days, timezone.get_current_timezone_name()
    expiry = About(
        "Link expires", help=say("If blank, {0} days after the deadline. Time zone: {1}.", days, zone)
    )
    return RecordForm(
        request, Invitation, layout=Layout(choices=_LANGUAGES, labels={"expires_at": expiry}), sent=sent
    )


def _contact(request: HttpRequest, bidder: Bidder, sent: QueryDict | None = None) -> RecordForm:
    held = {"email": bidder.email, "language": bidder.language}
    return RecordForm(
        request, Link, held, layout=Layout(choices=_LANGUAGES), sent=sent, ids=f"vendor-{bidder.pk}"
    )


def _vendor(request: HttpRequest, bidder: Bidder, mail: str, refused: RecordForm | None) -> dict[str, Any]:
    form = refused or _contact(request, bidder, QueryDict())
    shown = {name: getattr(bidder, name) for name in ("pk", "name", "email", "link_state", "expires_at")}
    return shown | {"mail": mail, "form": form}


def _page(
    request: HttpRequest, rfp: Rfp, refused: dict[int, RecordForm] | None = None, **context: Any
) -> HttpResponse:
    received = Table(request, say("Files received"), listed := bids.listing(rfp), _BIDS)
    mailed = telling.states(invited := list(rfp.bidders.all()))
    vendors = [_vendor(request, one, mailed[one.pk], (refused or {}).get(one.pk)) for one in invited]
    bidders = Table(request, say("Vendors"), vendors, _BIDDERS, prefix="vendors-")
    if download := received.download() or bidders.download():
        return download
    shown = {
        "invitation": _invitation(request, QueryDict()),
        "bidders": bidders,
        "bids": received,
        "waiting": sum(bid["state"] == "waiting" for bid in listed),
        "deadline": rfp.deadlines.last(),
        "seal": seal_of(rfp),
        "ended": rfp.stage in ENDED,
        "version": rfp.rules_versions.count(),
        "unconfirmed": standing.unconfirmed(rfp),
        "questions": questions.listing(rfp),
        "rounds": compared(rfp),
    }
    return rfp_page(request, rfp, "procurement/vendors/bids.html", "bids", **(shown | context))


_buyer = [
    path("bids/", page, name="bids"),
    path("bids/<int:item>/file/", download, name="bid_file"),
    path("bids/<int:item>/read/", read, name="bid_read"),
    path("bids/<int:item>/set-aside/", set_aside, name="bid_set_aside"),
    path("vendors/", invite, name="vendor_invite"),
    path("vendors/<int:item>/renew/", renew, name="vendor_renew"),
    path("vendors/<int:item>/revoke/", revoke, name="vendor_revoke"),
    path("vendor-questions/<int:item>/", answer, name="vendor_answer"),
    path("offers/<int:item>/reconfirm/", reconfirm, name="offer_reconfirm"),
]
urlpatterns = [path("rfps/<int:pk>/", include(_buyer))]
