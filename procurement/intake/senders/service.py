"""Correcting who sent a benchmark, and taking rivals' evidence off an offer."""

from typing import Any

from core import audit
from core.models import User
from procurement.models import Benchmark, Offer
from procurement.models.senders import senders_of
from procurement.records import access, offers
from procurement.records.editing import locked
from procurement.records.senders import Whose, note_senders
from tco.case.senders import rival_files, without_files


def set_sender(actor: User, benchmark: Benchmark, answers: dict[str, Any]) -> Benchmark:
    rfp = benchmark.rfp
    with locked(actor, rfp, *access.EDITORS):
        vendors, rows = Whose.load(answers).required(), rfp.sent_files.filter(file=benchmark.name)
        if (before := [row.vendor for row in rows]) != vendors:
            rows.delete()
            note_senders(rfp, benchmark.name, vendors)
            changed = {"sent_by": before}, {"sent_by": vendors}
            audit.record(actor, "benchmark.sender_changed", rfp.scope, benchmark, *changed)
    return benchmark


def take_rival_evidence_off(actor: User, offer: Offer) -> Offer:
    with locked(actor, offer.rfp, *access.EDITORS):
        record = offer.rfp.offers.get(pk=offer.pk).record()
        files = rival_files(record, senders_of(offer.rfp))
        return offers.revise_offer(actor, offer, without_files(record, files).dump()) if files else offer
