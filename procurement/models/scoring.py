from typing import Any

from django.db import models
from django.utils import timezone

from core.append_only import Logged
from core.models import User
from procurement.models.offers import Offer
from procurement.models.rfps import Membership, Rfp, Stage
from tco.words import say


class Seat(models.Model):
    """A place on the panel. It gives no access to the RFP: only a membership does."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    price_blind = models.BooleanField()
    active = models.BooleanField(default=True)
    declared_on = models.DateField(null=True)
    declared_for = models.JSONField(default=list, help_text="The vendors that the declaration covers.")
    conflicts = models.JSONField(default=list, help_text="Those of them that the person has an interest in.")
    statement = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["rfp", "user"], condition=models.Q(active=True), name="one_seat_per_evaluator"
            )
        ]

    def __str__(self) -> str:
        return str(self.user)

    @classmethod
    def serving(cls) -> "models.QuerySet[Seat]":
        """Those whose holders can score. Leaving the RFP, or being deactivated, empties a seat."""
        member = Membership.objects.filter(rfp=models.OuterRef("rfp"), user=models.OuterRef("user"))
        return cls.objects.filter(
            models.Q(price_blind=True) | models.Exists(member), active=True, user__is_active=True
        )

    def conflicts_with(self, offer: Offer) -> bool:
        return offer.record().vendor.casefold() in map(str.casefold, self.conflicts)

    def record(self) -> dict[str, Any]:
        return {
            "name": str(self.user),
            "price_blind": self.price_blind,
            "declared": self.declared_on.isoformat() if self.declared_on else None,
            "conflicts": self.conflicts,
            "statement": self.statement or None,
        }


class Brief(Logged):
    """All that the panel's pages show of an offer."""

    offer = models.ForeignKey(Offer, models.PROTECT, related_name="briefs")
    draft_sha256 = models.CharField(max_length=64, help_text="Of the draft that it was edited from.")
    text = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return say("Brief of {0}", self.offer)


class Judgement(Logged):
    offer = models.ForeignKey(Offer, models.PROTECT, related_name="+")
    criterion = models.CharField(max_length=60)
    basis = models.CharField(max_length=64, help_text="A hash of the offer's draft brief and the criterion.")
    points = models.FloatField()
    reason = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta(Logged.Meta):
        abstract = True

    def __str__(self) -> str:
        return say("{0} on {1}", self.offer, self.criterion)

    def record(self) -> dict[str, Any]:
        date = timezone.localdate(self.created_at).isoformat()
        return {"points": self.points, "reason": self.reason, "by": str(self.by), "date": date}


class Mark(Judgement):
    """One evaluator's own score."""

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["offer", "criterion", "basis", "by"], name="one_mark_each")
        ]

    @classmethod
    def archived(cls, rows: "models.QuerySet[Mark]") -> "models.QuerySet[Mark]":
        """While scoring goes on, an archive must not show one evaluator another's score."""
        return rows.filter(offer__rfp__stage__in=(Stage.AWARDED, Stage.CANCELLED))


class Showing(Logged):
    """The evaluators' own scores on one question were shown, so it takes no more."""

    offer = models.ForeignKey(Offer, models.PROTECT, related_name="+")
    criterion = models.CharField(max_length=60)
    basis = models.CharField(max_length=64)
    scorers = models.JSONField(help_text="The ids of the users whose scores were shown.")

    def __str__(self) -> str:
        return say("Scores of {0} on {1}", self.offer, self.criterion)


class Agreement(Judgement):
    originals = models.JSONField(help_text="The evaluators' own scores, as they were shown.")
    scorers = models.JSONField(help_text="The ids of the users who gave them.")

    def record(self) -> dict[str, Any]:
        return super().record() | {"originals": self.originals}
