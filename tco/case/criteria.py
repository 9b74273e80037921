"""The rules that offers are scored by, and the scores that evaluators agreed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from tco.case.rfp import Day
from tco.case.sourced import LARGEST, NonNegative, Positive
from tco.names import GateName
from tco.numbers import number
from tco.problems import Problem
from tco.records import (
    About,
    Entered,
    Key,
    Share,
    Text,
    Wording,
    advanced,
    check_pair,
    optional,
    refuse,
    repeated,
    rule,
)
from tco.words import joined, say

Measure = Literal[
    "cost_per_result",
    "delivery",
    "fabric",
    "software",
    "support",
    "security",
    "facility",
    "allocation_risk",
    "evaluators",
]
Points = Annotated[float, Field(ge=0, le=100)]
Anchor = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
if TYPE_CHECKING:
    ConditionalGate = str
else:
    ConditionalGate = Literal[tuple(gate.value for gate in GateName if gate != GateName.VALIDITY)]
_UNITS = say("Days to spare for delivery, per cent of room to grow for the facility, otherwise 0 to 100.")


def _check_sum(weights: Iterable[float], field: str) -> None:
    total = math.fsum(weights)
    if abs(total - 100) > 1e-9:
        raise refuse(say("The weights add up to {0}. They must add up to 100.", number(total, 12)), field)


USUAL_NAMES = {
    "cost": say("Cost per result"),
    "delivery": say("Delivery"),
    "fabric": say("Fabric"),
    "software": say("Software"),
    "support": say("Support"),
    "security": say("Security"),
    "facility": say("Facility"),
    "data-centre": say("Provider's facility"),
    "allocation": say("Allocation risk"),
    "supplier": say("Supplier risk"),
}


def _ours_if_usual(name: str, info: ValidationInfo) -> str:
    """A buyer's own criterion keeps its name in every language."""
    return usual if (usual := USUAL_NAMES.get(info.data.get("id", ""), "")) == name else name


class Criterion(Entered):
    id: Annotated[Key, About("Short name")]
    name: Annotated[Text, AfterValidator(_ours_if_usual), About("Name")]
    weight: Annotated[Points, About("Weight", help="Out of 100.")]
    measure: Measure = optional("Scored from", default="evaluators")
    worst: Anchor | None = advanced("Earns 0 points at", help=_UNITS)
    best: Anchor | None = advanced("Earns 100 points at")
    minimum: Points | None = advanced("Least points allowed", help="A gate: an offer under it can't win.")
    guide: Wording | None = advanced("Guide for evaluators", help="What earns 0, 50 and 100 points.")

    @rule
    def _anchors_suit_measure(self) -> None:
        check_pair(self, "worst", "best", say("Give both anchors, or neither."))
        if self.measure == "cost_per_result" and self.minimum is not None:
            raise refuse(say("Cost per result takes no minimum. Remove it."), "minimum")
        if self.worst is None or self.best is None:
            return
        if self.measure == "cost_per_result":
            raise refuse(say("Cost anchors are given for each workload. Remove these."), "worst")
        if self.measure == "evaluators":
            raise refuse(say("Evaluators give points directly. Describe the anchors in the guide."), "worst")
        if self.best <= self.worst:
            raise refuse(say("More is better here, so this must be above the anchor for 0 points."), "best")


class LotRules(Entered):
    workload: Annotated[Key, About("Workload")]
    best_cost: NonNegative | None = optional(
        "Cost that earns 100 points", "{currency}", "Per accepted million tokens or completed run."
    )
    worst_cost: Positive | None = optional("Cost that earns 0 points", "{currency}")
    weights: dict[Key, Points] = advanced(
        "Other weights for this workload", help="By the criterion's short name.", default={}
    )

    @rule
    def _ordered(self) -> None:
        check_pair(self, "best_cost", "worst_cost", say("Give both anchors, or neither."))
        if self.best_cost is not None and self.worst_cost is not None and self.best_cost >= self.worst_cost:
            raise refuse(say("Must be above the cost that earns 100 points."), "worst_cost")


class Criteria(Entered):
    price_method: Literal["fixed_anchors", "lowest_price_ratio"] = optional(
        "Scoring of cost",
        help="With fixed anchors, a new bid can't reorder the others.",
        default="fixed_anchors",
    )
    lots: tuple[LotRules, ...] = optional("Cost anchors, by workload", default=(), max_length=50)
    items: Annotated[tuple[Criterion, ...], Field(max_length=30), About("Criteria")]
    must_pass: tuple[ConditionalGate, ...] = optional(
        "Gates where a conditional pass is not enough",
        help="Failing any gate rules an offer out.",
        default=(),
    )
    abnormally_low: Share = optional(
        "Abnormally low", "share", "Flag a cost this far under the other vendors' median.", default=0.25
    )

    @rule
    def _whole(self) -> None:
        ids = [item.id for item in self.items]
        for place, names in (("items.{}.id", ids), ("lots.{}.workload", [lot.workload for lot in self.lots])):
            if index := repeated(names):
                raise refuse(say("{0} is listed twice. Keep one.", names[index]), place.format(index))
        _check_sum((item.weight for item in self.items), "items")
        for index, lot in enumerate(self.lots):
            if unknown := sorted(lot.weights.keys() - set(ids)):
                message = say("There is no criterion {0}. The criteria are: {1}.", unknown[0], joined(ids))
                raise refuse(message, f"lots.{index}.weights")
            _check_sum(self.weights(lot.workload), f"lots.{index}.weights")

    def lot(self, workload: str) -> LotRules:
        return next((lot for lot in self.lots if lot.workload == workload), LotRules(workload=workload))

    def weights(self, workload: str) -> list[float]:
        """In the order of `items`."""
        others = self.lot(workload).weights
        return [others.get(item.id, item.weight) for item in self.items]

    def lacks_anchors(self, workload: str) -> bool:
        weighed = zip(self.items, self.weights(workload), strict=True)
        return (
            self.price_method == "fixed_anchors"
            and self.lot(workload).best_cost is None
            and any(weight and item.measure == "cost_per_result" for item, weight in weighed)
        )


class Evaluator(Entered):
    name: Annotated[Text, AfterValidator(_ours_if_usual), About("Name")]
    price_blind: bool = optional("Scores without seeing prices", default=False)
    declared: Day | None = optional("Declared conflicts on")
    conflicts: tuple[Text, ...] = optional("Vendors that they have an interest in", default=())
    statement: Text | None = optional("The interest")


class Mark(Entered):
    points: Annotated[Points, About("Points", help="From 0 to 100.")]
    reason: Annotated[Text, About("Reason")]


class SignedMark(Mark):
    by: Annotated[Text, About("By")]
    date: Day | None = optional("Date")


class AgreedScore(SignedMark):
    offer: Annotated[Key, About("Offer")]
    criterion: Annotated[Key, About("Criterion")]
    originals: tuple[SignedMark, ...] = optional("Each evaluator's own score", default=())


class Panel(Entered):
    evaluators: tuple[Evaluator, ...] = optional("Evaluators", default=())
    agreed: tuple[AgreedScore, ...] = optional("Agreed scores", default=())


def scoring_problems(
    criteria: Criteria | None, panel: Panel, workloads: Sequence[str], offers: Sequence[str]
) -> Iterator[Problem]:
    for index, name in enumerate(lot.workload for lot in (criteria.lots if criteria else ())):
        if name not in workloads:
            message = say("The criteria name the workload {0}, which is not there. Change them.", name)
            yield Problem(f"criteria.lots.{index}.workload", message)
    measures = {item.id: item.measure for item in criteria.items} if criteria else {}
    seen = set()
    for index, (offer, criterion) in enumerate((score.offer, score.criterion) for score in panel.agreed):
        place = f"panel.agreed.{index}"
        if offer not in offers:
            yield Problem(f"{place}.offer", say("There is no offer {0}.", offer))
        elif criterion not in measures:
            yield Problem(f"{place}.criterion", say("There is no criterion {0}.", criterion))
        elif measures[criterion] == "cost_per_result":
            message = say("Cost per result is computed, so evaluators can't score it.")
            yield Problem(f"{place}.criterion", message)
        elif (offer, criterion) in seen:
            yield Problem(place, say("{0} has two agreed scores for {1}. Keep one.", offer, criterion))
        seen.add((offer, criterion))
