from typing import Literal

from django.db import models
from django.utils import timezone

from core.append_only import AppendOnly, Logged
from core.models import StoredFile, User
from core.versioned import Versioned
from procurement.models.imports import Import
from procurement.models.offers import Offer, OfferRevision
from procurement.models.rfps import Rfp
from procurement.models.stages import last_open_round
from tco.words import say


class Bidder(models.Model):
    """An invited vendor, with its one link."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="bidders")
    name = models.CharField(max_length=200)
    token_sha256 = models.CharField(max_length=64, unique=True, help_text="The link itself is never stored.")
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    email = models.EmailField(blank=True)
    language = models.CharField(max_length=10, blank=True, help_text="Of its mail. Blank: the RFP's.")

    not_archived = ("token_sha256",)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["rfp", "name"], name="one_bidder_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def link_state(self) -> Literal["live", "expired", "revoked"]:
        return "revoked" if self.revoked else "expired" if timezone.now() >= self.expires_at else "live"


class Bid(AppendOnly):
    """One file from a vendor. On the buyer's side, reach it only through `accounting.readable`."""

    bidder = models.ForeignKey(Bidder, models.PROTECT, related_name="bids")
    number = models.PositiveIntegerField(help_text="Counts within its vendor, so it tells nothing of others.")
    round = models.PositiveIntegerField()
    rules_version = models.PositiveIntegerField()
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["bidder", "number"], name="one_bid_per_number")]

    def __str__(self) -> str:
        return say("{0}, receipt {1}", self.bidder, self.number)

    @classmethod
    def archived(cls, rows: models.QuerySet["Bid"]) -> models.QuerySet["Bid"]:
        """Of one RFP's rows, those that its archive may hold."""
        first = rows.select_related("bidder__rfp").first()
        return rows.filter(round__lte=last_open_round(first.bidder.rfp) if first else 0)


class BidOpening(AppendOnly):
    """Someone downloaded a bid, or had it read."""

    bid = models.ForeignKey(Bid, models.PROTECT, related_name="openings")
    batch = models.OneToOneField(Import, models.PROTECT, null=True, related_name="+")
    opened_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return say("Opening of {0}", self.bid)


class BidUse(AppendOnly, Versioned):
    """The revision of an offer that was read from a bid."""

    holds = {"as_quoted": "offer"}
    bid = models.ForeignKey(Bid, models.PROTECT, related_name="uses")
    revision = models.ForeignKey(OfferRevision, models.PROTECT, related_name="+")
    part = models.TextField(blank=True, help_text="Its sheet and alternative, where the file has several.")
    by_vendor = models.BooleanField(
        default=False, help_text="The file made this revision, and had not been read into the offer before."
    )
    as_quoted = models.JSONField(null=True, help_text="The offer without the buyer's corrections, if any.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return say("{0} as {1}", self.bid, self.revision)


class BidDecision(Logged):
    """What became of a file. Its latest is in force, and opening a file makes none."""

    class State(models.TextChoices):
        IMPORTED = "imported"
        SET_ASIDE = "set_aside"

    bid = models.ForeignKey(Bid, models.PROTECT, related_name="decisions")
    state = models.CharField(max_length=20, choices=State)
    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return say("Decision on {0}", self.bid)


class Reconfirmation(Logged):
    """By a vendor on its link, for all its offers; or by procurement, for one offer, on the vendor's word."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="reconfirmations")
    rules_version = models.PositiveIntegerField()
    bidder = models.ForeignKey(Bidder, models.PROTECT, null=True, related_name="reconfirmations")
    offer = models.ForeignKey(Offer, models.PROTECT, null=True, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return say("{0}, version {1}", self.bidder or self.offer, self.rules_version)


class VendorQuestion(Logged):
    """As it was asked. Only its asker and the RFP's members see it."""

    bidder = models.ForeignKey(Bidder, models.PROTECT, related_name="questions")
    text = models.TextField()

    def __str__(self) -> str:
        return say("Question from {0}", self.bidder)


class Clarification(Logged):
    """The buyer's answer, which every vendor sees; or its reason for giving none, which no vendor does."""

    question = models.ForeignKey(VendorQuestion, models.PROTECT, related_name="clarifications")
    declined = models.BooleanField(default=False)
    wording = models.TextField(blank=True, help_text="The question as every vendor sees it.")
    text = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return say("Answer to {0}", self.question.bidder)

    @classmethod
    def published(cls, rfp: Rfp) -> models.QuerySet["Clarification"]:
        return cls.objects.filter(question__bidder__rfp=rfp, declined=False)
