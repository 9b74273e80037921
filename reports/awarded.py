"""A stored result as its pages and files show it, once there may be an award."""

from procurement.models import Evaluation
from procurement.models.signoff import Award
from procurement.tender.signoff.awarded import as_awarded
from tco.analysis.targets import with_targets
from tco.evaluation import METHOD
from tco.recommendation import recommended
from tco.results import Result


def following(award: Award | None, evaluation: Evaluation, result: Result) -> Result:
    """The prices to beat are those of the awarded offers, where today's method can work them out."""
    shown = as_awarded(result, award, evaluation)
    departs = any(recommended(shown, name) is not recommended(result, name) for name in result.headlines)
    return with_targets(evaluation.case(), shown) if departs and result.method == METHOD else shown
