"""The award in force, as the pages and files of an evaluation take it into account."""

from procurement.models import Evaluation
from procurement.signoff.models import Award
from tco.recommendation import with_award
from tco.results import Result


def award_on(evaluation: Evaluation) -> Award | None:
    """The latest that was made on this evaluation or an earlier one."""
    made = Award.objects.filter(rfp=evaluation.rfp_id, proposal__evaluation__number__lte=evaluation.number)
    return made.select_related("proposal").defer("record").first()


def as_awarded(result: Result, award: Award | None) -> Result:
    if award is None:
        return result
    lots = sorted(award.proposal.lots, key=lambda lot: -lot.share)
    return with_award(result, ((lot.workload, lot.offer, lot.site) for lot in lots), award.proposal.mix)
