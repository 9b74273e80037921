"""Both keep JSON as text: jsonb doesn't keep bytes, and the digests are of bytes."""

import json

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.append_only import AppendOnly
from core.models import Job, User
from procurement.models.result_text import skimmed
from procurement.models.rfps import Rfp
from tco.case import Case
from tco.results import Result


class Evaluation(AppendOnly):
    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="evaluations")
    number = models.PositiveIntegerField(help_text="Counts from 1 within its RFP.")
    case_json = models.TextField()
    case_sha256 = models.CharField(max_length=64)
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["rfp", "number"], name="one_evaluation_per_number")]

    def __str__(self) -> str:
        return f"Evaluation {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("procurement:evaluation", args=[self.pk])

    def case(self) -> Case:
        return Case.load(json.loads(self.case_json))

    def result(self) -> Result | None:
        """None until its job is done."""
        stored = EvaluationResult.objects.filter(evaluation=self).first()
        return stored.result() if stored else None

    def skimmed_result(self) -> Result | None:
        """The same for a page, which reads few nodes of the traces and writes none out."""
        text = EvaluationResult.objects.filter(evaluation=self).values_list("result_json", flat=True).first()
        return skimmed(text) if text else None

    @property
    def identity(self) -> tuple[object, ...]:
        """A key for what is made of it. The id alone may come again after a restore."""
        return self.pk, self.case_sha256, self.created_at


class EvaluationResult(AppendOnly):
    evaluation = models.OneToOneField(Evaluation, models.PROTECT, related_name="outcome")
    result_json = models.TextField()
    sha256 = models.CharField(max_length=64)
    method = models.PositiveIntegerField(help_text="The version of the arithmetic.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Result {self.sha256[:12]}"

    def result(self) -> Result:
        return Result.load(json.loads(self.result_json))
