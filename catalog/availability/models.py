from django.db import models

from core.models import User
from core.versioned import Versioned
from tco.case.supply import CloudRegion, Observation
from tco.words import say


class AddedRegion(Versioned):
    """A deployment's own. It replaces a shipped region of the same provider and name."""

    holds = {"spec": "region"}
    key = models.TextField(unique=True)
    spec = models.JSONField()

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.key

    def record(self) -> CloudRegion:
        return CloudRegion.load(self.spec)


class StockReport(Versioned):
    holds = {"spec": "stock_report"}
    spec = models.JSONField()
    version = models.PositiveIntegerField(default=1)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return say("{0} from {1}, {2}", self.spec["system"], self.spec["provider"], self.spec["observed"])

    def record(self) -> Observation:
        return Observation.load(self.spec)
