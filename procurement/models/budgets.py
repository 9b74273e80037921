from django.db import models

from core.append_only import AppendOnly
from core.versioned import Versioned
from procurement.models.rfps import Rfp


class Yardstick(AppendOnly, Versioned):
    """The estimate that an RFP began from. It holds figures and no offer, and no freeze reads it."""

    holds = {"spec": "yardstick"}
    rfp = models.OneToOneField(Rfp, models.PROTECT, related_name="yardstick")
    spec = models.JSONField(help_text="The question, the workload that it made, and the estimate.")

    def __str__(self) -> str:
        return f"Yardstick {self.rfp_id}"
