"""An evaluation's asks as a page lists them: by offer, each once."""

from dataclasses import dataclass

from core.memo import kept
from procurement.models import Evaluation
from tco.questions import OWNERS
from tco.records import canonical_json
from tco.results import Ask
from tco.words import say


@dataclass(frozen=True)
class Row:
    workload: str
    site: str | None
    ask: Ask

    @property
    def owner(self) -> str:
        return say("The vendor") if self.ask.owner == "vendor" else OWNERS[self.ask.owner]


@kept(1000, key=lambda evaluation: evaluation.identity)
def by_offer(evaluation: Evaluation) -> dict[str, list[Row]]:
    result = evaluation.skimmed_result()
    options = result.options if result else ()
    rows = ((each.offer, Row(each.workload, each.site, ask)) for each in options for ask in each.asks)
    found: dict[str, dict[str, Row]] = {}
    # Where an offer is asked the same for several workloads or sites, the one at which it could lead is kept.
    for offer, row in sorted(rows, key=lambda pair: pair[1].ask.leads_at is None):
        same = canonical_json([row.ask.reason, [each.changes for each in row.ask.answers]])
        found.setdefault(offer, {}).setdefault(same, row)
    return {offer: list(own.values()) for offer, own in found.items()}
