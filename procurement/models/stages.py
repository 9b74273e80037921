from django.db import models
from django.utils import timezone

from core.append_only import AppendOnly, Logged
from core.models import StoredFile, User
from core.versioned import Versioned
from procurement.models.rfps import Rfp, Stage
from tco.words import say


class Entry(Logged):
    """Something that a person decided about an RFP, and why."""

    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta(Logged.Meta):
        abstract = True


class StageChange(Entry):
    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="stage_changes")
    stage = models.CharField(max_length=20, choices=Stage)

    def __str__(self) -> str:
        return self.get_stage_display()


class RulesVersion(Entry, Versioned):
    """Version 1 is what was issued. Each later one is an amendment."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="rules_versions")
    number = models.PositiveIntegerField()
    rules = models.JSONField()
    """Hashed, so they are never upgraded."""
    sha256 = models.CharField(max_length=64)
    salt = models.CharField(
        max_length=64, blank=True, help_text="Kept from vendors, so that the digest confirms no guess."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["rfp", "number"], name="one_rules_version_per_number")]

    def __str__(self) -> str:
        return say("Rules, version {0}", self.number)


class Deadline(Entry):
    """Opens a round of bids, or extends one. The newest is in force."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="deadlines")
    round = models.PositiveIntegerField()
    due_at = models.DateTimeField(null=True, help_text="None: open until procurement closes the round.")
    sealed = models.BooleanField()

    def __str__(self) -> str:
        return say("Round {0}", self.round)

    @property
    def passed(self) -> bool:
        return self.due_at is not None and timezone.now() >= self.due_at

    @property
    def still_sealed(self) -> bool:
        """A round that was cancelled in time never opens."""
        if not self.sealed:
            return False
        cancelled = self.rfp.stage_changes.filter(stage=Stage.CANCELLED, created_at__lt=self.due_at)
        return not self.passed or cancelled.exists()


class Pack(AppendOnly):
    """What vendors are given for one version of the rules."""

    version = models.OneToOneField(RulesVersion, models.PROTECT, related_name="pack")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.file.name


def last_open_round(rfp: Rfp) -> int:
    """A bound, so that a query which runs later can't take in a sealed round that began meanwhile."""
    deadline = rfp.deadlines.last()
    return deadline.round - deadline.still_sealed if deadline else 0
