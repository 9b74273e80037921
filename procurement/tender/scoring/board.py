"""Where the panel's work stands: every live offer against every criterion that people can score."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from django.db.models import QuerySet

from procurement.models import Offer, Rfp
from procurement.models.scoring import Agreement, Brief, Mark, Seat, Showing
from procurement.tender.scoring.briefs import draft_sha256
from tco.case.criteria import Criteria, Criterion

J = TypeVar("J", Mark, Agreement, Showing)


def criteria_of(rfp: Rfp) -> Criteria | None:
    return Criteria.load(rfp.sections["criteria"]) if "criteria" in rfp.sections else None


def without_anchors(rfp: Rfp) -> list[str]:
    """The workloads that the criteria can't score yet."""
    criteria = criteria_of(rfp)
    return [row.key for row in rfp.workloads.all() if criteria.lacks_anchors(row.key)] if criteria else []


@dataclass(frozen=True)
class Question:
    """One offer on one criterion."""

    offer: Offer
    criterion: Criterion
    basis: str
    seats: list[Seat]
    serving: list[Seat]
    every_mark: list[Mark]
    showings: list[Showing]
    agreements: list[Agreement]

    @property
    def key(self) -> dict[str, Any]:
        """The columns by which a score, a showing or an agreement names it."""
        return {"offer": self.offer, "criterion": self.criterion.id, "basis": self.basis}

    @cached_property
    def recused(self) -> set[int]:
        latest = {seat.user_id: seat for seat in self.seats if seat.declared_on}
        return {user for user, seat in latest.items() if seat.conflicts_with(self.offer)}

    def mark_by(self, user_id: int) -> Mark | None:
        return next((m for m in self.every_mark if (m.by_id, m.basis) == (user_id, self.basis)), None)

    @property
    def given(self) -> list[Mark]:
        """Nothing may show these. See `revealed`."""
        return [m for m in self.every_mark if m.basis == self.basis and m.by_id not in self.recused]

    @property
    def revealed(self) -> list[Mark]:
        """Nobody sees a score until procurement shows them all, and nobody gives one after that."""
        shown = {user for one in self.showings if one.basis == self.basis for user in one.scorers}
        return [mark for mark in self.given if mark.by_id in shown]

    @property
    def awaited(self) -> list[Seat]:
        able = (seat for seat in self.serving if seat.user_id not in self.recused)
        return [] if self.revealed else [seat for seat in able if not self.mark_by(seat.user_id)]

    @property
    def can_be_shown(self) -> bool:
        return bool(self.given) and not self.awaited and not self.revealed

    @property
    def agreed(self) -> Agreement | None:
        """It lapses with a change to what was scored, or a conflict declared by someone who took part."""
        last = next((one for one in reversed(self.agreements) if one.basis == self.basis), None)
        return last if last and self.recused.isdisjoint([last.by_id, *last.scorers]) else None


@dataclass(frozen=True)
class Row:
    offer: Offer
    brief: Brief | None
    """None until it is released, and again once the offer's answers change."""
    questions: list[Question]


class _Stored:
    """The rows of several panels, each kind in one query and only once it is needed."""

    def __init__(self, rfps: Collection[Rfp]) -> None:
        self._rfps = rfps

    @cached_property
    def seats(self) -> list[Seat]:
        return list(Seat.objects.filter(rfp__in=self._rfps).select_related("user"))

    @cached_property
    def serving(self) -> list[Seat]:
        return list(Seat.serving().filter(rfp__in=self._rfps).select_related("user")) if self.seats else []

    @cached_property
    def offers(self) -> list[Offer]:
        return list(Offer.objects.filter(rfp__in=self._rfps, withdrawn=False))

    @cached_property
    def briefs(self) -> dict[tuple[int, str], Brief]:
        return {(b.offer_id, b.draft_sha256): b for b in Brief.objects.filter(offer__rfp__in=self._rfps)}

    @cached_property
    def marks(self) -> dict[tuple[int, str], list[Mark]]:
        return self._by_question(Mark.objects.select_related("by"))

    @cached_property
    def showings(self) -> dict[tuple[int, str], list[Showing]]:
        return self._by_question(Showing.objects.all())

    @cached_property
    def agreements(self) -> dict[tuple[int, str], list[Agreement]]:
        return self._by_question(Agreement.objects.select_related("by"))

    def _by_question(self, rows: QuerySet[J]) -> dict[tuple[int, str], list[J]]:
        found = defaultdict(list)
        for one in rows.filter(offer__rfp__in=self._rfps):
            found[one.offer_id, one.criterion].append(one)
        return found


class Board:
    def __init__(self, rfp: Rfp, stored: _Stored | None = None) -> None:
        self.rfp, self._stored = rfp, stored or _Stored([rfp])
        self.seats = [seat for seat in self._stored.seats if seat.rfp_id == rfp.pk]
        self.serving = [seat for seat in self._stored.serving if seat.rfp_id == rfp.pk]

    @classmethod
    def of_each(cls, rfps: Collection[Rfp]) -> dict[int, Self]:
        stored = _Stored(rfps)
        return {rfp.pk: cls(rfp, stored) for rfp in rfps}

    @cached_property
    def criteria(self) -> list[Criterion]:
        criteria = criteria_of(self.rfp)
        return [item for item in criteria.items if item.measure != "cost_per_result"] if criteria else []

    @cached_property
    def rows(self) -> list[Row]:
        stored, rows = self._stored, []
        for offer in (offer for offer in stored.offers if offer.rfp_id == self.rfp.pk):
            drafted = draft_sha256(offer.record())
            questions = [
                Question(
                    offer,
                    item,
                    hashlib.sha256(json.dumps([drafted, item.name, item.guide]).encode()).hexdigest(),
                    self.seats,
                    self.serving,
                    stored.marks[offer.pk, item.id],
                    stored.showings[offer.pk, item.id],
                    stored.agreements[offer.pk, item.id],
                )
                for item in self.criteria
            ]
            rows.append(Row(offer, stored.briefs.get((offer.pk, drafted)), questions))
        return rows

    @property
    def questions(self) -> list[Question]:
        return [question for row in self.rows for question in row.questions]

    @property
    def vendors(self) -> list[str]:
        return sorted({row.offer.record().vendor for row in self.rows})


def panel_of(rfp: Rfp) -> dict[str, Any]:
    """The part of a case that holds the panel. A score that is not yet agreed stays out."""
    board = Board(rfp)
    if not board.seats:
        return {}
    agreed = [
        {"offer": question.offer.key, "criterion": question.criterion.id, **question.agreed.record()}
        for question in board.questions
        if question.agreed
    ]
    evaluators = [seat.record() for seat in board.seats if seat in board.serving or seat.declared_on]
    return {"panel": {"evaluators": evaluators, "agreed": agreed}}
