"""A what-if replays the stored traces, and stores nothing."""

from tco.analysis.findings import Outcome
from tco.analysis.scenarios import what_if
from tco.case.analysis import WhatIf
from tco.problems import BadInput
from tco.results import Result


def outcomes(result: Result, data: object) -> dict[str, Outcome]:
    """By workload."""
    changes = WhatIf.load(data)
    if unknown := sorted(changes.discounts.keys() - {option.offer for option in result.options}):
        raise BadInput(f"discounts.{unknown[0]}", f"This evaluation has no offer {unknown[0]}.")
    lots = {workload: result.of_workload(workload) for workload in result.headlines}
    return {name: what_if(options, changes, "With your changes") for name, options in lots.items() if options}
