"""A result as the JSON that the command line and the API both give."""

from typing import Any

from tco.results import Result


def result_summary(result: Result) -> dict[str, Any]:
    return {
        "currency": result.currency,
        "method": result.method,
        "case_sha256": result.case_sha256,
        "headlines": result.headlines,
        "options": [option.summary() for option in result.options],
    }
