import json
from pathlib import PurePosixPath

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.languages.fields import WordsJSONField
from core.models import StoredFile, User
from core.versioned import Versioned
from procurement.models.rfps import Rfp
from tco import case


class Benchmark(Versioned):
    holds = {"text": "benchmark"}
    rfp = models.ForeignKey(Rfp, models.CASCADE, related_name="benchmarks")
    name = models.CharField(max_length=500, help_text="What evidence gives as its `file`.")
    sha256 = models.CharField(max_length=64, help_text="Of the original file.")
    file = models.ForeignKey(
        StoredFile,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The copy without prompts, replies and keys. None when the runs came inside a case file.",
    )
    format = models.CharField(max_length=100, blank=True)
    warnings = WordsJSONField(default=list)
    run_count = models.PositiveIntegerField()
    # Text, since a vendor's file may hold characters that jsonb refuses.
    text = models.TextField(help_text="The record as JSON.")
    uploaded_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["rfp", "name"], name="one_benchmark_per_name")]

    def __str__(self) -> str:
        return PurePosixPath(self.name).name

    def get_absolute_url(self) -> str:
        return reverse("procurement:benchmark", args=[self.rfp_id, self.pk])

    def record(self) -> case.Benchmark:
        return case.Benchmark.load(json.loads(self.text))
