from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from catalog.shapes import builtin_names
from core.files import attachment
from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.languages import decimal_mark
from core.routes import Routes
from procurement.budget import service
from procurement.budget.config import size_in
from procurement.budget.indicative import WAYS
from procurement.budget.question import SYSTEMS, UNITS, Question
from procurement.budget.yardstick import BidPlace, compared, past_awards
from procurement.intake.presets.library import WORKLOADS
from procurement.records import access
from procurement.web.pages import rfp_page, uploads
from reports.budget import address, shown
from reports.budget.chart import chart
from reports.budget.pdf import budget_pdf
from tco.numbers import percent
from tco.problems import BadInput
from tco.words import say

T = TypeVar("T")
routes = Routes()
_MARKET = {
    "below": say("Below the market"),
    "within": say("Within the market"),
    "above": say("Above the market"),
}


def _asked(request: HttpRequest, act: Callable[[Question], T]) -> tuple[RecordForm, T | None]:
    """The answers are in the address, so that a budget can be sent to a colleague."""
    layout = Layout(
        choices={
            "work": [(preset.id, preset.title) for preset in WORKLOADS.values()],
            "unit": list(UNITS.items()),
            "system": list(SYSTEMS.items()),
            "term_months": [(12, "12"), (36, "36")],
        },
        suggestions={"model": [(name, name) for name in builtin_names()]},
        ticks=("in_country",),
        folds=dict.fromkeys(Question.model_fields, say("Change the assumptions")),
    )
    first = {"work": "chat", "unit": "tokens_per_month"}
    form = RecordForm(request, Question, first, layout=layout, sent=address.answers(request.GET))
    return form, form.submit(lambda data, _: act(Question.load(data)))


def _back(request: HttpRequest, **changes: object) -> HttpResponse:
    return redirect(f"{reverse('reports:budget')}?{urlencode(request.GET.dict() | changes)}")


@routes.get("budget/", "budget")
def page(request: HttpRequest) -> HttpResponse:
    actor = access.actor_of(request)

    def answer(question: Question) -> dict[str, Any]:
        found = service.budget(question)
        awards = list(past_awards(actor, question.model, question.trains))
        context = shown.context(question, found)
        context["assumptions"] += shown.preset_rows(question)
        return context | {"chart": chart(question, found), "awards": awards}

    form, context = _asked(request, answer)
    more = {
        "form": form,
        "mark": decimal_mark(),
        "query": request.GET.urlencode(),
        "may_create": access.may_create_rfps(actor),
        "needs_config": bool(request.GET.get("model")) and "model" in form.sheet.errors,
    }
    return render(request, "reports/budget/page.html", (context or {}) | more)


@routes.get("budget/pdf/", "budget_pdf")
def pdf(request: HttpRequest) -> HttpResponse:
    _, content = _asked(request, lambda question: budget_pdf(question, service.budget(question)))
    return attachment(content, "estimate.pdf", "application/pdf") if content else _back(request)


@routes.post("budget/config/", "budget_config")
def config(request: HttpRequest) -> HttpResponse:
    try:
        return _back(
            request, **{k: v for file in uploads(request, "config") for k, v in size_in(*file).items()}
        )
    except BadInput as error:
        messages.error(request, str(error))
        return _back(request)


@routes.post("budget/rfp/", "budget_rfp")
def start(request: HttpRequest) -> HttpResponse:
    access.require_creator(actor := access.actor_of(request))
    _, rfp = _asked(request, lambda question: service.start_rfp(actor, question))
    if rfp is None:
        return _back(request)
    messages.success(
        request, say("The estimate is kept as a yardstick. Check the start date and exchange rates.")
    )
    return redirect(rfp)


@routes.get("rfps/<int:pk>/budget/", "yardstick")
def yardstick(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    found = compared(rfp)
    context: dict[str, Any] = {
        "note": found.note,
        "bids": [_bid(each, found.currency) for each in found.bids],
    }
    if found.estimate:
        context |= shown.context(Question.load(rfp.yardstick.spec["question"]), found.estimate)
    kinds = {
        (work.spec["model"], work.kind == "training") for work in rfp.workloads.all() if "model" in work.spec
    }
    awards = (each for kind in sorted(kinds) for each in past_awards(access.actor_of(request), *kind))
    context["awards"] = [each for each in awards if each.rfp != pk]
    return rfp_page(request, rfp, "reports/budget/yardstick.html", "offers", **context)


def _bid(bid: BidPlace, currency: str) -> dict[str, Any]:
    over = bid.over_budget
    yearly = "" if bid.yearly is None else shown.amount(bid.yearly, currency)
    against = (
        ""
        if over is None
        else (say("{0} over") if over > 0 else say("{0} under")).format(percent(abs(over), 2))
    )
    return {
        "bid": bid,
        "way": WAYS[bid.way],
        "yearly": yearly if bid.complete or not yearly else say("at least {0}", yearly),
        "market": _MARKET.get(bid.market or "", ""),
        "range": bid.reason or shown.yearly_range(bid.market_low, bid.market_high, currency),
        "against": against if bid.complete or not against else say("at least {0}", against),
    }
