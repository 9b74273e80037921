from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.models import Role, User
from core.versioned import Versioned
from tco import case
from tco.words import say

RESERVED_ROLES = (Role.FINANCE, Role.LEGAL)
"""They check procurement's work, so only an account of that role acts in them. Any other is a viewer."""


class Stage(models.TextChoices):
    DRAFT = "draft", say("Draft")
    ISSUED = "issued", say("Issued")
    BIDS_IN = "bids_in", say("Bids in")
    EVALUATION = "evaluation", say("Evaluation")
    BEST_AND_FINAL = "best_and_final", say("Best and final")
    APPROVAL = "approval", say("Approval")
    AWARDED = "awarded", say("Awarded")
    CANCELLED = "cancelled", say("Cancelled")


class Rfp(Versioned):
    holds = {"spec": "rfp", "sections": "sections"}
    spec = models.JSONField()
    sections = models.JSONField(default=dict, help_text="The case's other sections that have no rows: buyer.")
    version = models.PositiveIntegerField(default=1)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.DRAFT)
    amending = models.TextField(blank=True, help_text="The reason for the amendment in hand, if any.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("procurement:rfp", args=[self.pk])

    @property
    def title(self) -> str:
        return str(self.spec["title"])

    @property
    def currency(self) -> str:
        return str(self.spec["currency"])

    @property
    def scope(self) -> str:
        """Groups its audit events."""
        return f"rfp:{self.pk}"

    @property
    def terms(self) -> dict[str, Any]:
        return {"rfp": self.spec, **self.sections}

    def record(self) -> case.Rfp:
        return case.Rfp.load(self.spec)


class Membership(models.Model):
    rfp = models.ForeignKey(Rfp, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    given_to = models.CharField(
        max_length=20,
        choices=Role,
        default=Role.PROCUREMENT,
        help_text="The account's role when it was made a member. A role lent to it lapses if that changes.",
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["rfp", "user"], name="one_role_per_member")]

    def __str__(self) -> str:
        return say("{0} ({1})", self.user, self.role)
