"""How much to reserve, against a brute force that shares no code with the engine."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from catalog.facts import builtin
from tco.analysis import commitment
from tco.analysis.changes import places_of
from tco.analysis.commitment import FUTURES
from tco.case import Case
from tco.case.analysis import Analysis
from tco.evaluation import evaluate
from tests.engine.small import CLOUD, case_data, line, monthly, option, result_of
from tests.engine.test_fleets import job, served, together
from tests.engine.test_market_risk import EXACT

UNIT_TOKENS = 8 * 2628 * 10**6
"""What one unit makes in a month."""
DAY = [(6, 2.0), (12, 0.8), (6, 0.4)]


def case(units, *offers, change=0, growth=0):
    """Only the demand is uncertain, by half either way."""
    fixed = {"price_change": {"low": change, "high": change}}
    terms = {"months": 24, "discount_rate": 0.1, "price_change": change, "inputs": fixed}
    demand = units * UNIT_TOKENS
    workload = {
        "accepted_tokens_per_month": demand,
        "growth": growth,
        "inputs": {"accepted_tokens_per_month": {"low": demand / 2, "high": demand * 1.5}},
        "usage": {"daily_profile": [{"hours": hours, "relative_load": load} for hours, load in DAY]},
    }
    data = case_data(rfp=terms, workload=workload)
    data["offers"] = [data["offers"][0] | CLOUD | each | {"id": f"o{at}"} for at, each in enumerate(offers)]
    return data


def commitments(data):
    """Without the other analyses, which take far longer."""
    case = builtin(Case.load(data))
    places = places_of(case, *case.workloads)
    return tuple(commitment.commitments(places, evaluate(case).options, Analysis(widths=EXACT)))


def reserved(amount=6, **terms):
    return {"lines": [line(amount, every="hour", terms=terms or None)]}


ON_DEMAND = {"lines": [line(10, every="used_hour")]}


def brute_force(units, change, growth, base, rent, term, renewal):
    slices = (np.arange(FUTURES) + 0.5) / FUTURES
    demand = units * np.where(slices < 0.5, 0.5 + np.sqrt(slices / 2), 1.5 - np.sqrt((1 - slices) / 2))
    month = np.arange(1, 25)
    market, mean = (1 + change) ** (month / 12), np.outer(demand, (1 + growth) ** ((month - 1) / 12))
    held = base * ((month <= term) | (renewal is not None))
    burst = sum(hours / 24 * np.maximum(np.ceil(mean * load) - held, 0) for hours, load in DAY)
    hourly = held * np.where(month <= term, rent, (renewal or 0) * market) + burst * 10 * market
    return float((730 * hourly / 1.1 ** (month / 12)).sum(axis=1).mean())


@pytest.mark.parametrize("seed", range(12))
def test_the_best_base_equals_brute_force(seed):
    draw = random.Random(seed)
    units, change, growth = draw.choice([1.3, 7, 40, 110]), draw.uniform(-0.4, 0.3), draw.uniform(-0.2, 0.5)
    long, short, renewal = (draw.randint(low, 1100) / 100 for low in (50, 300, 400))
    tier, least = math.ceil(units * draw.uniform(1, 2.5)), draw.choice([0, 0, 3])
    tiers = [{"first": tier, "amount": round(long * 0.8, 6)}]
    offers = [
        reserved(long, tiers=tiers) | {"min_units": least},
        reserved(short, term_months=12, renewal_amount=renewal),
        ON_DEMAND,
    ]
    plans = {(0, 0, False): (0, 0, None)}
    for base in range(1, int(5 * units) + 10):
        plans |= {(base, 12, False): (short, 12, None), (base, 12, True): (short, 12, renewal)}
        if base >= least:
            plans[base, 24, False] = long * (0.8 if base >= tier else 1), 24, None
    costs = {plan: brute_force(units, change, growth, plan[0], *terms) for plan, terms in plans.items()}

    (found,) = commitments(case(units, *offers, change=change, growth=growth))
    best = None if found.best_curve is None else found.curves[found.best_curve]
    plan = (found.best_units, best.term_months, best.renewed) if best else (0, 0, False)
    assert plan == min(costs, key=costs.get)
    assert (found.expected_cost, found.on_demand_cost) == approx((costs[plan], costs[0, 0, False]))
    for curve in found.curves:
        own = {
            base: cost
            for (base, *terms), cost in costs.items()
            if terms == [curve.term_months, curve.renewed]
        }
        assert curve.lowest == (min(own, key=own.get), approx(min(own.values())))


def test_one_offer_with_a_burst_price_gives_what_two_offers_give():
    both = {"lines": reserved()["lines"] + ON_DEMAND["lines"], "contract": {"reserved_units": 2}}
    (one,), (two,) = commitments(case(7, both)), commitments(case(7, reserved(), ON_DEMAND))
    assert one.best_units == two.best_units > 2
    assert (one.expected_cost, one.on_demand_cost) == approx((two.expected_cost, two.on_demand_cost))
    entered = case(7, both | {"contract": {"reserved_units": two.best_units}})
    assert two.curves[0].cost_per_result == approx(result_of(entered).options[0].cost_per_result)


@pytest.mark.parametrize(
    "other",
    [
        {"vendor": "Another"},
        {"region": {"name": "mx-2", "country": "MX"}},
        {"system": {"accelerator": "h100-sxm", "accelerators": 4}},
        {"included": []},
        {"valid_until": "2020-01-01", "units": 1},
    ],
)
def test_nothing_is_blended_with_other_goods_or_an_unranked_offer(other):
    assert commitments(case(7, reserved(), ON_DEMAND | other)) == ()


def test_a_reservation_that_is_silent_gives_no_plan():
    assert commitments(case(7, reserved(), ON_DEMAND | {"contract": {"exit_fee": 10}})) == ()


def test_a_quote_keeps_its_quantity():
    lump = {"lines": [line(30, "order", "hour")], "quoted_units": 20, "fewer_allowed": True}
    for offer, largest in (
        (reserved() | {"quoted_units": 20}, 22),
        (reserved() | {"units": 20}, 20),
        (lump, 20),
    ):
        ((curve,),) = (each.curves for each in commitments(case(7, offer, ON_DEMAND)))
        assert (curve.units[0], curve.lowest[0]) == (20, 20) and curve.units[-1] >= largest


def test_a_base_that_is_not_renewed_gives_way_to_on_demand():
    lines = reserved(term_months=6)["lines"] + ON_DEMAND["lines"]
    found = option(offer=CLOUD | {"lines": lines, "contract": {"reserved_units": 1}})
    assert found.complete and monthly(found, "hardware")[6:8] == approx([730 * 16, 730 * 20])


def test_a_fleet_reserves_for_all_its_work_and_its_job_is_late_by_the_hours_left_to_it():
    rfp = {"inputs": {"price_change": {"low": 0, "high": 0}}, "analysis": {"widths": EXACT, "draws": 5000}}
    rfp["analysis"]["scenarios"] = [{"name": "Only one"}]
    offers = [CLOUD | reserved(4) | {"id": "reserved"}, CLOUD | ON_DEMAND]
    # The job takes 25 nights on two units, so it is late under 900 tokens/s: an eighth of this triangle.
    data = together(served("chat", [1, 3]), job("tune", 600, deadline_days=25 / 0.9), offers=offers, rfp=rfp)
    data["offers"][0]["evidence"] = data["offers"][0]["evidence"] | {
        "tune": {
            "tokens_per_s_per_accelerator": 1000,
            "inputs": {"tokens_per_s_per_accelerator": {"low": 800, "high": 1200}},
        }
    }
    result = result_of(data)
    (found,) = result.ways.commitments
    assert (found.best_units, found.expected_cost) == (3, approx(12 * 3 * 730 * 4))
    assert found.on_demand_cost == approx(12 * (2 * 730 + 600) * 10)
    assert [part.chance_late for part in result.fleets[0].sharing.parts] == [None, approx(0.125, abs=0.015)]
