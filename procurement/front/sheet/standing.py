"""The ranking of the inputs as they are now. An earlier one is never shown beside today's prices."""

from dataclasses import dataclass, field

from core.memo import kept
from core.models import JobState
from procurement import evaluations
from procurement.front.asks import listing
from procurement.models import Evaluation, Rfp
from tco.first_look import Lot, lots_of


@dataclass(frozen=True)
class Standing:
    evaluation: Evaluation | None = None
    lots: tuple[Lot, ...] = ()
    asks: dict[str, list[listing.Row]] = field(default_factory=dict)


def standing_of(rfp: Rfp) -> Standing:
    newest = rfp.evaluations.select_related("job").defer("case_json").first()
    if newest is None or newest.job.state == JobState.CANCELLED or not evaluations.is_current(newest):
        return Standing()
    if newest.job.state == JobState.DONE:
        return Standing(newest, _lots(newest), listing.by_offer(newest))
    first = evaluations.first_look_of(newest.job)
    return Standing(newest, first.lots if first else ())


@kept(200, key=lambda evaluation: evaluation.identity)
def _lots(evaluation: Evaluation) -> tuple[Lot, ...]:
    result = evaluation.skimmed_result()
    return lots_of(result) if result else ()
