"""The Scoring tab, which members see."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path, reverse
from django.views.decorators.http import require_POST, require_safe

from core.forms.form import RecordForm
from core.models import User
from procurement.records import access, members, rules
from procurement.tender.scoring import briefs, service
from procurement.tender.scoring.board import Board, criteria_of
from procurement.web.pages import attempt, editable_rfp, form_page, layout_for, rfp_page
from tco.case.criteria import Criteria, Mark
from tco.names import GateName
from tco.records import About
from tco.scoring.templates import TEMPLATES, template
from tco.scoring.wording import METHODS, cost_anchors, scale
from tco.words import say

_PAGE = "procurement:scoring"


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    board, criteria = Board(rfp), criteria_of(rfp)
    seats = board.serving
    described = criteria and {
        "method": METHODS[criteria.price_method],
        "rows": [(item, scale(item)) for item in criteria.items],
        "must_pass": [GateName(name).label for name in criteria.must_pass],
        "lots": [
            (criteria.lot(row.key), cost_anchors(criteria, row.key, rfp.currency))
            for row in rfp.workloads.all()
        ],
    }
    return rfp_page(
        request,
        rfp,
        "procurement/scoring/page.html",
        "scoring",
        criteria=described,
        board=board,
        seats=seats,
        can_be_shown=any(question.can_be_shown for question in board.questions),
        seated=any(seat.user_id == request.user.pk for seat in seats),
        templates=TEMPLATES,
        locked=rules.are_locked(rfp),
        people=User.objects.filter(is_active=True).exclude(pk__in=[seat.user_id for seat in seats]),
    )


def edit_criteria(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), editable_rfp(request, pk)
    data = rfp.sections.get("criteria", {})
    if (name := request.GET.get("template")) in TEMPLATES:
        data = data | template(name).dump()
    lots = data.get("lots", [])
    named = {lot["workload"] for lot in lots}
    data = data | {"lots": lots + [{"workload": w.key} for w in rfp.workloads.all() if w.key not in named]}
    labels = {"lots.*.weights:key": About("Criterion"), "lots.*.weights.*": About("Weight")}
    form = RecordForm(
        request, Criteria, data, version=rfp.version, layout=replace(layout_for(rfp), labels=labels)
    )
    if form.submit(lambda typed, version: service.set_criteria(actor, rfp, typed, version)):
        messages.success(request, say("The criteria are saved."))
        return redirect(_PAGE, pk)
    intro = say("Set the cost anchors from your budget or public prices, before you see any bid.")
    back = reverse(_PAGE, args=[pk])
    return form_page(
        request, rfp, form, "scoring", heading=say("Scoring criteria"), intro=intro, cancel_url=back
    )


@require_POST
def remove_criteria(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), editable_rfp(request, pk)
    attempt(request, lambda: service.set_criteria(actor, rfp, None), say("The criteria are removed."))
    return redirect(_PAGE, pk)


@require_POST
def add_evaluator(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), editable_rfp(request, pk)
    name, blind = request.POST.get("user", ""), request.POST.get("prices") == "hidden"
    attempt(
        request,
        lambda: service.add_evaluator(actor, rfp, members.find_user(name), price_blind=blind),
        say("The evaluator is added."),
    )
    return redirect(_PAGE, pk)


@require_POST
def remove_evaluator(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), editable_rfp(request, pk)
    done = say("The evaluator is removed. The scores that they gave stay.")
    attempt(request, lambda: service.remove_evaluator(actor, rfp, request.POST.get("user", "")), done)
    return redirect(_PAGE, pk)


@require_POST
def show_scores(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), editable_rfp(request, pk)
    attempt(request, lambda: service.show_scores(actor, rfp), say("The scores are shown. Next, agree them."))
    return redirect(_PAGE, pk)


def brief(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    actor, rfp = access.actor_of(request), editable_rfp(request, pk)
    row = service.row_of(Board(rfp), key)
    record = row.offer.record()
    text, seen = row.brief.text if row.brief else briefs.draft(record), briefs.draft_sha256(record)
    if request.method == "POST":
        text, seen = request.POST.get("text", ""), request.POST.get("seen", "")
        done = say("The offer is released for scoring.")
        if attempt(request, lambda: service.release_brief(actor, rfp, key, {"text": text}, seen), done):
            return redirect(_PAGE, pk)
    return rfp_page(request, rfp, "procurement/scoring/brief.html", "scoring", row=row, text=text, seen=seen)


def agree(request: HttpRequest, pk: int, key: str, criterion: str) -> HttpResponse:
    actor, rfp = access.actor_of(request), access.rfp_for(request.user, pk)
    if request.method == "POST":
        access.require(actor, rfp, *access.EDITORS)
    question, form = service.question_of(Board(rfp), key, criterion), RecordForm(request, Mark)
    if form.submit(lambda data, _: service.agree(actor, rfp, key, criterion, data)):
        messages.success(request, say("The agreed score is recorded. Evaluate again to see its effect."))
        return redirect(_PAGE, pk)
    return rfp_page(request, rfp, "procurement/scoring/agree.html", "scoring", question=question, form=form)


_routes = [
    path("", page, name="scoring"),
    path("criteria/", edit_criteria, name="criteria"),
    path("criteria/remove/", remove_criteria, name="criteria_remove"),
    path("evaluators/", add_evaluator, name="evaluator_add"),
    path("evaluators/remove/", remove_evaluator, name="evaluator_remove"),
    path("show/", show_scores, name="scores_show"),
    path("offers/<str:key>/", brief, name="brief"),
    path("offers/<str:key>/<str:criterion>/", agree, name="score_agree"),
]
urlpatterns = [path("rfps/<int:pk>/scoring/", include(_routes))]
