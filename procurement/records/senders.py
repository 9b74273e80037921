"""What every way of attaching evidence asks."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import model_validator

from procurement.models import Offer, Rfp
from procurement.models.senders import senders_of
from tco import case
from tco.case.senders import Sender, files_of, rival_files, same_vendor
from tco.problems import BadInput
from tco.records import About, Entered, Text, refuse
from tco.words import joined, say

SHARED = ""
"""In place of a vendor, for the buyer's own file or a public one."""


class Whose(Entered):
    sent_by: Annotated[
        Text | None,
        About("Vendor that sent it", help="As its offers name it. The file counts for those offers alone."),
    ] = None
    shared: Annotated[
        bool, About("Is it your own test, or a public one?", help="Then any offer may use it.")
    ] = False

    @model_validator(mode="after")
    def _one_answer(self) -> Self:
        if self.sent_by and self.shared:
            raise refuse(say("A vendor's file is not shared. Remove the vendor, or answer no."), "shared")
        return self

    @property
    def vendors(self) -> list[str]:
        return [SHARED] if self.shared else [self.sent_by] if self.sent_by else []

    def required(self) -> list[str]:
        if not self.vendors:
            raise BadInput(
                "sent_by", say("Name the vendor that sent this file, or say that it is yours or public.")
            )
        return self.vendors


def vendor_names(rfp: Rfp) -> list[tuple[str, str]]:
    names = [*rfp.bidders.values_list("name", flat=True), *(one.record().vendor for one in rfp.offers.all())]
    return [(name, name) for name in dict.fromkeys(names)]


def note_senders(rfp: Rfp, file: str, vendors: Iterable[str]) -> None:
    for vendor in vendors:
        rfp.sent_files.get_or_create(file=file, vendor=vendor)


def sent_by(senders: Iterable[Sender], *files: str) -> str:
    """For a page."""
    vendors = dict.fromkeys(one.vendor for one in senders if one.file in files)
    return say("Your own, or public") if None in vendors else joined(map(str, vendors)) or say("Not said")


def holding_rival_evidence(rfp: Rfp) -> list[Offer]:
    senders = senders_of(rfp)
    offers = rfp.offers.filter(withdrawn=False) if senders else ()
    return [offer for offer in offers if rival_files(offer.record(), senders)]


def check_revision(offer: Offer, before: dict[str, Any]) -> None:
    """Of a revision just written. What the offer already held is flagged, and blocks no other edit."""
    rfp, record = offer.rfp, offer.record()
    held = files_of(case.Offer.load(before)) if before else set()
    if before and before["vendor"] != record.vendor:
        _follow_renaming(rfp, before["vendor"], record.vendor)
    if not (added := files_of(record) - held):
        return
    senders = senders_of(rfp, added)
    if files := rival_files(record, senders):
        vendors = sent_by(senders, *files)
        raise BadInput(
            "",
            say("This evidence was sent by {0}, so an offer from {1} can't use it.", vendors, record.vendor),
        )


def _follow_renaming(rfp: Rfp, old: str, new: str) -> None:
    """A corrected spelling keeps its files. They stay behind if anyone still goes by the old name."""
    if not any(same_vendor(old, name) for name, _ in vendor_names(rfp)):
        rows = [row.pk for row in rfp.sent_files.exclude(vendor=SHARED) if same_vendor(row.vendor, old)]
        rfp.sent_files.filter(pk__in=rows).update(vendor=new)
