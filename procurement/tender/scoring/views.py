"""The Scoring tab, which members see."""

from django.http import HttpResponse

from core.forms.form import RecordForm
from core.models import User
from procurement.records import access, members, rules
from procurement.tender.scoring import briefs, service
from procurement.tender.scoring.board import Board, criteria_of
from procurement.web.visits import RFP, Routes, Visit
from tco.case.criteria import Criteria, Mark
from tco.names import GateName
from tco.records import About
from tco.scoring.templates import TEMPLATES, template
from tco.scoring.wording import METHODS, cost_anchors, scale
from tco.words import say, spelled

routes = Routes(f"{RFP}scoring/", "scoring")


@routes.get("", "scoring")
def page(visit: Visit) -> HttpResponse:
    rfp = visit.rfp
    board, criteria = Board(rfp), criteria_of(rfp)
    seats = board.serving
    described = criteria and {
        "method": METHODS[criteria.price_method],
        "rows": [(item, scale(item)) for item in criteria.items],
        "must_pass": [GateName(name).label for name in criteria.must_pass],
        "lots": [
            (
                row.key,
                cost_anchors(criteria, row.key, rfp.currency),
                [(x.name, own[x.id]) for x in criteria.items if x.id in own],
            )
            for row in rfp.workloads.all()
            for own in [criteria.lot(row.key).weights]
        ],
    }
    return visit.page(
        "scoring/page.html",
        criteria=described,
        board=board,
        seats=seats,
        can_be_shown=any(question.can_be_shown for question in board.questions),
        seated=any(seat.user_id == visit.actor.pk for seat in seats),
        templates=TEMPLATES,
        locked=rules.are_locked(rfp),
        people=User.objects.filter(is_active=True).exclude(pk__in=[seat.user_id for seat in seats]),
    )


@routes.form("criteria/", "criteria")
def edit_criteria(visit: Visit) -> HttpResponse:
    rfp, data = visit.rfp, visit.rfp.sections.get("criteria", {})
    if (name := visit.request.GET.get("template")) in TEMPLATES:
        data = data | template(name).dump()
    lots = data.get("lots", [])
    named = {lot["workload"] for lot in lots}
    data = data | {"lots": lots + [{"workload": w.key} for w in rfp.workloads.all() if w.key not in named]}
    labels = {"lots.*.weights:key": About("Criterion"), "lots.*.weights.*": About("Weight")}
    form = visit.form(Criteria, data, rfp.version, labels=labels)
    if form.submit(lambda typed, version: service.set_criteria(visit.actor, rfp, typed, version)):
        return visit.leave(say("The criteria are saved."))
    intro = say("Set the cost anchors from your budget or public prices, before you see any bid.")
    return visit.form_page(form, say("Scoring criteria"), intro)


@routes.button("criteria/remove/", "criteria_remove")
def remove_criteria(visit: Visit) -> str:
    service.set_criteria(visit.actor, visit.rfp, None)
    return say("The criteria are removed.")


@routes.button("evaluators/", "evaluator_add")
def add_evaluator(visit: Visit) -> str:
    user = members.find_user(visit.typed("user"))
    service.add_evaluator(visit.actor, visit.rfp, user, price_blind=visit.typed("prices") == "hidden")
    return say("The evaluator is added.")


@routes.button("evaluators/remove/", "evaluator_remove")
def remove_evaluator(visit: Visit) -> str:
    service.remove_evaluator(visit.actor, visit.rfp, visit.typed("user"))
    return say("The evaluator is removed. The scores that they gave stay.")


@routes.button("show/", "scores_show")
def show_scores(visit: Visit) -> str:
    service.show_scores(visit.actor, visit.rfp)
    return say("The scores are shown. Next, agree them.")


@routes.form("offers/<str:key>/", "brief")
def brief(visit: Visit, key: str) -> HttpResponse:
    row = service.row_of(Board(visit.rfp), key)
    record = row.offer.record()
    text, seen = row.brief.text if row.brief else briefs.draft(record, spelled), briefs.draft_sha256(record)
    if visit.posting:
        text, seen = visit.typed("text"), visit.typed("seen")
        if visit.attempt(lambda: service.release_brief(visit.actor, visit.rfp, key, {"text": text}, seen)):
            return visit.leave(say("The offer is released for scoring."))
    return visit.page("scoring/brief.html", row=row, text=text, seen=seen)


@routes.page("offers/<str:key>/<str:criterion>/", "score_agree", sends=access.EDITORS)
def agree(visit: Visit, key: str, criterion: str) -> HttpResponse:
    question, form = service.question_of(Board(visit.rfp), key, criterion), RecordForm(visit.request, Mark)
    if form.submit(lambda data, _: service.agree(visit.actor, visit.rfp, key, criterion, data)):
        return visit.leave(say("The agreed score is recorded. Evaluate again to see its effect."))
    return visit.page("scoring/agree.html", question=question, form=form)
