from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from procurement import members
from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json, one
from procurement.models import Rfp
from procurement.scoring import briefs, desk, service
from procurement.scoring.board import Board, Question
from tco.records import Entered
from tco.scoring.templates import TEMPLATES, template

_OBJECT = OpenApiTypes.OBJECT


class _Seating(Entered):
    price_blind: bool


class CriteriaTemplates(Endpoint):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request) -> Response:
        """Criteria to start from, by name. Add each workload's cost anchors under `lots`."""
        return Response({name: template(name).dump() for name in TEMPLATES})


class RfpCriteria(Endpoint):
    def shown(self, rfp: Rfp) -> Response:
        meta = {"version": rfp.version, "url": self.url("criteria", rfp.pk)}
        return one(rfp.sections.get("criteria", {}) | {"meta": meta})

    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The case file's `criteria` section."""
        return self.shown(self.rfp())

    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, pk: int) -> Response:
        rfp = self.rfp(*EDITORS)
        data, version = self.edit(rfp.sections.get("criteria", {}), rfp.version)
        return self.shown(service.set_criteria(self.actor, rfp, data, version))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        service.set_criteria(self.actor, self.rfp(*EDITORS), None)
        return Response(status=204)


def _question(question: Question) -> Json:
    return {
        "awaited": [seat.user.username for seat in question.awaited],
        "originals": [mark.record() for mark in question.revealed],
        "agreed": question.agreed and question.agreed.record(),
        "agreements": [agreement.record() for agreement in question.agreements],
    }


class ScoringPanel(Endpoint):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The evaluators, and each offer's scores. Originals appear once everyone has given theirs."""
        board = Board(self.rfp())
        evaluators = [{"user": seat.user.username, **seat.record()} for seat in board.seats if seat.active]
        offers = [
            {
                "id": row.offer.key,
                "released": row.brief is not None,
                "criteria": {question.criterion.id: _question(question) for question in row.questions},
            }
            for row in board.rows
        ]
        return Response({"evaluators": evaluators, "offers": offers})


class PanelEvaluator(Endpoint):
    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request, pk: int, username: str) -> Response:
        """Takes `price_blind`."""
        rfp = self.rfp(*EDITORS)
        blind = _Seating.load(self.body()).price_blind
        seat = service.add_evaluator(self.actor, rfp, members.find_user(username), price_blind=blind)
        return Response(seat.record(), 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, username: str) -> Response:
        service.remove_evaluator(self.actor, self.rfp(*EDITORS), username)
        return Response(status=204)


class OfferBrief(Endpoint):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int, key: str) -> Response:
        """The draft made from the offer, and the `text` that evaluators see, if it is released."""
        row = service.row_of(Board(self.rfp()), key)
        return Response({"draft": briefs.draft(row.offer.record()), "text": row.brief and row.brief.text})

    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, pk: int, key: str) -> Response:
        """Release `text` to the evaluators."""
        brief = service.release_brief(self.actor, self.rfp(*EDITORS), key, self.body("draft"))
        return Response({"text": brief.text})


class AgreedScore(Endpoint):
    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request, pk: int, key: str, criterion: str) -> Response:
        """Takes `points` and `reason`."""
        return Response(
            service.agree(self.actor, self.rfp(*EDITORS), key, criterion, self.body()).record(), 201
        )


class ScoreSheets(Endpoint):
    @extend_schema(operation_id="scoring_list", responses=_OBJECT)
    def get(self, request: Request) -> Response:
        """The RFPs that you evaluate."""
        return self.page(desk.seats_of(self.actor), lambda seat: {"id": seat.rfp_id, "title": seat.rfp.title})


class ScoreSheet(Endpoint):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """Your declaration, the briefs that you may read, and your own scores."""
        return Response(desk.sheet(self.actor, pk))


class ConflictDeclaration(Endpoint):
    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, pk: int) -> Response:
        """Takes `conflicts`, a list of vendors that may be empty, and `statement`."""
        desk.seat_for(self.actor, pk)
        return Response(desk.declare(self.actor, pk, self.body()).record())


class OwnScores(Endpoint):
    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request, pk: int, key: str) -> Response:
        """Takes `scores`: `points` and `reason` by criterion. They are final."""
        desk.seat_for(self.actor, pk)
        marks = desk.give_scores(self.actor, pk, key, self.body())
        return Response({"scores": {mark.criterion: mark.record() for mark in marks}}, 201)


_routes = [
    path("criteria/", RfpCriteria.as_view(), name="criteria"),
    path("panel/", ScoringPanel.as_view(), name="panel"),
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
