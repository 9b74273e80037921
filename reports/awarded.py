"""A stored result as its pages, files and API show it, once there may be an award."""

from core.api.jobs import NotReady
from procurement.models import Evaluation
from procurement.models.signoff import Award
from procurement.tender.signoff.awarded import as_awarded
from tco.evaluation import METHOD
from tco.recommendation import on_one_fleet, recommended
from tco.results import Result
from tco.split.aims import with_aims


def following(award: Award | None, evaluation: Evaluation, result: Result) -> Result:
    """The prices to beat are those of the awarded offers, where today's method can work them out."""
    shown = as_awarded(result, award, evaluation)
    departs = any(recommended(shown, name) is not recommended(result, name) for name in result.headlines)
    departs |= set(on_one_fleet(shown)) != set(on_one_fleet(result))
    return with_aims(evaluation.case(), shown) if departs and result.method == METHOD else shown


def result_of(evaluation: Evaluation) -> Result:
    """For the API, before any award."""
    if (result := evaluation.skimmed_result()) is None:
        raise NotReady("The result", evaluation.job)
    return result
