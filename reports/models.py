"""Sealed reports. One is rendered once, and always served as those bytes."""

from django.db import models

from core import audit, files
from core.append_only import Logged
from core.models import StoredFile
from procurement.models import Evaluation
from procurement.models.signoff import Award


class Report(Logged):
    class Status(models.TextChoices):
        DRAFT = "draft"
        ISSUED = "issued"

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="reports")
    kind = models.CharField(max_length=40, default="scorecard")
    status = models.CharField(max_length=20, choices=Status, default=Status.DRAFT)
    award = models.ForeignKey(Award, models.PROTECT, null=True, related_name="reports")
    vendor = models.TextField(blank=True, help_text="Whom a debrief is for.")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["evaluation", "kind"],
                condition=models.Q(status="draft"),
                name="one_draft_of_each_kind",
            ),
            models.UniqueConstraint(
                fields=["award", "kind", "vendor"], name="one_report_per_award_and_reader"
            ),
        ]

    def __str__(self) -> str:
        return self.file.name

    def keep(self, name: str, content: bytes, action: str) -> dict[str, int]:
        """Saves it with its file, under `action` in the audit trail. Gives its job's result."""
        self.file = files.store(name, content)
        self.save()
        audit.record(None, action, self.evaluation.rfp.scope, self, after={"sha256": self.file.sha256})
        return {"report": self.pk}
