"""Correcting who sent a benchmark, and taking rivals' evidence off an offer."""

from collections.abc import Iterator
from typing import Any

from core import audit
from core.models import User
from procurement.models import Benchmark, Offer, Rfp
from procurement.models.senders import senders_of
from procurement.records import offers
from procurement.records.additions import Todo
from procurement.records.editing import as_editor
from procurement.records.senders import Whose, holding_rival_evidence, note_senders
from tco.case.senders import rival_files, without_files
from tco.words import joined, say


def set_sender(actor: User, benchmark: Benchmark, answers: dict[str, Any]) -> Benchmark:
    rfp = benchmark.rfp
    with as_editor(actor, rfp):
        vendors, rows = Whose.load(answers).required(), rfp.sent_files.filter(file=benchmark.name)
        if (before := [row.vendor for row in rows]) != vendors:
            rows.delete()
            note_senders(rfp, benchmark.name, vendors)
            changed = {"sent_by": before}, {"sent_by": vendors}
            audit.record(actor, "benchmark.sender_changed", rfp.scope, benchmark, *changed)
    return benchmark


def take_rival_evidence_off(actor: User, offer: Offer) -> Offer:
    with as_editor(actor, offer.rfp):
        record = offer.rfp.offers.get(pk=offer.pk).record()
        files = rival_files(record, senders_of(offer.rfp))
        return offers.revise_offer(actor, offer, without_files(record, files).dump()) if files else offer


def todo(rfp: Rfp) -> Iterator[Todo]:
    if offers := holding_rival_evidence(rfp):
        names = joined(map(str, offers))
        detail = say(
            "These offers hold a file that another vendor sent, and are not ranked on it: {0}.", names
        )
        yield Todo(say("Take a rival's evidence off"), offers[0].get_absolute_url(), detail=detail, order=10)
