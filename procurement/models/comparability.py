from typing import Any

from django.db import models

from core.models import User
from core.versioned import Versioned
from procurement.models.offers import Offer
from procurement.models.parts import Workload
from procurement.models.rfps import Rfp
from tco.words import say


class AcceptedDifference(Versioned):
    """Kept apart from the offer, so that no edit, copy or import of one can name a person."""

    holds = {"spec": "acceptance"}
    offer = models.ForeignKey(Offer, models.CASCADE, related_name="acceptances")
    workload = models.ForeignKey(Workload, models.CASCADE, related_name="+")
    aspect = models.CharField(max_length=20)
    spec = models.JSONField(
        help_text="The record, less the names of its offer and workload, which may change."
    )
    accepted_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["offer", "workload", "aspect"], name="one_acceptance_per_aspect")
        ]

    def __str__(self) -> str:
        return say("{0} on {1}: {2}", self.offer, self.workload, self.aspect)


def acceptances_of(rfp: Rfp) -> dict[str, Any]:
    """An RFP's acceptances, as the part of a case that holds them."""
    rows = AcceptedDifference.objects.filter(offer__rfp=rfp, offer__withdrawn=False)
    found = [
        {"offer": row.offer.key, "workload": row.workload.key, **row.spec}
        for row in rows.select_related("offer", "workload")
    ]
    return {"acceptances": found} if found else {}
