"""Which parts of a case are its rules."""

import hashlib
import json
from typing import Any

RULE_SECTIONS = ("rfp", "buyer", "sourcing", "workloads", "requirements", "criteria")
_NOT_RULES = ("as_of", "fx", "budget", "analysis", "source", "grade", "inputs")
"""Terms that follow the calendar, the market or finance's planning, and notes on the terms' sources."""


def rules_in(data: dict[str, Any]) -> dict[str, Any]:
    """What bids are judged by, out of a case's data."""
    terms = {name: value for name, value in data["rfp"].items() if name not in _NOT_RULES}
    return {name: data[name] for name in RULE_SECTIONS if data.get(name)} | {"rfp": terms}


def rules_digest(rules: dict[str, Any]) -> str:
    text = json.dumps(rules, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode()).hexdigest()
