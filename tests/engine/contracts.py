"""One case for each type of contract, as changes to the small case."""

from tests.engine.small import CLOUD, line

TIERS = [{"first": 5, "last": 9, "amount": 90}, {"first": 10, "amount": 80}]
DAY = [{"hours": 8, "relative_load": 2}, {"hours": 16, "relative_load": 1}]
LOAN = {"kind": "loan", "rate": 0.08, "months": 48, "down_payment": 0.2}


def hourly(**terms):
    return {"offer": CLOUD | {"lines": [line(10, every="hour", terms=terms)]}}


CONTRACTS = {
    "cash": {"offer": {"residual": 0.1}},
    "milestones": {"offer": {"payments": [{"month": 0, "share": 0.3}, {"month": 3, "share": 0.7}]}},
    "net 45": {"offer": {"contract": {"net_days": 45}}},
    "tiers": {"offer": {"lines": [line(100, "accelerator", terms={"tiers": TIERS, "discount": 0.1})]}},
    "graduated": {"offer": {"lines": [line(100, "accelerator", terms={"tiers": TIERS, "graduated": True})]}},
    "loan": {"offer": {"financing": LOAN}},
    "lease": {"offer": {"financing": LOAN | {"kind": "lease"}}},
    "part up front": hourly(term_months=36, upfront_share=0.5),
    "escalator": hourly(escalator=0.05),
    "short term": hourly(term_months=12, renewal_amount=7),
    "long term": hourly(term_months=48),
    "take or pay": {
        "offer": CLOUD
        | {"lines": [line(10, every="used_hour", terms={"committed_hours": 900, "overage_amount": 14})]}
    },
    "burst": {
        "workload": {"peak_to_mean": 1.5, "usage": {"daily_profile": DAY}},
        "offer": CLOUD
        | {"lines": [line(10, every="hour"), line(20, every="used_hour")], "contract": {"reserved_units": 1}},
    },
    "ways out": {
        "rfp": {"price_change": -0.3, "speed_gain": 0.2, "sublet_share": 0.5},
        "workload": {"peak_to_mean": 1.5, "usage": {"daily_profile": DAY}},
        "offer": hourly(term_months=48)["offer"]
        | {"contract": {"cancellation_share": 0.4, "may_sublet": True, "exit_fee": 900}},
    },
    "repriced": {
        "rfp": {"price_change": 0.3},
        "offer": {"residual": 0.1, "contract": {"repricing_cap": 0.1, "useful_life_months": 24}},
    },
    "egress": {
        "workload": {"usage": {"egress_gb_per_result": 0.5}},
        "offer": CLOUD
        | {"lines": [line(10, every="hour")], "contract": {"egress_price": 0.09, "free_egress_gb": 140}},
    },
    "prepaid support": {
        "offer": {
            "lines": [
                line(100_000),
                line(900, category="support", terms={"term_months": 24, "renewal_amount": 1200}),
            ]
        }
    },
    "refresh": {"offer": {"contract": {"useful_life_months": 24}}},
    "phased": {"workload": {"growth": 1}, "offer": {"contract": {"phased": True}}},
    "late": {"workload": {"bridge_price": 0.5}, "offer": {"delivery": "2027-07-01"}},
    "imported": {
        "rfp": {"fx": {"BRL": 0.2}},
        "site": {"country": "BR"},
        "offer": {
            "incoterm": "FOB",
            "shipping": {"freight": 4000, "insurance": 0.005, "regimes": ["br-icms-taxpayer"]},
            "contract": {"useful_life_months": 24},
        },
    },
    "capped fee": {"site": {"country": "AR"}, "offer": {"incoterm": "CIP"}},
    "after tax": {"rfp": {"tax": {"rate": 0.3, "depreciation": "macrs"}}, "offer": {"residual": 0.1}},
}


def contract(name, **rfp):
    """The arguments of `case_data`, over three years."""
    return CONTRACTS[name] | {"rfp": {"months": 36} | CONTRACTS[name].get("rfp", {}) | rfp}
