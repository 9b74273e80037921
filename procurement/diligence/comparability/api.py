from django.shortcuts import get_object_or_404
from django.urls import include, path
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.published.api import SweepShown, shown
from core.api.endpoint import Json
from core.api.shapes import describe, results, shape
from procurement.diligence.comparability import service
from procurement.diligence.comparability.review import reviews
from procurement.models import Offer, Workload
from procurement.records.access import EDITORS
from procurement.web.api import Endpoint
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


class OfferComparability(_OfferEndpoint):
    @describe(Reviews)
    def get(self, request: Request, pk: int, key: str) -> Response:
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
        return Response({"results": results})


class DifferenceAcceptance(_OfferEndpoint):
    @describe(Acceptance, 201, takes=Accepting)
    def post(self, request: Request, pk: int, key: str, workload: str, aspect: str) -> Response:
        """Accept a difference, in the name of whoever is signed in."""
        target = self.target()
        body = Accepting.load(self.body())
        return Response(service.accept(self.actor, *target, aspect, body.reason, body.version).dump(), 201)

    @describe()
    def delete(self, request: Request, pk: int, key: str, workload: str, aspect: str) -> Response:
        service.take_back(self.actor, *self.target(), aspect)
        return Response(status=204)


class PublishedEvidence(_OfferEndpoint):
    @describe(case.EVIDENCE["inference"], takes=Attaching)
    def post(self, request: Request, pk: int, key: str, workload: str) -> Response:
        """Replace the offer's evidence with a suggested public benchmark."""
        offer = service.use_published(self.actor, *self.target(), Attaching.load(self.body()).benchmark)
        return Response(offer.spec["evidence"][workload])


_routes = [
    path("", OfferComparability.as_view(), name="offer_comparability"),
    path("<str:workload>/acceptances/<str:aspect>/", DifferenceAcceptance.as_view(), name="acceptance"),
    path("<str:workload>/public/", PublishedEvidence.as_view(), name="evidence_published"),
]
urlpatterns = [path("rfps/<int:pk>/offers/<str:key>/comparability/", include(_routes))]
