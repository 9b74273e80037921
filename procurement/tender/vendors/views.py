"""The buyer's Bids page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core import files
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
from procurement.tender.vendors.forms import Contact, Invitation
from procurement.web.pages import attempt, editable_rfp, rfp_page

_PAGE = "procurement:bids"
_BIDDERS = (
    Column("Vendor", "name"),
    Column("Email", "email"),
    Column("Link", lambda bidder: bidder["link_state"].capitalize(), choice=True),
    Column("Link expires", "expires_at", shown=False),
)
_STATES = {
    "sealed": "Sealed",
    "waiting": "Waiting",
    "imported": "Imported",
    "replaced": "Replaced",
    "set_aside": "Set aside",
}
_BIDS = (
    Column("Vendor", "vendor", choice=True),
    Column("Receipt", "receipt", shown=False),
    Column("Round", "round", choice=True),
    Column("Received", "received_at"),
    Column("File", "name"),
    Column("SHA-256", "sha256", shown=False),
    Column("State", lambda bid: _STATES[bid["state"]], choice=True),
    Column("Reason", "reason", shown=False),
    Column("Offer", "offer", shown=False),
)


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, access.rfp_for(request.user, pk))


@never_cache
@require_http_methods(["GET", "POST"])
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, form, actor = editable_rfp(request, pk), Invitation(request.POST), access.actor_of(request)
    if request.method == "GET":
        return _to_the_page(request, pk)
    made = (
        attempt(request, lambda: links.invite(actor, rfp, **form.cleaned_data)) if form.is_valid() else None
    )
    return _with_link(request, *made) if made else _page(request, rfp, invitation=form)


@never_cache
@require_http_methods(["GET", "POST"])
def renew(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bidder = get_object_or_404(editable_rfp(request, pk).bidders, pk=item)
    if request.method == "GET":
        return _to_the_page(request, pk)
    if not (form := Contact(request.POST, auto_id=f"vendor-{bidder.pk}-%s")).is_valid():
        return _page(request, bidder.rfp, {bidder.pk: form})
    given = {name: value for name, value in form.cleaned_data.items() if name in request.POST}
    token = attempt(request, lambda: links.renew(access.actor_of(request), bidder, **given))
    return _with_link(request, bidder, token) if token else redirect(_PAGE, pk)


@require_POST
def revoke(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    bidder = get_object_or_404(editable_rfp(request, pk).bidders, pk=item)
    links.revoke(access.actor_of(request), bidder)
    messages.success(request, f"The link of {bidder} no longer works.")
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
    if attempt(request, lambda: bids.set_aside(actor, bid, reason), "The file is set aside."):
        return redirect(_PAGE, pk)
    return _page(request, bid.bidder.rfp, typed={"bid": bid.pk, "reason": reason})


@require_http_methods(["GET", "POST"])
def reconfirm(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer = get_object_or_404(editable_rfp(request, pk).offers, pk=item)
    if request.method == "GET":
        return _to_the_page(request, pk)
    actor, reason = access.actor_of(request), request.POST.get("reason", "")
    version = version_in(request.POST.get("version")) or 0
    if attempt(request, lambda: bids.record_reconfirmation(actor, offer, reason, version), "It is recorded."):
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
        row = attempt(request, lambda: questions.decline(actor, question, reason), "It is recorded.")
    else:
        typed = {"asked": question.pk, "question": wording, "answer": text}
        done = "The answer is on every vendor's link."
        row = attempt(request, lambda: questions.answer(actor, question, wording, text), done)
    return redirect(_PAGE, pk) if row else _page(request, question.bidder.rfp, typed=typed)


def version_in(text: object) -> int | None:
    return int(str(text)) if str(text).isdecimal() and len(str(text)) < 7 else None


def link_for(request: HttpRequest, token: str) -> str:
    return request.build_absolute_uri(reverse("procurement:vendor", args=[token]))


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


def _vendor(bidder: Bidder, mail: str, refused: Contact | None) -> dict[str, Any]:
    initial = {"email": bidder.email, "language": bidder.language}
    form = refused or Contact(initial=initial, auto_id=f"vendor-{bidder.pk}-%s")
    shown = {name: getattr(bidder, name) for name in ("pk", "name", "email", "link_state", "expires_at")}
    return shown | {"mail": mail, "form": form}


def _page(
    request: HttpRequest, rfp: Rfp, refused: dict[int, Contact] | None = None, **context: Any
) -> HttpResponse:
    received = Table(request, "Files received", listed := bids.listing(rfp), _BIDS)
    mailed = telling.states(invited := list(rfp.bidders.all()))
    vendors = [_vendor(one, mailed[one.pk], (refused or {}).get(one.pk)) for one in invited]
    bidders = Table(request, "Vendors", vendors, _BIDDERS, prefix="vendors-")
    if download := received.download() or bidders.download():
        return download
    shown = {
        "invitation": Invitation(),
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
