"""What the importers of measurements share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from core.forms.schema import Layout
from formats.finding import Found
from procurement.intake.imports.base import Importer
from procurement.intake.receipts.accounting import bidders_of
from procurement.models import Offer, Workload
from procurement.models.imports import ImportItem
from procurement.models.senders import SentFile, as_senders
from procurement.records.senders import SHARED, note_senders
from tco.case.senders import closed_to
from tco.problems import BadInput
from tco.words import say


class MeasurementImporter(Importer):
    """A staged item's `hints["answered"]` lists the questions that its file leaves no need for."""

    workload_kinds: ClassVar[tuple[str, ...]] = ()

    def offers(self, item: ImportItem) -> dict[str, Offer]:
        return {offer.key: offer for offer in item.rfp.offers.filter(withdrawn=False)}

    def workloads(self, item: ImportItem) -> dict[str, Workload]:
        return {row.key: row for row in item.rfp.workloads.all() if row.kind in self.workload_kinds}

    def own_offer(self, item: ImportItem, answers: dict[str, Any]) -> Offer:
        """The offer that the answers name. The file becomes its vendor's, unless it is public."""
        offer, grade = self.offers(item).get(answers["offer"]), answers.get("grade")
        if offer is None:
            raise BadInput("offer", say("This RFP has no open offer called {0}.", answers["offer"]))
        vendors, sent = bidders_of(item), item.rfp.sent_files.filter(file=item.sha256)
        # What the buyer measured is the buyer's to give to a second vendor. A vendor's claim is not.
        if not vendors and not (grade == "vendor_claim" and sent.exists()):
            vendors = [SHARED if grade == "independent" else offer.record().vendor]
        note_senders(item.rfp, item.sha256, vendors)
        return offer

    def workload(self, item: ImportItem, key: str) -> Workload:
        if workload := self.workloads(item).get(key):
            return workload
        raise BadInput("workload", say("This RFP has no workload called {0} that this file suits.", key))

    def layout(self, item: ImportItem) -> Layout:
        layout = super().layout(item)
        choices = {name: [(key, key) for key in keys] for name, keys in self._targets(item).items()}
        return replace(layout, choices={**layout.choices, **choices}, without=item.hints.get("answered", ()))

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        asked = self.questions.model_fields
        only = {
            name: keys[0] for name, keys in self._targets(item).items() if len(keys) == 1 and name in asked
        }
        return only | ({"grade": "vendor_claim"} if "grade" in asked and bidders_of(item) else {})

    def _targets(self, item: ImportItem) -> dict[str, list[str]]:
        bidders, offers = bidders_of(item), self.offers(item)
        if bidders:
            senders = as_senders(item.rfp, [SentFile(file=item.sha256, vendor=name) for name in bidders])
            offers = {key: one for key, one in offers.items() if not closed_to(one.record(), senders)}
        return {"offer": list(offers), "workload": list(self.workloads(item))}


def citation(found: Found) -> str:
    """The original is not kept, since logs hold host names and settings and traces may hold prompts."""
    return f"{found.name[-300:]}, SHA-256 {found.sha256}"


def stated_by_all(records: Iterable[dict[str, Any]], *names: str) -> list[str]:
    records = list(records)
    return [name for name in names if all(record.get(name) is not None for record in records)]


def filled(record: dict[str, Any], answers: dict[str, Any], *names: str) -> dict[str, Any]:
    """An answer fills a gap and never overwrites the file."""
    return record | {name: answers[name] for name in names if name in answers and record.get(name) is None}
