from collections.abc import Collection

from django.db import models

from procurement.models.rfps import Rfp
from procurement.models.vendors import BidUse
from tco.case.senders import Sender, same_vendor


class SentFile(models.Model):
    """A file has a row for each vendor that sent it, and none while nobody has said whose it is."""

    rfp = models.ForeignKey(Rfp, models.CASCADE, related_name="sent_files")
    file = models.CharField(max_length=500, help_text="A benchmark's name, or a measurement's SHA-256.")
    vendor = models.CharField(max_length=500, blank=True, help_text="Blank: the buyer's own, or public.")
    offers = models.JSONField(default=list, help_text="As an imported case file gave them.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.file


def senders_of(rfp: Rfp, files: Collection[str] | None = None) -> list[Sender]:
    rows = SentFile.objects.filter(rfp=rfp)
    return as_senders(rfp, [row for row in rows if files is None or row.file in files])


def as_senders(rfp: Rfp, rows: list[SentFile]) -> list[Sender]:
    """An offer that was read from a vendor's bid is that vendor's, whatever name it was given."""
    uses = BidUse.objects.filter(bid__bidder__rfp=rfp).values_list(
        "revision__offer__key", "bid__bidder__name", "revision__offer__current__spec__vendor"
    )
    bidders = {key: (bidder, vendor) for key, bidder, vendor in uses} if rows else {}
    renamed = {
        key: bidder for key, (bidder, vendor) in bidders.items() if not same_vendor(bidder, str(vendor))
    }
    found = []
    for row in rows:
        own = {*row.offers, *(key for key, bidder in renamed.items() if same_vendor(bidder, row.vendor))}
        stated = {"file": row.file, "vendor": row.vendor or None, "offers": sorted(own) or None}
        found.append(Sender.load(stated))
    return found
