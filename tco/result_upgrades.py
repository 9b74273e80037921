"""Results as release 1 stored them, in today's shape."""

import re
from typing import Any

from tco.records import Record, Role
from tco.results import Option, Result, detail_keys

Json = dict[str, Any]

# Release 1 did not declare what an input is. Its keys say so.
_ROLES: dict[Role, str] = {
    "price": r"^offers\..+\.(lines\.\d+\.(.*[._])?amount|endpoint\.\w+_price|contract\.egress_price)$",
    "demand": r"^workloads\..+\.(accepted_tokens_per_month|runs_per_year|jobs_per_month)$",
    "energy_price": r"^sites\..+\.energy_price$",
    "exchange_rate": r"^rfp\.fx\.\w+\.rate$",
    "resale": r"^offers\..+\.residual$",
    "months_late": r"\.months_late$",
    "at_least_one": r"\.(pue|peak_to_mean)$",
    "growth": r"\.growth$",
    "fractional": r"\.min_warm_units$",
    "structure": r"(\.months?|_months|\.net_days|\.months_late|\.(job_)?accelerators|\.slo\.\w+|_ms(\.at)?"
    r"|\.power_cap_w|\.daily_profile\.\d+\.hours|\.payments\.\d+\.share|\.needed_units|\.job_size)$",
    "picks_runs": r"\.evidence\..*\.rate$|^workloads\..+\.(in|out)put_tokens$",
    "unit_power": r"\.system\.\w+_kw$",
    "site_work": r"\.system\.|\.installation\.|\.pue$",
}
_HOLDERS = {"rfp": "rfp", "workloads": "workload", "sites": "site", "offers": "offer", "taxes": "taxes"}


def from_release_1(result: Json) -> Json:
    """Takes a whole result with its traces, and leaves it as it is."""
    return _with_parts(Result, result) | {"options": list(map(_option, result["options"]))}


def _with_parts(record: type[Record], data: Json) -> Json:
    fields = {key: name for name, key in detail_keys(record).items()}
    parts = {fields.get(key, key): part for key, part in data.get("details", {}).items()}
    return {name: value for name, value in data.items() if name != "details"} | parts


def _option(option: Json) -> Json:
    # Nobody is paid the floor for lateness, so it has no months.
    monthly = {name: at for name, at in option.get("monthly_costs", {}).items() if name != "lateness_floor"}
    nodes = [node | _declared(node, option["offer"]) for node in option.get("trace", {}).get("nodes", ())]
    return _with_parts(Option, option) | {"monthly_costs": monthly, "trace": {"nodes": nodes}}


def _declared(node: Json, offer: str) -> Json:
    if not (key := node.get("key")):
        return {}
    found: Json = {
        "roles": [role for role, pattern in _ROLES.items() if re.search(pattern, key)],
        "belongs_to": _HOLDERS.get(key.partition(".")[0]),
    }
    if key.startswith(f"offers.{offer}.evidence."):
        found["belongs_to"] = "evidence"
    elif line := re.match(rf"offers\.{re.escape(offer)}\.lines\.(\d+)\.", key):
        found["line"] = int(line[1])
    elif country := re.match(r"taxes\.([a-z]{2})-", key):
        found["country"] = country[1].upper()
    return found
