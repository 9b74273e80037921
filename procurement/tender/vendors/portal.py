"""The pages behind a vendor's link. They never give a file back, so a link can't open a sealed bid."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from core import files
from procurement.intake.receipts import accounting
from procurement.models.vendors import Bidder
from procurement.records.rules import ENDED
from procurement.tender import outcome
from procurement.tender.stages import packs
from procurement.tender.stages.record import receipt_of
from procurement.tender.vendors import questions, sending
from procurement.tender.vendors.links import DeadLink, bidder_for, version_in
from procurement.web.pages import uploads
from procurement.web.visits import View
from tco.problems import BadInput
from tco.words import say


def seen_by(bidder: Bidder) -> dict[str, Any]:
    """Everything that a vendor is told. It comes from the published rules, not from an amendment in hand."""
    rfp = bidder.rfp
    versions, deadline = list(rfp.rules_versions.select_related("pack")), rfp.deadlines.latest("id")
    bids, rules = list(bidder.bids.select_related("file")), versions[-1].rules
    old = accounting.replaced(bids)
    ended = outcome.outcomes(rfp).get(bidder.pk) if rfp.stage in ENDED else None
    return {
        "vendor": bidder.name,
        "title": rules["rfp"]["title"],
        "buyer": rules.get("buyer", {}).get("name"),
        "link_expires_at": bidder.expires_at,
        "round": deadline.round,
        "due_at": deadline.due_at,
        "sealed": deadline.sealed,
        "closed": sending.why_closed(rfp) or None,
        "version": versions[-1].number,
        "must_reconfirm": sending.must_reconfirm(bidder),
        "outcome": ended,
        "outcome_text": ended and outcome.WORDS[ended],
        **questions.seen_by(bidder),
        "versions": [
            {
                "version": one.number,
                "at": one.created_at,
                "reason": one.reason,
                "sha256": one.sha256,
                "pack_ready": hasattr(one, "pack"),
            }
            for one in reversed(versions)
        ],
        "receipts": [receipt_of(bid) | {"at": bid.received_at, "replaced": bid.pk in old} for bid in bids],
    }


def _by_link(view: View) -> View:
    @login_not_required
    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, token: str, **parts: int) -> HttpResponse:
        try:
            response = view(request, token, **parts)
        except DeadLink as dead:
            response = render(request, "procurement/vendors/dead_link.html", {"why": str(dead)}, status=403)
        response["X-Robots-Tag"] = "noindex"
        return response

    return checked


@_by_link
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str) -> HttpResponse:
    bidder = bidder_for(token)
    if request.method != "POST":
        return _page(request, bidder, token)
    version = version_in(request.POST.get("version"))
    try:
        if "reconfirm" in request.POST:
            sending.reconfirm(token, version or 0)
            messages.success(request, say("Your bid is confirmed under the amended rules."))
        elif "question" in request.POST:
            sending.ask(token, request.POST["question"])
            messages.success(request, say("The buyer has your question."))
        else:
            sending.submit(token, uploads(request, "files"), version)
            messages.success(request, say("Your files were received. Keep the receipts below."))
    except BadInput as error:
        for problem in error.problems:
            is_on_the_page = problem.place in ("files", "version", "question")
            messages.error(request, problem.message if is_on_the_page else str(problem))
        if typed := request.POST.get("question"):
            return _page(request, bidder, token, typed)
    return redirect("procurement:vendor", token)


def _page(request: HttpRequest, bidder: Bidder, token: str, typed: str = "") -> HttpResponse:
    shown = seen_by(bidder) | {"token": token, "typed": typed}
    return render(request, "procurement/vendors/portal.html", shown)


@_by_link
@require_safe
def pack(request: HttpRequest, token: str, item: int) -> HttpResponse:
    return packs.download(bidder_for(token).rfp, item)


@_by_link
@require_safe
def receipt(request: HttpRequest, token: str, item: int) -> HttpResponse:
    return receipt_download(bidder_for(token), item)


def receipt_download(bidder: Bidder, number: int) -> HttpResponse:
    bid = get_object_or_404(bidder.bids, number=number)
    rules = bid.bidder.rfp.rules_versions.get(number=bid.rules_version)
    text = render_to_string("procurement/vendors/receipt.txt", {"bid": bid, "rules": rules})
    return files.attachment(text, f"receipt-{bid.number}.txt", "text/plain; charset=utf-8")


_vendor = [
    path("", page, name="vendor"),
    path("pack/<int:item>/", pack, name="vendor_pack"),
    path("receipts/<int:item>/", receipt, name="vendor_receipt"),
]
urlpatterns = [path("bid/<str:token>/", include(_vendor))]
