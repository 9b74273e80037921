import json
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.languages.fields import WordsField, WordsJSONField
from core.models import Job, StoredFile, User
from core.versioned import Versioned
from procurement.models.rfps import Rfp
from tco.words import say


class Import(models.Model):
    """Files that were sent together."""

    rfp = models.ForeignKey(Rfp, models.CASCADE, related_name="imports")
    name = models.TextField()
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    folder = models.CharField(max_length=32, help_text="Where the originals wait until they are read.")
    problems = WordsJSONField(default=list)
    skipped = models.JSONField(default=list, help_text="Files of a folder or zip in no known format.")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("procurement:import", args=[self.rfp_id, self.pk])


class ItemState(models.TextChoices):
    WAITING = "waiting", say("Waiting")
    APPLIED = "applied", say("Applied")
    DISCARDED = "discarded", say("Discarded")


_FORMAT_NAMES = {
    "scan": say("scan"),
    "mail": say("mail"),
    "text": say("text"),
    "table": say("table"),
    "document": say("document"),
    "vendor response workbook": say("vendor response workbook"),
}
"""The others are names of tools and file types, which every language shares."""


class ImportItem(Versioned):
    """One thing that an import found: a quote, a load sweep, a price list."""

    holds = {"text": "import"}
    batch = models.ForeignKey(Import, models.CASCADE, related_name="items")
    rfp = models.ForeignKey(Rfp, models.CASCADE, related_name="import_items")
    name = models.TextField()
    kind = models.CharField(max_length=50)
    format = models.TextField()
    sha256 = models.CharField(max_length=64, help_text="Of the original.")
    hashes = models.JSONField(default=dict, help_text="Of each original, by its path.")
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    summary = WordsField()
    warnings = WordsJSONField(default=list)
    preview = WordsJSONField(default=dict)
    hints = models.JSONField(default=dict)
    # Text, since a vendor's file may hold characters that jsonb refuses.
    text = models.TextField(help_text="What its importer staged, as JSON.")
    state = models.CharField(max_length=20, choices=ItemState, default=ItemState.WAITING)
    outcome = WordsField(blank=True)
    outcome_url = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("procurement:import_item", args=[self.rfp_id, self.pk])

    @property
    def format_name(self) -> str:
        return _FORMAT_NAMES.get(self.format, self.format)

    @cached_property
    def data(self) -> Any:
        return json.loads(self.text)
