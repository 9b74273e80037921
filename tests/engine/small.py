"""A case small enough to work out on paper.

One replica on one accelerator gives 1,000 tokens/s. A month has 2,628,000 seconds, so it makes 2,628
million tokens. Demand is ten replicas' worth, which takes two units of eight accelerators.
"""

import copy

from catalog.facts import builtin
from tco.case import Case
from tco.evaluation import evaluate

DEMAND_MILLIONS = 26_280


def run(concurrency=8, rate=1000, ttft=100, tpot=10, **more):
    return {
        "model": "Llama 3.1 8B",
        "hardware": "h100",
        "engine": "vllm",
        "precision": "fp8",
        "accelerator_count": 1,
        "input_tokens": 1000,
        "output_tokens": 1000,
        "concurrency": concurrency,
        "output_tokens_per_s": rate,
        "completed": 1000,
        "failed": 0,
        "ttft_ms": {100: ttft},
        "tpot_ms": {100: tpot},
    } | more


def line(amount, per="unit", every="once", category="hardware", **more):
    return {"category": category, "amount": amount, "per": per, "every": every} | more


RFP = {
    "title": "Small",
    "currency": "USD",
    "as_of": "2027-01-01",
    "start": "2027-04-01",
    "months": 12,
    "discount_rate": 0,
}
SITE = {"id": "hall", "country": "MX", "pue": 1.5, "energy_price": 0, "colo_price": 0}
INFERENCE = {
    "id": "work",
    "kind": "inference",
    "model": "Llama 3.1 8B",
    "input_tokens": 1000,
    "output_tokens": 1000,
    "accepted_tokens_per_month": DEMAND_MILLIONS * 10**6,
    "slo": {"percentile": 100, "ttft_ms": 1000, "tpot_ms": 20},
}
# At 1,000 tokens/s an accelerator, a run takes 1,000 hours on one unit of eight.
TRAINING = {
    "id": "work",
    "kind": "training",
    "model": "Small",
    "active_params": 10**9,
    "tokens": 1000 * 8 * 3600 * 1000,
    "runs_per_year": 6,
}
OFFER = {
    "id": "buy",
    "vendor": "Example Systems",
    "kind": "purchase",
    "incoterm": "DDP",
    "delivery": "2027-03-01",
    "valid_until": "2027-02-01",
    "system": {"accelerator": "h100-sxm", "accelerators": 8, "max_kw": 10, "busy_kw": 8, "idle_kw": 2},
    "lines": [line(100_000)],
    "included": ["network", "storage", "software", "support", "engineering"],
    "evidence": {"work": {"file": "runs", "quality_pass_rate": 1}},
}
CLOUD = {"kind": "cloud", "region": {"name": "mx-1", "country": "MX"}}
RUNS = [run(), run(16, 900, tpot=30)]


def case_data(*, rfp=None, site=None, workload=None, offer=None, evidence=None, runs=RUNS, training=False):
    """Each argument changes fields of the record that it names. None removes a field."""
    base = {"tokens_per_s_per_accelerator": 1000} if training else OFFER["evidence"]["work"]
    return copy.deepcopy(
        {
            "format": 1,
            "rfp": RFP | (rfp or {}),
            "sites": [SITE | (site or {})],
            "workloads": [(TRAINING if training else INFERENCE) | (workload or {})],
            "offers": [OFFER | {"evidence": {"work": base | (evidence or {})}} | (offer or {})],
            "benchmarks": {"runs": {"runs": runs}},
        }
    )


def result_of(data):
    return evaluate(builtin(Case.load(data)))


def option(**changes):
    return result_of(case_data(**changes)).options[0]


def monthly(option, category):
    return list(option.trace.row(option.monthly_costs[category]))
