import datetime
from typing import Any

from django.db import models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.append_only import AppendOnly, Logged
from core.languages.fields import WordsJSONField
from core.models import StoredFile, User
from tco.words import say


class Editions(models.Manager["PartyList"]):
    def get_queryset(self) -> models.QuerySet["PartyList"]:
        last = ListCorrection.objects.filter(edition=OuterRef("pk")).order_by("-id")
        corrected: dict[str, Any] = {
            "dated": Coalesce(Subquery(last.values("date")[:1]), "date"),
            "withdrawn": Coalesce(Subquery(last.values("withdrawn")[:1]), False),
        }
        return super().get_queryset().annotate(**corrected)


class PartyList(AppendOnly):
    """One edition of a list. The newest of each family is in force, unless it is withdrawn."""

    dated: datetime.date
    """Its date, as corrected."""
    withdrawn: bool

    FAMILIES = {"csl": "Consolidated Screening List", "sdn": say("OFAC's SDN list")}

    family = models.CharField(max_length=3, choices=FAMILIES)
    date = models.DateField()
    origin = models.TextField(help_text="The files' names.")
    sha256 = models.CharField(max_length=64, help_text="Of the original; for several, of their hashes.")
    entries = models.PositiveIntegerField()
    aliases = models.PositiveIntegerField()
    sources = models.JSONField(help_text="The number of entries on each of its lists.")
    warnings = WordsJSONField(default=list)
    content = models.ForeignKey(
        StoredFile, models.PROTECT, related_name="+", help_text="The entries as read."
    )
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)

    objects = Editions()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return say("{0}, {1}", self.get_family_display(), self.dated)


class ListCorrection(Logged):
    """The last one for an edition holds."""

    edition = models.ForeignKey(PartyList, models.PROTECT, related_name="corrections")
    date = models.DateField()
    withdrawn = models.BooleanField()
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.reason
