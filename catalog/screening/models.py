from django.db import models
from django.utils import timezone

from core.append_only import AppendOnly
from core.models import StoredFile, User


class PartyList(AppendOnly):
    """One edition of a list. The last one loaded of each family is in force."""

    FAMILIES = {"csl": "Consolidated Screening List", "sdn": "OFAC's SDN list"}

    family = models.CharField(max_length=3, choices=FAMILIES)
    date = models.DateField()
    origin = models.TextField(help_text="The files' names.")
    sha256 = models.CharField(max_length=64, help_text="Of the original; for several, of their hashes.")
    entries = models.PositiveIntegerField()
    aliases = models.PositiveIntegerField()
    sources = models.JSONField(help_text="The number of entries on each of its lists.")
    warnings = models.JSONField(default=list)
    content = models.ForeignKey(
        StoredFile, models.PROTECT, related_name="+", help_text="The entries as read."
    )
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.get_family_display()}, {self.date}"
