"""Seeded cases that mix contract types, for property tests. Each is the small case with other offers."""

import random

from tests.engine.small import CLOUD, DEMAND_MILLIONS, OFFER, SITE, case_data, line, run

DAY = [{"hours": 6, "relative_load": 3}, {"hours": 10, "relative_load": 2}, {"hours": 8, "relative_load": 1}]
RUNS = [
    run(),
    run(16, 1400, tpot=16),
    run(32, 1700, tpot=34),
    run(8, 3400, tpot=8, accelerator_count=4),
    run(16, 6000, tpot=24, accelerator_count=4),
]


def _purchase(pick):
    lines = [
        line(pick.randrange(80_000, 180_000, 500)),
        line(pick.randrange(2000, 9000, 100), every="year", category="support"),
        line(pick.randrange(0, 40_000, 1000), "order", category="storage"),
    ]
    return {"lines": lines, "included": ["network", "software", "engineering"]}


def _financed(pick, kind, months):
    terms = {"kind": kind, "rate": pick.choice((0, 0.04, 0.12)), "down_payment": pick.choice((0, 0.2))}
    return _purchase(pick) | {"financing": terms | {"months": months}}


def _hourly(pick, low, high, every):
    return line(round(pick.uniform(low, high), 2), every=every)


def _reservation(pick):
    return CLOUD | {"lines": [_hourly(pick, 10, 17, "hour")], "quoted_units": pick.choice((None, 2, 5))}


def _on_demand(pick):
    stock = {"status": "in_stock", "observed": "2027-01-01", "units": pick.choice((3, 8, 100))}
    return CLOUD | {"lines": [_hourly(pick, 13, 26, "used_hour")], "supply": stock}


def _burst(pick):
    lines = [_hourly(pick, 10, 15, "hour"), _hourly(pick, 18, 30, "used_hour")]
    return CLOUD | {"lines": lines, "contract": {"reserved_units": pick.randint(1, 2)}}


def _api(pick):
    prices = {
        "input_price": round(pick.uniform(0.05, 0.2), 3),
        "output_price": round(pick.uniform(0.3, 0.6), 3),
    }
    endpoint = prices | {"quota_tokens_per_minute": pick.choice((6e6, 2e7, 1e9))}
    return CLOUD | {"kind": "api", "system": None, "lines": [], "endpoint": endpoint}


def offer(pick, kind, months=24):
    terms = {
        "purchase": lambda: _purchase(pick) | {"residual": pick.choice((None, 0.1))},
        "loan": lambda: _financed(pick, "loan", pick.choice((12, months, months + 12))),
        "lease": lambda: _financed(pick, "lease", months),
        "reservation": lambda: _reservation(pick),
        "burst": lambda: _burst(pick),
        "on-demand": lambda: _on_demand(pick),
        "api": lambda: _api(pick),
        "late": lambda: pick.choice((_purchase, _on_demand))(pick) | {"delivery": "2027-10-01"},
    }[kind]()
    evidence = {"work": {"file": "runs", "quality_pass_rate": pick.choice((0.9, 0.96, 1))}}
    return OFFER | {"id": kind, "vendor": f"Vendor of {kind}", "evidence": evidence} | terms


KINDS = ("purchase", "loan", "lease", "reservation", "burst", "on-demand", "api", "late")


def generated(seed, offers=4, **rfp):
    """A case as plain data, with one workload, `work`. Any eight seeds in a row hold every kind of offer."""
    pick = random.Random(seed)
    months = pick.choice((18, 24, 36))
    kinds = [KINDS[seed % len(KINDS)]]
    kinds += pick.sample([kind for kind in KINDS if kind not in kinds], offers - 1)
    workload = {
        "accepted_tokens_per_month": round(DEMAND_MILLIONS * pick.uniform(0.5, 3)) * 10**6,
        "growth": pick.choice((0, 0, 0.3)),
        "max_load": pick.choice((0.9, 1)),
        "bridge_price": pick.choice((0.3, 1.5)) if "late" in kinds else None,
    }
    workload |= pick.choice(({}, {"peak_to_mean": 2}, {"peak_to_mean": 1.6, "usage": {"daily_profile": DAY}}))
    data = case_data(
        rfp={"months": months, "discount_rate": pick.choice((0, 0.1))} | rfp, workload=workload, runs=RUNS
    )
    data["sites"] = [
        SITE
        | {"id": name, "energy_price": round(pick.uniform(0.05, 0.2), 3), "colo_price": pick.randint(50, 150)}
        | {"power_kw": pick.choice((25, 45, 500))}
        for name in ("hall", "annex")[: pick.randint(1, 2)]
    ]
    data["offers"] = [offer(pick, kind, months) for kind in kinds]
    return data
