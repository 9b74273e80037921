"""The award in force, as the pages and files of an evaluation take it into account."""

from collections.abc import Iterable

from procurement.models import Evaluation
from procurement.models.lots import Lot
from procurement.models.signoff import Award
from tco.recommendation import with_award
from tco.results import Result


def award_on(evaluation: Evaluation) -> Award | None:
    """The latest that was made on this evaluation or an earlier one."""
    made = Award.objects.filter(rfp=evaluation.rfp_id, proposal__evaluation__number__lte=evaluation.number)
    return made.select_related("proposal").defer("record").first()


def as_awarded(result: Result, award: Award | None, evaluation: Evaluation) -> Result:
    if award is None:
        return result
    # A later evaluation's split awards are others than the one that was signed.
    proposal = award.proposal
    return with_lots(result, proposal.lots, proposal.mix if proposal.evaluation_id == evaluation.pk else "")


def with_lots(result: Result, lots: Iterable[Lot], mix: str) -> Result:
    largest_first = sorted(lots, key=lambda lot: -lot.share)
    shared = (lot.workload for lot in largest_first if lot.shared)
    return with_award(result, (lot.key for lot in largest_first), mix, shared)
