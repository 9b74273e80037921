"""The one chain through which stored records are read. What is stored, and so its hash, stays as it was."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from tco.problems import BadInput
from tco.result_upgrades import from_release_1
from tco.words import say

Kind = Literal[
    "case", "rfp", "sections", "site", "workload", "offer", "benchmark", "result", "trace",
    "import", "quote_mapping", "lots", "award", "acceptance", "ruling", "grounds", "paper", "hit", "hits",
    "datasheet", "rule", "tariff", "library", "region", "stock_report", "yardstick",
    "contract_terms", "actuals", "scrape", "tally", "outage", "trial", "assessment", "review",
]  # fmt: skip
Step = Mapping[Kind, Callable[[Any], Any]]
"""For each kind whose shape changed, a function from its plain data to the next version's.

A record that holds others needs one too: a change to offers is also a change to cases.
"""

STEPS: list[Step] = [{"result": from_release_1}]
"""The first leads from version 1, which the first release wrote. A released step is never changed."""


def version() -> int:
    """That of a record written today."""
    return len(STEPS) + 1


def upgraded(kind: Kind, data: Any, stored_version: int) -> Any:
    if not 1 <= stored_version <= version():
        message = say("This release reads records up to version {0}, not {1}. Upgrade Quotient.")
        raise BadInput(kind, message.format(version(), stored_version))
    for step in STEPS[stored_version - 1 :]:
        if kind in step and data is not None:
            data = step[kind](data)
    return data
