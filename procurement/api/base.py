"""What the endpoints of an RFP share."""

from collections.abc import Callable

from django.shortcuts import get_object_or_404

from core import audit, jobs
from core.api import endpoint
from core.api.endpoint import Json, one
from core.models import Job
from procurement import access
from procurement.editing import locked
from procurement.models import Offer, Rfp

__all__ = ["Endpoint", "Json", "one", "retrying"]


class Endpoint(endpoint.Endpoint):
    def rfp(self, *roles: str) -> Rfp:
        return access.rfp_for(self.actor, self.kwargs["pk"], *roles)

    def offer(self, *roles: str) -> Offer:
        return get_object_or_404(self.rfp(*roles).offers, key=self.kwargs["key"])

    def url(self, route: str, *args: object) -> str:
        return self.link(f"procurement_api:{route}", *args)

    def lock(self) -> None:
        self.rfp().refresh_from_db(from_queryset=Rfp.objects.select_for_update())


def retrying(view: endpoint.Endpoint, rfp: Rfp, job: Job, *roles: str) -> Callable[[], None]:
    """For a job whose subject has no service that tries it again."""

    def retry() -> None:
        with locked(view.actor, rfp, *roles):
            if jobs.retry(job):
                audit.record(view.actor, "job.retried", rfp.scope, job, after={"work": job.handler})

    return retry
