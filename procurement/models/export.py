"""Legal's own rows. No edit, copy or import of an offer writes them."""

import datetime
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from core.append_only import AppendOnly, Logged
from core.languages.fields import WordsField
from core.models import StoredFile, User
from core.versioned import Versioned
from procurement.models.offers import Offer, OfferRevision
from tco.case.export import Licence, Ruling
from tco.words import say, spelled


class Determination(Logged, Versioned):
    holds = {"spec": "ruling", "grounds": "grounds"}
    offer = models.ForeignKey(Offer, models.PROTECT, related_name="determinations")
    revision = models.ForeignKey(OfferRevision, models.PROTECT, related_name="+")
    place = models.TextField(blank=True, help_text="A site's id or a region's name.")
    spec = models.JSONField()
    outcome = models.CharField(max_length=40)
    basis = models.CharField(max_length=65)
    grounds = models.JSONField(null=True, help_text="The facts and the effects of rules that it answers.")
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    decided_by_name = models.TextField()

    def __str__(self) -> str:
        return say("{0} at {1}", self.offer, self.place) if self.place else str(self.offer)

    @property
    def day(self) -> datetime.date:
        return timezone.localdate(self.created_at)

    @cached_property
    def ruling(self) -> Ruling:
        return Ruling.load(self.spec)


class Reopening(AppendOnly):
    """For good: undoing the change does not bring the determination back."""

    determination = models.OneToOneField(Determination, models.PROTECT, related_name="reopening")
    cause = WordsField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.cause


class LicenceRecord(Versioned):
    """One licence, from its application on, whichever offers and RFPs use it."""

    holds = {"spec": "paper"}
    key = models.TextField(blank=True, help_text="Its number, without case, spaces or punctuation.")
    country = models.CharField(max_length=2)
    spec = models.JSONField()
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key", "country"], condition=~models.Q(key=""), name="one_licence_per_number"
            )
        ]

    def __str__(self) -> str:
        return str(self.spec.get("number") or f"#{self.pk}")

    @property
    def terms(self) -> Licence:
        return Licence.load(self.spec)


class KeptPapers(models.Manager["Paper"]):
    def get_queryset(self) -> models.QuerySet["Paper"]:
        return super().get_queryset().filter(removed=False).select_related("licence", "file")


class Paper(Versioned):
    """An offer's end-user attestation or plain document, or its use of a licence."""

    holds = {"spec": "paper"}

    class Kind(models.TextChoices):
        LICENCE = "licence"
        ATTESTATION = "attestation"
        DOCUMENT = "document"

    offer = models.ForeignKey(Offer, models.PROTECT, related_name="papers")
    kind = models.CharField(max_length=20, choices=Kind)
    spec = models.JSONField()
    """Read `data`. A licence's terms are in its own record, and here only once it is removed."""
    licence = models.ForeignKey(LicenceRecord, models.PROTECT, null=True, related_name="papers")
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)
    removed = models.BooleanField(default=False, help_text="Kept, as a determination may point at it.")

    objects = KeptPapers()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return say("{0} {1} of {2}", spelled(self.kind), self.pk, self.offer)

    @property
    def data(self) -> dict[str, Any]:
        return dict((self.licence or self).spec)

    @property
    def data_version(self) -> int:
        return (self.licence or self).version

    @property
    def described(self) -> dict[str, Any]:
        """For the audit trail."""
        return self.data | ({"file": self.file.name, "sha256": self.file.sha256} if self.file else {})


class LicenceEvent(Logged, Versioned):
    """A licence's terms after one step of its life."""

    holds = {"spec": "paper"}
    licence = models.ForeignKey(LicenceRecord, models.PROTECT, related_name="events")
    paper = models.ForeignKey(Paper, models.PROTECT, related_name="+", help_text="Where it was entered.")
    spec = models.JSONField()
    author_name = models.TextField(blank=True)

    def __str__(self) -> str:
        return say("{0}, {1}", self.licence, self.spec["status"])


class Reliance(AppendOnly, Versioned):
    """A licence or attestation that a determination rests on."""

    holds = {"spec": "paper"}
    determination = models.ForeignKey(Determination, models.PROTECT, related_name="reliances")
    paper = models.ForeignKey(Paper, models.PROTECT, related_name="+")
    spec = models.JSONField(help_text="Its terms on the day of the determination.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if "end_user" in self.spec:
            return say("The attestation of {0}", self.spec["end_user"])
        if "number" in self.spec:
            return say("Licence {0}", self.spec["number"])
        return say("The application for {0}", self.spec["country"])


class Draw(AppendOnly):
    """What an award takes from a licence. It counts until a later award replaces that one."""

    award = models.ForeignKey("procurement.Award", models.PROTECT, related_name="draws")
    licence = models.ForeignKey(LicenceRecord, models.PROTECT, related_name="draws")
    offer_key = models.CharField(max_length=60)
    accelerators = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return say("{0} of {1}", self.accelerators, self.licence)
