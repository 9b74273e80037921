"""A result as the JSON that the command line and the API both give."""

from typing import Any

from tco.analysis.findings import Spread
from tco.results import Option, Result


def result_summary(result: Result) -> dict[str, Any]:
    return {
        "currency": result.currency,
        "method": result.method,
        "case_sha256": result.case_sha256,
        "headlines": result.headlines,
        "options": [option_summary(option) for option in result.options],
        "details": result.details,
    }


def option_summary(option: Option) -> dict[str, Any]:
    """The simulation's keys are null for an option that was not simulated."""
    spread = option.detail(Spread)
    simulated = {name: getattr(spread, name, None) for name in Spread.model_fields if name != "swings"}
    return option.summary() | simulated | {"details": option.details}
