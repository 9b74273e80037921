"""A what-if replays the stored traces, and stores nothing."""

from tco.analysis.scenarios import what_if
from tco.case import Case
from tco.case.analysis import WhatIf
from tco.findings.analysis import Outcome
from tco.problems import BadInput
from tco.results import Result
from tco.words import say


def outcomes(case: Case, result: Result, data: object) -> dict[str, Outcome]:
    """By workload."""
    changes = WhatIf.load(data)
    if unknown := sorted(changes.discounts.keys() - {option.offer for option in result.options}):
        raise BadInput(f"discounts.{unknown[0]}", say("This evaluation has no offer {0}.", unknown[0]))
    lots = ((workload, result.of_workload(workload.id)) for workload in case.workloads)
    return {
        each.id: what_if(case, each, options, changes, say("With your changes"))
        for each, options in lots
        if options
    }
