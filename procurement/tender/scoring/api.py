from datetime import date

from core.api.endpoint import Json
from core.api.shapes import Meta, Open, Page, by_name, describe, list_of, shape
from procurement.models import Rfp
from procurement.records import members
from procurement.records.access import EDITORS
from procurement.tender.scoring import briefs, desk, service
from procurement.tender.scoring.board import Board, Question
from procurement.web.api import OFFER, RFP, Endpoint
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


class CriteriaTemplates(Endpoint, at="criteria-templates/", name="criteria_templates"):
    @describe(dict[str, Criteria])
    def get(self) -> Json:
        """Criteria to start from, by name. Add each workload's cost anchors under `lots`."""
        return {name: template(name).dump() for name in TEMPLATES}


class RfpCriteria(Endpoint, at=f"{RFP}criteria/", name="criteria"):
    def shown(self, rfp: Rfp) -> Json:
        meta = {"version": rfp.version, "url": self.url("criteria", rfp.pk)}
        return {**rfp.sections.get("criteria", {}), "meta": meta}

    @describe(CriteriaShown)
    def get(self, pk: int) -> Json:
        """The case file's `criteria` section."""
        return self.shown(self.rfp())

    @describe(CriteriaShown, takes=Criteria)
    def put(self, pk: int) -> Json:
        rfp = self.rfp(*EDITORS)
        data, version = self.edit(rfp.sections.get("criteria", {}), rfp.version)
        return self.shown(service.set_criteria(self.actor, rfp, data, version))

    @describe()
    def delete(self, pk: int) -> None:
        service.set_criteria(self.actor, self.rfp(*EDITORS), None)


def _question(question: Question) -> Json:
    return {
        "awaited": [seat.user.username for seat in question.awaited],
        "can_be_shown": question.can_be_shown,
        "originals": [mark.record() for mark in question.revealed],
        "agreed": question.agreed and question.agreed.record(),
        "agreements": [agreement.record() for agreement in question.agreements],
    }


class ScoringPanel(Endpoint, at=f"{RFP}panel/", name="panel"):
    @describe(PanelShown)
    def get(self, pk: int) -> Json:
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
        return {"evaluators": evaluators, "offers": offers}


class PanelShowing(Endpoint, at=f"{RFP}panel/show/", name="scores_show"):
    @describe()
    def post(self, pk: int) -> None:
        """Show the scores wherever the whole panel has given them. Nobody can score those afterwards."""
        service.show_scores(self.actor, self.rfp(*EDITORS))


class PanelEvaluator(Endpoint, at=f"{RFP}panel/evaluators/<str:username>/", name="evaluator"):
    @describe(SeatShown, 201, takes=Seating)
    def post(self, pk: int, username: str) -> Json:
        rfp = self.rfp(*EDITORS)
        blind = Seating.load(self.body()).price_blind
        seat = service.add_evaluator(self.actor, rfp, members.find_user(username), price_blind=blind)
        return seat.record()

    @describe()
    def delete(self, pk: int, username: str) -> None:
        service.remove_evaluator(self.actor, self.rfp(*EDITORS), username)


class OfferBrief(Endpoint, at=f"{OFFER}brief/", name="brief"):
    @describe(shape("Brief", draft=str, text=str | None))
    def get(self, pk: int, key: str) -> Json:
        """The draft made from the offer, and the `text` that evaluators see, if it is released."""
        row = service.row_of(Board(self.rfp()), key)
        return {"draft": briefs.draft(row.offer.record()), "text": row.brief and row.brief.text}

    @describe(service.Release, takes=service.Release)
    def put(self, pk: int, key: str) -> Json:
        """Release `text` to the evaluators."""
        brief = service.release_brief(self.actor, self.rfp(*EDITORS), key, self.body("draft"))
        return {"text": brief.text}


class AgreedScore(Endpoint, at=f"{OFFER}scores/<str:criterion>/", name="score_agree"):
    @describe(ScoreShown, 201, takes=Mark)
    def post(self, pk: int, key: str, criterion: str) -> Json:
        return service.agree(self.actor, self.rfp(*EDITORS), key, criterion, self.body()).record()


class ScoreSheets(Endpoint, at="scoring/", name="score_sheets"):
    @describe(Page(shape("EvaluatedRfp", id=int, title=str)))
    def get(self) -> Json:
        """The RFPs that you evaluate."""
        return self.page(desk.seats_of(self.actor), lambda seat: {"id": seat.rfp_id, "title": seat.rfp.title})


class ScoreSheet(Endpoint, at="scoring/<int:pk>/", name="score_sheet"):
    @describe(SheetShown)
    def get(self, pk: int) -> Json:
        """Your declaration, the briefs that you may read, and your own scores."""
        return desk.sheet(self.actor, pk)


class ConflictDeclaration(Endpoint, at="scoring/<int:pk>/declaration/", name="declaration"):
    def lock(self) -> None:
        desk.seat_for(self.actor, self.kwargs["pk"])  # an evaluator need not be a member

    @describe(SeatShown, takes=desk.Declaration)
    def put(self, pk: int) -> Json:
        """Takes `conflicts`, a list of vendors that may be empty, and `statement`."""
        desk.seat_for(self.actor, pk)
        return desk.declare(self.actor, pk, self.body()).record()


class OwnScores(Endpoint, at="scoring/<int:pk>/offers/<str:key>/", name="score_offer"):
    @describe(shape("GivenScores", scores=by_name(ScoreShown)), 201, takes=desk.Marks)
    def post(self, pk: int, key: str) -> Json:
        """Takes `scores`: `points` and `reason` by criterion. They are final."""
        desk.seat_for(self.actor, pk)
        marks = desk.give_scores(self.actor, pk, key, self.body())
        return {"scores": {mark.criterion: mark.record() for mark in marks}}
