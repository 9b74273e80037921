"""Legal's own rows. No edit, copy or import of an offer writes them."""

import datetime

from django.db import models
from django.utils import timezone

from core.append_only import AppendOnly
from core.models import StoredFile, User
from procurement.models import Offer, OfferRevision
from tco.case.export import Attestation, Licence, Ruling


class Determination(AppendOnly):
    offer = models.ForeignKey(Offer, models.PROTECT, related_name="determinations")
    revision = models.ForeignKey(OfferRevision, models.PROTECT, related_name="+")
    place = models.TextField(blank=True, help_text="A site's id or a region's name.")
    spec = models.JSONField()
    outcome = models.CharField(max_length=40)
    basis = models.CharField(max_length=65)
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    decided_by_name = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.offer} at {self.place}" if self.place else str(self.offer)

    @property
    def day(self) -> datetime.date:
        return timezone.localdate(self.created_at)

    @property
    def ruling(self) -> Ruling:
        return Ruling.load(self.spec)


class Reopening(AppendOnly):
    """For good: undoing the change does not bring the determination back."""

    determination = models.OneToOneField(Determination, models.PROTECT, related_name="reopening")
    cause = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.cause


class Paper(models.Model):
    """A licence, an end-user attestation or a plain document. The audit trail keeps earlier versions."""

    class Kind(models.TextChoices):
        LICENCE = "licence"
        ATTESTATION = "attestation"
        DOCUMENT = "document"

    offer = models.ForeignKey(Offer, models.PROTECT, related_name="papers")
    kind = models.CharField(max_length=20, choices=Kind)
    spec = models.JSONField()
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk} of {self.offer}"


def licences_in(papers: list[Paper]) -> list[Licence]:
    return [Licence.load(paper.spec) for paper in papers if paper.kind == Paper.Kind.LICENCE]


def attestations_in(papers: list[Paper]) -> list[Attestation]:
    return [Attestation.load(paper.spec) for paper in papers if paper.kind == Paper.Kind.ATTESTATION]
