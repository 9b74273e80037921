"""A result as the JSON that the command line and the API both give."""

from typing import Any

from tco.case import Case
from tco.findings.analysis import Spread
from tco.findings.split import Mix
from tco.recommendation import lot_scores, recommended, top_options
from tco.results import Option, Result, details_of
from tco.split.headline import against_the_rest, what_to_order
from tco.split.ways import ordered
from tco.words import joined


def result_summary(case: Case, result: Result) -> dict[str, Any]:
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
        "recommendation": _way(case, result, mix) if (mix := ordered(case, result)) else None,
        "options": option_summaries(result),
        "fleets": [_fleet(each) for each in result.fleets],
        "details": details_of(result),
    }


def _way(case: Case, result: Result, mix: Mix) -> dict[str, Any]:
    named = {"workload", "offer", "vendor", "site", "units", "share", "shared", "present_cost"}
    return {
        "headline": joined((what_to_order(case, result, mix), against_the_rest(result, mix)), " "),
        "lots": [lot.model_dump(include=named) for lot in mix.lots],
        "present_cost": mix.present_cost,
        "committed": mix.committed,
        "cash_by_year": {str(year): spend.model_dump() for year, spend in mix.spend.items()},
    }


def _fleet(fleet: Option) -> dict[str, Any]:
    """It has no one kind of result, so no cost per result."""
    parts = fleet.sharing.parts if fleet.sharing else ()
    own = {key: value for key, value in fleet.summary().items() if not key.endswith("cost_per_result")}
    drawn = fleet.spread.model_dump(include={"p10", "p50", "p90", "chance_cheapest"}) if fleet.spread else {}
    return (
        own
        | drawn
        | {
            "present_cost_by_workload": {part.workload: part.present_cost.value for part in parts},
            "added_cost_by_workload": {part.workload: part.adds for part in parts},
        }
    )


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
