"""The sign-off page."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path
from django.views.decorators.http import require_POST, require_safe

from procurement import evaluations
from procurement.models import Evaluation, Rfp, lots
from procurement.models.signoff import APPROVERS, Proposal
from procurement.records import access
from procurement.tender.signoff import blocking, service
from procurement.web.pages import attempt, rfp_page
from tco.recommendation import top_options
from tco.words import say

_MIXES = {
    "cheapest": say("The cheapest award"),
    "single": say("The best award to one vendor"),
    "dual": say("With a second source"),
}


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, access.rfp_for(request.user, pk))


@require_POST
def propose(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, data = access.rfp_for(request.user, pk), _typed(request, "evaluation", "mix", "reason", "relaxed")
    picked = (each.split("|", 2) for each in request.POST.getlist("choice") if each and "mix" not in data)
    data["choices"] = [
        {k: v for k, v in zip(lots.Choice.model_fields, each, strict=False) if v} for each in picked
    ]
    return _act(
        request,
        rfp,
        lambda: service.propose(access.actor_of(request), rfp, data),
        say("The award is proposed."),
    )


@require_POST
def sign(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    proposal = _proposal(request, pk, number)
    data = _typed(request, "decision", "result_sha256", "comment", "role")
    data["accept"] = request.POST.getlist("accept")
    done = say("Your decision is recorded.")
    return _act(request, proposal.rfp, lambda: service.sign(access.actor_of(request), proposal, data), done)


@require_POST
def award(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    proposal, done = _proposal(request, pk, number), say("The award is made.")
    return _act(request, proposal.rfp, lambda: service.award(access.actor_of(request), proposal), done)


@require_POST
def retry(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    made = get_object_or_404(access.rfp_for(request.user, pk).awards, proposal__number=number)
    return _act(
        request, made.rfp, lambda: service.retry_reports(access.actor_of(request), made), say("Trying again.")
    )


@require_POST
def comment(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, data = access.rfp_for(request.user, pk), _typed(request, "text")
    return _act(
        request,
        rfp,
        lambda: service.comment(access.actor_of(request), rfp, data),
        say("Your comment is added."),
    )


def _proposal(request: HttpRequest, pk: int, number: int) -> Proposal:
    return get_object_or_404(access.rfp_for(request.user, pk).proposals, number=number)


def _typed(request: HttpRequest, *names: str) -> dict[str, Any]:
    return {name: text for name in names if (text := request.POST.get(name, "").strip())}


def _act(request: HttpRequest, rfp: Rfp, action: Callable[[], object], done: str) -> HttpResponse:
    if not attempt(request, lambda: action() or True, done):
        return _page(request, rfp)  # Not a redirect, so that what was typed stays.
    return redirect("procurement:signoff", rfp.pk)


def _page(request: HttpRequest, rfp: Rfp) -> HttpResponse:
    role, latest = access.role_in(request.user, rfp), evaluations.latest_finished(rfp)
    proposals = list(rfp.proposals.prefetch_related("signoffs"))
    made = list(rfp.awards.select_related("proposal").prefetch_related("reports__file"))
    context: dict[str, Any] = {
        "earlier": proposals[1:],
        "awards": made,
        "since_award": blocking.since_award(made[0].proposal) if made else [],
        "job": service.issuing_job(made[0]) if made else None,
        "comments": rfp.comments.all(),
        "typed": request.POST,
        "latest": latest,
        "can_propose": rfp.stage in service.OPEN_STAGES,
    }
    if proposals:
        context |= _review(request, proposals[0], role, bool(made) and made[0].proposal == proposals[0])
    if latest and role in access.EDITORS:
        context |= _choices(latest, request.POST.getlist("choice"))
    return rfp_page(request, rfp, "procurement/signoff/page.html", "signoff", **context)


def _review(request: HttpRequest, proposal: Proposal, role: str, awarded: bool) -> dict[str, Any]:
    signed, accepted = blocking.in_force(proposal), blocking.acceptances(proposal)
    found = [] if awarded else blocking.blockers(proposal, evaluations.is_current)
    own = signed[role].accepted if role in signed else []
    ticked = request.POST.getlist("accept") if "decision" in request.POST else own
    return {
        "proposal": proposal,
        "awarded": awarded,
        "blockers": [each for each in found if each.code != "condition"],
        "ready": not found,
        "lapsed": any(each.code in ("stale", "expired", "rejected") for each in found),
        "signoffs": [(each, signed.get(each)) for each in APPROVERS],
        "may_sign": role in APPROVERS and not awarded and not blocking.is_rejected(proposal),
        "conditions": [
            {"condition": c, "by": accepted.get(c.id), "open": c.open_to(role), "ticked": c.id in ticked}
            for c in lots.conditions(proposal.lots)
        ],
    }


def _choices(evaluation: Evaluation, typed: list[str]) -> dict[str, Any]:
    result, workloads = evaluation.outcome.skimmed(), []
    for workload in dict.fromkeys(option.workload for option in result.options):
        top, rows = top_options(result, workload), []
        for option in (each for each in result.ranking(workload) if each.rank):
            value, is_top = (
                f"{workload}|{option.offer}|{option.site or ''}",
                any(option is each for each in top),
            )
            rows.append(
                {
                    "value": value,
                    "option": option,
                    "cost": option.value("cost_per_result"),
                    "top": is_top,
                    "selected": value in typed if typed else is_top and option is top[0],
                }
            )
        workloads.append((workload, rows))
    split = result.split
    mixes = [
        (name, label, mix.present_cost)
        for name, label in _MIXES.items()
        if split and (mix := getattr(split, name)).lots
    ]
    return {"workloads": workloads, "mixes": mixes, "currency": result.currency}


_routes = [
    path("", page, name="signoff"),
    path("propose/", propose, name="propose"),
    path("comment/", comment, name="comment"),
    path("<int:number>/sign/", sign, name="sign"),
    path("<int:number>/award/", award, name="award"),
    path("<int:number>/retry/", retry, name="award_retry"),
]
urlpatterns = [path("rfps/<int:pk>/sign-off/", include(_routes))]
