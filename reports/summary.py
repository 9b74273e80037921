"""A result as the JSON that the command line and the API both give."""

from typing import Any

from tco.findings.analysis import Spread
from tco.recommendation import recommended, top_options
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
    stored = result.scores
    scores = {
        (workload, score.offer, score.site): score.model_dump(mode="json", exclude={"offer", "site"})
        for workload, lot in (stored.lots if stored else {}).items()
        for score in lot.scores
    }
    return [
        option_summary(option) | {"score": scores.get((option.workload, option.offer, option.site))}
        for option in result.options
    ]


def option_summary(option: Option) -> dict[str, Any]:
    """The simulation's keys are null for an option that was not simulated."""
    spread = option.spread
    simulated = {name: getattr(spread, name, None) for name in Spread.model_fields if name != "swings"}
    return option.summary() | simulated
