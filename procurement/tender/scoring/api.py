from datetime import date

from django.urls import include, path
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.endpoint import Json, one
from core.api.shapes import Meta, Open, Page, by_name, describe, list_of, shape
from procurement.models import Rfp
from procurement.records import members
from procurement.records.access import EDITORS
from procurement.tender.scoring import briefs, desk, service
from procurement.tender.scoring.board import Board, Question
from procurement.web.api import Endpoint
from tco.case.criteria import Criteria, Mark
from tco.records import Entered
from tco.scoring.templates import TEMPLATES, template

_optional: Json = {name: (field.annotation, None) for name, field in Criteria.model_fields.items()}
CriteriaShown = shape("CriteriaShown", **_optional, meta=Meta)
SeatShown = shape("EvaluatorSeat", Open, name=str, price_blind=bool)
ScoreShown = shape("GivenScore", Open, points=float, reason=str, by=str, date=date)
_Progress = shape(
    "CriterionScores",
    awaited=list[str],
    can_be_shown=bool,
    originals=list_of(ScoreShown),
    agreed=ScoreShown | None,
    agreements=list_of(ScoreShown),
)
PanelShown = shape(
    "ScoringPanel",
    evaluators=list_of(SeatShown),
    offers=list_of(shape("ScoredOffer", id=str, released=bool, criteria=by_name(_Progress))),
)
SheetShown = shape(
    "ScoreSheet", SeatShown, id=int, title=str, vendors=list[str], must_declare=bool, offers=list[Json]
)


class Seating(Entered):
    price_blind: bool


class CriteriaTemplates(Endpoint):
    @describe(dict[str, Criteria])
    def get(self, request: Request) -> Response:
        """Criteria to start from, by name. Add each workload's cost anchors under `lots`."""
        return Response({name: template(name).dump() for name in TEMPLATES})


class RfpCriteria(Endpoint):
    def shown(self, rfp: Rfp) -> Response:
        meta = {"version": rfp.version, "url": self.url("criteria", rfp.pk)}
        return one(rfp.sections.get("criteria", {}) | {"meta": meta})

    @describe(CriteriaShown)
    def get(self, request: Request, pk: int) -> Response:
        """The case file's `criteria` section."""
        return self.shown(self.rfp())

    @describe(CriteriaShown, takes=Criteria)
    def put(self, request: Request, pk: int) -> Response:
        rfp = self.rfp(*EDITORS)
        data, version = self.edit(rfp.sections.get("criteria", {}), rfp.version)
        return self.shown(service.set_criteria(self.actor, rfp, data, version))

    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        service.set_criteria(self.actor, self.rfp(*EDITORS), None)
        return Response(status=204)


def _question(question: Question) -> Json:
    return {
        "awaited": [seat.user.username for seat in question.awaited],
        "can_be_shown": question.can_be_shown,
        "originals": [mark.record() for mark in question.revealed],
        "agreed": question.agreed and question.agreed.record(),
        "agreements": [agreement.record() for agreement in question.agreements],
    }


class ScoringPanel(Endpoint):
    @describe(PanelShown)
    def get(self, request: Request, pk: int) -> Response:
        """The evaluators, and each offer's scores. Originals appear once they are shown, or agreed."""
        board = Board(self.rfp())
        evaluators = [{"user": seat.user.username, **seat.record()} for seat in board.serving]
        offers = [
            {
                "id": row.offer.key,
                "released": row.brief is not None,
                "criteria": {question.criterion.id: _question(question) for question in row.questions},
            }
            for row in board.rows
        ]
        return Response({"evaluators": evaluators, "offers": offers})


class PanelShowing(Endpoint):
    @describe()
    def post(self, request: Request, pk: int) -> Response:
        """Show the scores wherever the whole panel has given them. Nobody can score those afterwards."""
        service.show_scores(self.actor, self.rfp(*EDITORS))
        return Response(status=204)


class PanelEvaluator(Endpoint):
    @describe(SeatShown, 201, takes=Seating)
    def post(self, request: Request, pk: int, username: str) -> Response:
        rfp = self.rfp(*EDITORS)
        blind = Seating.load(self.body()).price_blind
        seat = service.add_evaluator(self.actor, rfp, members.find_user(username), price_blind=blind)
        return Response(seat.record(), 201)

    @describe()
    def delete(self, request: Request, pk: int, username: str) -> Response:
        service.remove_evaluator(self.actor, self.rfp(*EDITORS), username)
        return Response(status=204)


class OfferBrief(Endpoint):
    @describe(shape("Brief", draft=str, text=str | None))
    def get(self, request: Request, pk: int, key: str) -> Response:
        """The draft made from the offer, and the `text` that evaluators see, if it is released."""
        row = service.row_of(Board(self.rfp()), key)
        return Response({"draft": briefs.draft(row.offer.record()), "text": row.brief and row.brief.text})

    @describe(service.Release, takes=service.Release)
    def put(self, request: Request, pk: int, key: str) -> Response:
        """Release `text` to the evaluators."""
        brief = service.release_brief(self.actor, self.rfp(*EDITORS), key, self.body("draft"))
        return Response({"text": brief.text})


class AgreedScore(Endpoint):
    @describe(ScoreShown, 201, takes=Mark)
    def post(self, request: Request, pk: int, key: str, criterion: str) -> Response:
        return Response(
            service.agree(self.actor, self.rfp(*EDITORS), key, criterion, self.body()).record(), 201
        )


class ScoreSheets(Endpoint):
    @describe(Page(shape("EvaluatedRfp", id=int, title=str)))
    def get(self, request: Request) -> Response:
        """The RFPs that you evaluate."""
        return self.page(desk.seats_of(self.actor), lambda seat: {"id": seat.rfp_id, "title": seat.rfp.title})


class ScoreSheet(Endpoint):
    @describe(SheetShown)
    def get(self, request: Request, pk: int) -> Response:
        """Your declaration, the briefs that you may read, and your own scores."""
        return Response(desk.sheet(self.actor, pk))


class ConflictDeclaration(Endpoint):
    def lock(self) -> None:
        desk.seat_for(self.actor, self.kwargs["pk"])  # an evaluator need not be a member

    @describe(SeatShown, takes=desk.Declaration)
    def put(self, request: Request, pk: int) -> Response:
        """Takes `conflicts`, a list of vendors that may be empty, and `statement`."""
        desk.seat_for(self.actor, pk)
        return Response(desk.declare(self.actor, pk, self.body()).record())


class OwnScores(Endpoint):
    @describe(shape("GivenScores", scores=by_name(ScoreShown)), 201, takes=desk.Marks)
    def post(self, request: Request, pk: int, key: str) -> Response:
        """Takes `scores`: `points` and `reason` by criterion. They are final."""
        desk.seat_for(self.actor, pk)
        marks = desk.give_scores(self.actor, pk, key, self.body())
        return Response({"scores": {mark.criterion: mark.record() for mark in marks}}, 201)


_routes = [
    path("criteria/", RfpCriteria.as_view(), name="criteria"),
    path("panel/", ScoringPanel.as_view(), name="panel"),
    path("panel/show/", PanelShowing.as_view(), name="scores_show"),
    path("panel/evaluators/<str:username>/", PanelEvaluator.as_view(), name="evaluator"),
    path("offers/<str:key>/brief/", OfferBrief.as_view(), name="brief"),
    path("offers/<str:key>/scores/<str:criterion>/", AgreedScore.as_view(), name="score_agree"),
]
urlpatterns = [
    path("rfps/<int:pk>/", include(_routes)),
    path("criteria-templates/", CriteriaTemplates.as_view(), name="criteria_templates"),
    path("scoring/", ScoreSheets.as_view(), name="score_sheets"),
    path("scoring/<int:pk>/", ScoreSheet.as_view(), name="score_sheet"),
    path("scoring/<int:pk>/declaration/", ConflictDeclaration.as_view(), name="declaration"),
    path("scoring/<int:pk>/offers/<str:key>/", OwnScores.as_view(), name="score_offer"),
]
