"""A what-if replays the stored traces, and stores nothing."""

from tco.analysis.scenarios import what_if
from tco.analysis.ways import ways_what_if
from tco.case import Case
from tco.case.analysis import WhatIf
from tco.findings.analysis import Outcome
from tco.problems import BadInput
from tco.results import Result
from tco.words import say

_FIRST_WITH_MARKET_PRICES = 3


def for_all_the_work(case: Case, result: Result, data: object) -> Outcome | None:
    """None for one workload."""
    if len(case.workloads) < 2 or not (result.ways and result.ways.found):
        return None
    return ways_what_if(case, result, WhatIf.load(data), say("With your changes"))


def outcomes(case: Case, result: Result, data: object) -> dict[str, Outcome]:
    """By workload."""
    changes = WhatIf.load(data)
    if unknown := sorted(changes.discounts.keys() - {option.offer for option in result.options}):
        raise BadInput(f"discounts.{unknown[0]}", say("This evaluation has no offer {0}.", unknown[0]))
    if changes.price_change is not None and result.method < _FIRST_WITH_MARKET_PRICES:
        raise BadInput("price_change", say("This evaluation is too old for that change. Evaluate again."))
    lots = ((workload, result.of_workload(workload.id)) for workload in case.workloads)
    return {
        each.id: what_if(case, each, options, changes, say("With your changes"))
        for each, options in lots
        if options
    }
