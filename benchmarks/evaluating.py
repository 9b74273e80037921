"""Evaluating 20 offers, in CPU time: over 2,000 benchmark rows, and with every analysis that the app adds.

Run `python -m benchmarks.evaluating`. It exits 1 when a ratio is over its target.
"""

import itertools
import sys
from functools import partial
from typing import Any

from benchmarks.measuring import at_most, least_cpu_s
from benchmarks.scorecard import many_offers
from catalog.facts import builtin
from tco.case import Case
from tco.case.analysis import Analysis
from tco.evaluation import evaluate
from tco.records import changed

TARGET_S = 2
IN_APP_TARGET_S = 15
MAX_GROWTH = 2.5
MAX_WITH_FLEETS = 1.5
REPEATS = 5

MODEL = "Llama 3.3 70B Instruct"
CHIPS = ("h100-sxm", "h200-sxm", "b200", "mi300x", "mi355x")


def rows() -> list[dict[str, Any]]:
    """Each accelerator has 40 sweeps of ten loads. Half have the workload's lengths, and are all priced."""
    grid = itertools.product(CHIPS, "abcde", (2, 4, 8, 16), (1024, 8192), range(1, 11))
    return [
        {
            "place": f"row {number}",
            "model": MODEL,
            "hardware": chip,
            "engine": f"engine-{engine}",
            "precision": "fp8",
            "accelerator_count": count,
            "input_tokens": prompt,
            "output_tokens": 1024,
            "concurrency": 8 * load,
            "output_tokens_per_s": 8000 * load / (12 + 2 * load) + number % 7,
            "ttft_ms": {50: 300, 99: 400 + 50 * load},
            "tpot_ms": {50: 12 + 2 * load, 99: 14 + 2 * load},
        }
        for number, (chip, engine, count, prompt, load) in enumerate(grid, 1)
    ]


def offer(number: int) -> dict[str, Any]:
    return {
        "id": f"offer-{number}",
        "vendor": f"Vendor {number}",
        "kind": "purchase",
        "incoterm": "DDP",
        "delivery": "2027-03-01",
        "system": {"accelerator": CHIPS[number % len(CHIPS)], "accelerators": 8}
        | {"max_kw": 14, "busy_kw": 10, "idle_kw": 3},
        "lines": [
            {"category": "hardware", "amount": 300_000 + 1000 * number, "per": "unit", "every": "once"},
            {"category": "network", "amount": 5000, "per": "accelerator", "every": "once"},
            {"category": "storage", "amount": 9000, "per": "order", "every": "month"},
            {"category": "support", "amount": 20_000, "per": "unit", "every": "year"},
        ],
        "included": ["software", "engineering"],
        "evidence": {"chat": {"file": "rows", "quality_pass_rate": 0.98}},
    }


def cpu_seconds(offers: int) -> float:
    """The best of a few, from plain data to the result."""
    data = {
        "format": 1,
        "rfp": {"title": "Benchmark", "currency": "USD", "as_of": "2027-01-01", "start": "2027-04-01"}
        | {"months": 36, "discount_rate": 0.12},
        "sites": [{"id": "hall", "country": "MX", "pue": 1.4, "energy_price": 0.13, "colo_price": 185}],
        "workloads": [
            {"id": "chat", "kind": "inference", "model": MODEL, "input_tokens": 1024, "output_tokens": 1024}
            | {"accepted_tokens_per_month": 9e10, "slo": {"ttft_ms": 3000, "tpot_ms": 25}}
        ],
        "offers": [offer(number) for number in range(offers)],
        "benchmarks": {"rows": {"runs": rows()}},
    }

    def evaluated() -> None:
        assert all(option.value("cost_per_result") for option in evaluate(builtin(Case.load(data))).options)

    return least_cpu_s(evaluated, repeats=REPEATS)[0]


def in_app_cpu_seconds() -> float:
    """The demo's two workloads, with the simulation, prices to beat, scenarios and split awards."""
    case = many_offers(20)
    case = changed(case, rfp=changed(case.rfp, analysis=Analysis()))
    return least_cpu_s(lambda: evaluate(case), repeats=2)[0]


def with_fleets_over_without() -> float:
    """The demo's two workloads as the app evaluates them, against the same kept apart."""
    case = many_offers(20)
    case = changed(case, rfp=changed(case.rfp, analysis=Analysis()))
    apart = changed(case, workloads=tuple(changed(each, apart=True) for each in case.workloads))
    shared_s, apart_s = (least_cpu_s(partial(evaluate, each), repeats=2)[0] for each in (case, apart))
    return shared_s / apart_s


def main() -> int:
    twenty, forty = cpu_seconds(20), cpu_seconds(40)
    met = (
        at_most("20 offers over 2,000 rows, s", twenty, TARGET_S),
        at_most("40 offers against 20", forty / twenty, MAX_GROWTH),
        at_most("20 offers for two workloads as the app does it, s", in_app_cpu_seconds(), IN_APP_TARGET_S),
        at_most("With fleets against without", with_fleets_over_without(), MAX_WITH_FLEETS),
    )
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
