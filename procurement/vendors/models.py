from django.db import models
from django.utils import timezone

from core.append_only import AppendOnly
from core.models import StoredFile, User
from procurement.imports.models import Import
from procurement.models import Offer, OfferRevision, Rfp
from procurement.stages.models import last_open_round


class Bidder(models.Model):
    """An invited vendor, with its one link."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="bidders")
    name = models.CharField(max_length=200)
    token_sha256 = models.CharField(max_length=64, unique=True, help_text="The link itself is never stored.")
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    not_archived = ("token_sha256",)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["rfp", "name"], name="one_bidder_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def link_state(self) -> str:
        return "revoked" if self.revoked else "expired" if timezone.now() >= self.expires_at else "live"


class Bid(AppendOnly):
    """One file from a vendor. On the buyer's side, reach it only through `sealing.readable`."""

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
        return f"{self.bidder}, receipt {self.number}"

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
        return f"Opening of {self.bid}"


class BidUse(AppendOnly):
    """The revision of an offer that was read from a bid."""

    bid = models.ForeignKey(Bid, models.PROTECT, related_name="uses")
    revision = models.ForeignKey(OfferRevision, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.bid} as {self.revision}"


class Reconfirmation(AppendOnly):
    """By a vendor on its link, for all its offers; or by procurement, for one offer, on the vendor's word."""

    rfp = models.ForeignKey(Rfp, models.PROTECT, related_name="reconfirmations")
    rules_version = models.PositiveIntegerField()
    bidder = models.ForeignKey(Bidder, models.PROTECT, null=True, related_name="reconfirmations")
    offer = models.ForeignKey(Offer, models.PROTECT, null=True, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.bidder or self.offer}, version {self.rules_version}"
