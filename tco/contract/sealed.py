"""All that a review is computed from beside its evaluation, to travel in its PDF."""

from collections.abc import Sequence
from dataclasses import replace

from tco.case import Case
from tco.contract.promise import Ordered, Promise
from tco.contract.records import Cost, Head, Outage, Terms, Work
from tco.contract.review import Actuals, Review, review
from tco.records import Record
from tco.results import Key, Result


class OrderedLot(Record):
    key: Key
    shared: bool
    units: int | None
    share: float
    present_cost: float | None


class SealedReview(Record):
    lots: tuple[OrderedLot, ...]
    terms: Terms
    costs: dict[str, dict[Head, tuple[Cost, ...]]]
    work: dict[str, dict[str, Work]]
    outages: tuple[Outage, ...]
    speeds: dict[str, float]
    review: Review

    @classmethod
    def of(cls, lots: Sequence[Ordered], terms: Terms, actuals: Actuals, found: Review) -> "SealedReview":
        own = [{name: getattr(lot, name) for name in OrderedLot.model_fields} for lot in lots]
        return cls.load({"lots": own, "terms": terms, "review": found, **vars(actuals)})

    def recomputed(self, case: Case, result: Result) -> Review:
        promise = Promise.of(case, result, self.lots)
        promise = replace(promise, start=self.terms.start or promise.start)
        return review(promise, self.terms, Actuals(self.costs, self.work, self.outages, self.speeds))
