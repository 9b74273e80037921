"""The next RFP's case: the work as it was measured, and what we have as an offer."""

import datetime
from typing import Any

from tco.case import Case
from tco.contract.periods import months_after
from tco.contract.promise import Promise
from tco.contract.review import RECENT_MONTHS, Actuals, Review
from tco.problems import BadInput
from tco.words import english, say

KEEP = "keep-what-we-have"
_SUNK = (
    "payments",
    "financing",
    "residual",
    "shipping",
    "valid_until",
    "supply",
    "proof",
    "porting_weeks",
    "response",
)


def renewal(promise: Promise, actuals: Actuals, found: Review, today: datetime.date) -> Case:
    months = [row.month for row in found.months[1:] if row.state == "compared"][-RECENT_MONTHS:]
    if not months:
        raise BadInput("", say("A renewal starts from measured work. Add a whole month first."))
    data, start = promise.case.dump(), max(today, promise.periods[-1].end)
    source = english(say("Measured from {0} to {1}", months[0], months[-1]))
    offer = _kept(promise, today)
    benchmarks, workloads = {}, []
    for name in promise.present_costs:
        workload = promise.case.workload(name).dump()
        _as_measured(promise, workload, actuals, months, found.levels["demand"][name], source)
        workloads.append(workload)
        evidence, speed = offer["evidence"][name], found.levels["speed"][name]
        if workload["kind"] == "inference":
            files = [*filter(None, [evidence.pop("file", None)]), *evidence.pop("files", ())]
            evidence["files"] = [f"{name}-{at}" for at, _ in enumerate(files, 1)]
            for file, copy in zip(files, evidence["files"], strict=True):
                runs = [run.dump() for run in promise.case.benchmarks[file].runs]
                benchmarks[copy] = {"runs": [_scaled(run, "output_tokens_per_s", speed) for run in runs]}
            if rates := [rate for month in months if (rate := actuals.work[month][name].quality_pass_rate)]:
                evidence |= {"quality_pass_rate": sum(rates) / len(rates), "quality_checks": []}
                evidence.get("inputs", {}).pop("quality_pass_rate", None)
        else:
            for key, factor in (
                ("tokens_per_s_per_accelerator", speed),
                ("mfu", speed),
                ("job_hours", 1 / speed),
            ):
                _scaled(evidence, key, factor)
            for size in evidence.get("scaling", ()):
                _scaled(size, "tokens_per_s_per_accelerator", speed)
        if abs(speed - 1) > 1e-9:
            evidence |= {
                "source": english(say("The bid's evidence, scaled to the measured speed")),
                "grade": "estimated",
            }
    title = str(say("Renewal: {0}", promise.case.rfp.title))[:500]
    rfp = {key: value for key, value in data["rfp"].items() if key != "budget"}
    return Case.load(
        {key: data[key] for key in ("format", "buyer", "sourcing", "requirements", "sites") if key in data}
        | {"rfp": rfp | {"title": title, "as_of": today, "start": start}, "workloads": workloads}
        | {"offers": [offer], "benchmarks": benchmarks}
    )


def _scaled(record: dict[str, Any], key: str, factor: float) -> dict[str, Any]:
    if record.get(key) and abs(factor - 1) > 1e-9:
        record[key] *= factor
        record.get("inputs", {}).pop(key, None)
    return record


def _as_measured(
    promise: Promise, workload: dict[str, Any], actuals: Actuals, months: list[str], level: float, source: str
) -> None:
    name, horizon = workload["id"], promise.case.rfp.months
    monthly = float(promise.promised.results[name][horizon]) * level
    if monthly <= 0:
        raise BadInput("", say("No work is recorded for {0}.", name))
    field, per_result = {
        "inference": ("accepted_tokens_per_month", 1e6),
        "training": ("runs_per_year", 12),
        "batch": ("jobs_per_month", 1),
    }[workload["kind"]]
    # It is carried to the end of the term at the growth that the award expected.
    measured = {field: float(f"{monthly * per_result:.6g}")}
    works = [actuals.work[month][name] for month in months]
    if workload["kind"] == "inference":
        for length in ("input_tokens", "output_tokens"):
            counted = [(count, w.requests) for w in works if w.requests and (count := getattr(w, length))]
            if counted:
                measured[length] = round(sum(n for n, _ in counted) / sum(n for _, n in counted), 1)
        if workload.get("tail_tokens", float("inf")) < sum(
            (workload | measured)[k] for k in ("input_tokens", "output_tokens")
        ):
            del workload["tail_tokens"]
        hours = [
            [w.counts.get(f"hour:{hour}") for w in works if f"hour:{hour}" in w.counts] for hour in range(24)
        ]
        if all(hours) and (peak := max(loads := [sum(filter(None, each)) for each in hours])):
            profile = [{"hours": 1, "relative_load": round(100 * load / peak, 1)} for load in loads]
            workload["usage"] = workload.get("usage", {}) | {"daily_profile": profile, "utc_offset_hours": 0}
    workload |= measured
    workload["inputs"] = workload.get("inputs", {}) | {
        key: {"source": source, "grade": "measured"} for key in measured
    }
    workload["inputs"][field]["grade"] = "estimated"


def _kept(promise: Promise, today: datetime.date) -> dict[str, Any]:
    """What was paid once is sunk. What runs on is priced as it stands at the end of the term."""
    offer = {key: value for key, value in promise.offer.dump().items() if key not in _SUNK}
    years, lines = (months_after(promise.start, promise.case.rfp.months) - promise.start).days // 365, []
    for line in offer.get("lines", ()):
        terms = line.get("terms", {})
        if line["every"] == "once" and not terms.get("term_months"):
            continue
        if "renewal_amount" in terms:
            line["amount"] = terms.pop("renewal_amount")
            for key in (
                "discount",
                "tiers",
                *(() if line["every"] == "once" else ("term_months", "upfront_share")),
            ):
                terms.pop(key, None)
            if line["every"] == "once":
                terms["renewal_amount"] = line["amount"]
        elif terms.get("escalator"):
            line["amount"] = f"{float(line['amount']) * (1 + terms['escalator']) ** years:.6f}"
        lines.append(line)
    paid = {line.category for line in promise.offer.lines} - {line["category"] for line in lines}
    sunk = [name for name in ("hardware", "network", "storage", "software", "engineering") if name in paid]
    offer |= {
        "id": KEEP,
        "lines": lines,
        "included": list(dict.fromkeys([*offer.get("included", ()), *sunk])),
    }
    offer |= {"delivery": today, "porting_weeks": 0, "answers": {}}
    offer["inputs"] = {key: each for key, each in offer.get("inputs", {}).items() if key not in _SUNK}
    offer["evidence"] = {name: offer.get("evidence", {}).get(name, {}) for name in promise.present_costs}
    if promise.offer.kind == "purchase":
        offer |= {
            "units": promise.units,
            "min_units": 0,
            "incoterm": "DDP",
            "site": promise.orders[0].option.site,
        }
        offer.pop("quoted_units", None)
        for key in ("phased", "repricing_cap", "useful_life_months"):
            offer.get("contract", {}).pop(key, None)
    return offer
