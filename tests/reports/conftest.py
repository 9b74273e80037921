import copy

import pytest


def _offer(name, vendor, hourly, **more):
    return {
        "id": name,
        "vendor": vendor,
        "kind": "cloud",
        "region": {"name": "south-1", "country": "MX"},
        "delivery": "2030-02-01",
        "valid_until": "2030-03-01",
        "system": {"name": "Node", "accelerator": "h100-sxm", "accelerators": 8},
        "units": 2,
        "spare_units": 0,
        "lines": [
            {"category": "hardware", "amount": hourly, "per": "unit", "every": "hour", "source": "Quote 7"}
        ],
        "included": ["network", "storage", "software", "support", "engineering"],
        "evidence": {"chat": {"file": "sweep.json", "quality_pass_rate": 1}},
    } | more


def _run(concurrency, tokens_per_s, tpot_ms):
    return {
        "model": "Small",
        "accelerator_count": 8,
        "concurrency": concurrency,
        "output_tokens_per_s": tokens_per_s,
        "tpot_ms": {"99": tpot_ms},
        "completed": 100,
        "failed": 0,
    }


SMALL_CASE = {
    "format": 1,
    "rfp": {
        "title": "Small purchase",
        "currency": "MXN",
        "as_of": "2030-01-01",
        "start": "2030-02-01",
        "months": 12,
        "discount_rate": 0,
    },
    "workloads": [
        {
            "id": "chat",
            "kind": "inference",
            "model": "Small",
            "input_tokens": 100,
            "output_tokens": 100,
            "accepted_tokens_per_month": 7_300_000_000,
            "slo": {"tpot_ms": 30},
        }
    ],
    "offers": [
        _offer("dear", "Vendor B", 30),
        _offer("cheap", "Vendor A", 20),
        _offer("partial", "Vendor C", 10, included=["network", "storage", "software", "engineering"]),
        _offer("untested", "Vendor D", 5, evidence={}),
    ],
    "benchmarks": {"sweep.json": {"runs": [_run(8, 2000, 10), _run(16, 4000, 20), _run(32, 6000, 40)]}},
}


@pytest.fixture(scope="session")
def small_case():
    """Makes a case worked by hand: two units at MXN 20 an hour for 730 hours serve 7,300 million tokens,
    so `cheap` costs 4, `dear` 6 and `partial` at least 2. `untested` has no figure."""
    return lambda: copy.deepcopy(SMALL_CASE)
