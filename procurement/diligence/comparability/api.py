from django.shortcuts import get_object_or_404

from catalog.published.api import SweepShown, shown
from core.api.endpoint import Json
from core.api.shapes import describe, results, shape
from procurement.diligence.comparability import service
from procurement.diligence.comparability.review import reviews
from procurement.models import Offer, Workload
from procurement.records.access import EDITORS
from procurement.records.offers import part_of
from procurement.web.api import OFFER, Endpoint
from tco import case
from tco.case.inference import Acceptance
from tco.records import Entered, Text

Reviews = results(
    "Comparability",
    shape(
        "WorkloadComparability",
        workload=str,
        version=str | None,
        aspects=list[Json],
        suggestions=list[SweepShown],
    ),
)


class Accepting(Entered):
    reason: Text
    version: str = ""


class Attaching(Entered):
    benchmark: Text


class _OfferEndpoint(Endpoint):
    def target(self) -> tuple[Offer, Workload]:
        offer = self.offer(*EDITORS)
        return offer, get_object_or_404(offer.rfp.workloads, key=self.kwargs["workload"])


class OfferComparability(Endpoint, at=f"{OFFER}comparability/", name="offer_comparability"):
    @describe(Reviews)
    def get(self, pk: int, key: str) -> Json:
        """For each inference workload: the evidence against the work, and matching public benchmarks."""
        results: list[Json] = [
            {
                "workload": review.workload,
                "version": review.own.version if review.own else None,
                "aspects": [row.model_dump(mode="json") for row in review.own.aspects] if review.own else [],
                "suggestions": [shown(sweep) for sweep in review.suggestions],
            }
            for review in reviews(self.offer(), with_others=False)
        ]
        return {"results": results}


class DifferenceAcceptance(
    _OfferEndpoint, at=f"{OFFER}comparability/<str:workload>/acceptances/<str:aspect>/", name="acceptance"
):
    @describe(Acceptance, 201, takes=Accepting)
    def post(self, pk: int, key: str, workload: str, aspect: str) -> Json:
        """Accept a difference, in the name of whoever is signed in."""
        target = self.target()
        body = Accepting.load(self.body())
        return service.accept(self.actor, *target, aspect, body.reason, body.version).dump()

    @describe()
    def delete(self, pk: int, key: str, workload: str, aspect: str) -> None:
        service.take_back(self.actor, *self.target(), aspect)


class PublishedEvidence(
    _OfferEndpoint, at=f"{OFFER}comparability/<str:workload>/public/", name="evidence_published"
):
    @describe(case.EVIDENCE["inference"], takes=Attaching)
    def post(self, pk: int, key: str, workload: str) -> Json:
        """Replace the offer's evidence with a suggested public benchmark."""
        offer = service.use_published(self.actor, *self.target(), Attaching.load(self.body()).benchmark)
        return part_of(offer.spec, "evidence", workload)
