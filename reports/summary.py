"""A result as the JSON that the command line and the API both give."""

from typing import Any

from tco.findings.analysis import Spread
from tco.recommendation import lot_scores, recommended, top_options
from tco.results import Option, Result, details_of


def result_summary(result: Result) -> dict[str, Any]:
    return {
        "currency": result.currency,
        "method": result.method,
        "case_sha256": result.case_sha256,
        "headlines": result.headlines,
        "top_scoring": {
            workload: [{"offer": top.offer, "site": top.site} for top in top_options(result, workload)]
            for workload in result.headlines
        },
        "recommended": {
            workload: {"offer": chosen.offer, "site": chosen.site} if chosen else None
            for workload in result.headlines
            for chosen in [recommended(result, workload)]
        },
        "options": option_summaries(result),
        "details": details_of(result),
    }


def option_summaries(result: Result) -> list[dict[str, Any]]:
    return [option.summary() | _analysed(result, option) for option in result.options]


def _analysed(result: Result, option: Option) -> dict[str, Any]:
    """Null where the option was not simulated, or not scored."""
    lot = lot_scores(result, option.workload)
    own = (
        each for each in (lot.scores if lot else ()) if (each.offer, each.site) == (option.offer, option.site)
    )
    score = next((each.model_dump(mode="json", exclude={"offer", "site"}) for each in own), None)
    simulated = {name: getattr(option.spread, name, None) for name in Spread.model_fields if name != "swings"}
    return simulated | {"score": score}
