from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.models import StoredFile, User
from core.versioned import Versioned
from procurement.models.offers import Offer, OfferRevision
from procurement.models.rfps import Rfp


class QuoteMapping(Versioned):
    """How someone corrected a vendor's quote, to be proposed for the next one with the same header."""

    holds = {"quoted": "quote_mapping"}
    rfp = models.ForeignKey(Rfp, models.CASCADE, related_name="+")
    vendor = models.TextField()
    header = models.CharField(max_length=64, db_index=True, help_text="A hash of the header's words.")
    columns = models.JSONField()
    lines = models.JSONField(help_text="Category and basis, by description. Never a price.")
    revision = models.ForeignKey(OfferRevision, models.PROTECT, null=True, related_name="+")
    quoted = models.JSONField(
        null=True,
        help_text="The quote's lines and terms before any correction, for that offer's next revision.",
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.vendor


class OfferDocument(models.Model):
    offer = models.ForeignKey(Offer, models.PROTECT, related_name="documents")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["offer", "file"], name="one_document_per_file")]

    def __str__(self) -> str:
        return self.file.name

    def get_absolute_url(self) -> str:
        return reverse("procurement:offer_document", args=[self.offer.rfp_id, self.offer_id, self.pk])
