import functools
import itertools
import random
from pathlib import Path

import pytest
from pytest import approx

from formats.case_file import read_case_path
from reports.cells import Cells
from reports.sections import split as section
from tco.case import Case
from tco.split.problem import Band, Problem
from tco.split.solver import LEAST_SHARE, OutOfTime, conflict, solve
from tests.engine.small import CLOUD, INFERENCE, case_data, line, result_of, run

STOCK = {"status": "in_stock", "observed": "2027-01-01"}


def small_problem(seed):
    pick = random.Random(seed)
    bands = [
        Band(
            option=at,
            offer=offer,
            vendor=offer[0],
            workload=workload,
            least_units=block + spares,
            most_units=4,
            fixed=(pick.randint(0, 30), 0),
            per_unit=(price := pick.randint(10, 60), price * pick.choice((0, 1))),
            at_whole_demand=(pick.randint(0, 90), 0),
            share_per_block=pick.uniform(0.2, 0.6) * block,
            block_units=block,
            spare_units=spares,
            whole=workload == "train",
            uses={"power": pick.randint(0, 3), offer: 1},
        )
        for at, (workload, offer) in enumerate(
            [("chat", "a1"), ("chat", "a2"), ("chat", "b"), ("train", "a1"), ("train", "b")]
        )
        for block, spares in [(pick.choice((1, 1, 2)), pick.choice((0, 0, 1)))]
    ]
    return Problem(
        bands,
        ["chat", "train"],
        limits={"power": pick.randint(5, 16), "a1": pick.randint(3, 8)},
        order_costs={"a1": (pick.randint(-10, 40), 0), "b": (pick.randint(0, 40), 0)},
        least_units={"b": pick.randint(1, 5)},
        vendor_costs={"a": pick.randint(0, 30)},
        max_capital=pick.choice((None, 200)),
        max_vendor_share=pick.choice((None, 0.7)),
    )


@functools.cache
def best_cost(seed):
    problem = small_problem(seed)
    sizes = ([0, *range(band.least_units, band.most_units + 1)] for band in problem.bands)
    costs = (
        cost_of(problem, [(b, n) for b, n in zip(problem.bands, units, strict=True) if n])
        for units in itertools.product(*sizes)
    )
    return min((cost for cost in costs if cost is not None), default=None)


def cost_of(problem, lots):
    offers = {band.offer for band, _ in lots}
    if (
        any(sum(b.uses.get(name, 0) * n for b, n in lots) > limit for name, limit in problem.limits.items())
        or any(sum(n for b, n in lots if b.offer == o) < problem.least_units.get(o, 0) for o in offers)
        or sum(b.per_unit[1] * n for b, n in lots) > (problem.max_capital or 1e9)
    ):
        return None
    cost = sum(b.fixed[0] + b.per_unit[0] * n for b, n in lots)
    cost += sum(problem.order_costs.get(o, (0,))[0] for o in offers)
    cost += sum(problem.vendor_costs.get(vendor, 0) for vendor in {o[0] for o in offers})
    for workload in problem.workloads:
        own = sorted(
            ((b, n) for b, n in lots if b.workload == workload), key=lambda lot: lot[0].at_whole_demand
        )
        if workload == "train" and len(own) != 1:
            return None
        cap = 1 if workload == "train" else problem.max_vendor_share or 1
        room = {vendor: cap - LEAST_SHARE * sum(b.vendor == vendor for b, _ in own) for vendor in "ab"}
        left = 1 - LEAST_SHARE * len(own)
        for band, units in own:
            carries = (units - band.spare_units) // band.block_units * band.share_per_block
            share = min(left, room[band.vendor], carries - LEAST_SHARE)
            left, room[band.vendor] = left - share, room[band.vendor] - share
            cost += (share + LEAST_SHARE) * band.at_whole_demand[0]
        if left > 1e-9:
            return None
    return cost


def test_the_optimiser_equals_brute_force():
    expected = [best_cost(seed) for seed in range(40)]
    found = [solve(small_problem(seed)) for seed in range(40)]
    assert [each and each.cost for each in found] == approx(expected)
    assert 15 < sum(cost is not None for cost in expected) < 40


def test_with_no_time_to_search_an_award_is_rounded_and_its_gap_is_honest():
    rounded = 0
    for seed in range(40):
        problem = small_problem(seed)
        try:
            found = solve(problem, 0)
        except OutOfTime:
            continue
        best = best_cost(seed)
        assert (found is None) == (best is None)
        if found:
            assert cost_of(problem, [(pick.band, pick.units) for pick in found.picks]) <= found.cost + 1e-6
            assert sum(pick.share for pick in found.picks) == approx(len(problem.workloads))
            assert found.cost * (1 - found.gap) <= best + 1e-6
            rounded += found.gap > 0
    assert rounded > 15


def test_only_the_limits_that_conflict_are_named():
    band = Band(
        0, "a", "A", "chat", 1, 9, (0, 0), (10, 10), share_per_block=0.25, uses={"power": 1, "racks": 1}
    )
    rented = Band(1, "b", "B", "chat", 1, 9, (0, 0), (30, 0), share_per_block=0.25, uses={"stock": 1})
    problem = Problem([band, rented], ["chat"], {"power": 2, "racks": 9, "stock": 1}, max_capital=90)
    assert solve(problem) is None
    assert conflict(problem) == ["power", "stock"]


def two_vendors(second=None, split=None, **changes):
    """Ten replicas of demand; a unit carries eight, for 100,000 from one vendor or 150,000 from the other."""
    data = case_data(**changes) | {"split": split or {}}
    rival = {"id": "other", "vendor": "Other", "lines": [line(150_000)], "units": None}
    data["offers"].append(data["offers"][0] | rival | (second or {}))
    return data


def split_of(data):
    result = result_of(data)
    assert list(section.build(Cells(Case.load(data), result)).blocks)
    return result.split


def lots(mix):
    return [(lot.offer, lot.units) for lot in mix.lots]


def test_the_price_of_a_second_source_and_what_survives():
    split = split_of(two_vendors(split={"vendor_costs": [{"vendor": "Other", "amount": 7000}]}))
    assert (lots(split.cheapest), split.cheapest.present_cost) == ([("buy", 2)], approx(200_000))
    assert (lots(split.dual), split.second_source_price) == ([("buy", 1), ("other", 1)], approx(57_000))
    assert [split.dual.survives(vendor, "work") for vendor in split.dual.vendors] == approx([0.8, 0.8])


def test_what_a_site_cannot_power_is_rented():
    rented = CLOUD | {"lines": [line(40, every="used_hour")], "min_warm_units": 0}
    data = two_vendors(rented, site={"power_kw": 15})
    assert result_of(data).options[0].gates["facility"].state == "fail"
    mix = split_of(data).cheapest
    assert [lot.share for lot in mix.lots] == approx([0.8, 0.2])
    assert mix.present_cost == approx(100_000 + 12 * 730 * 40)


def test_an_on_demand_lot_names_only_the_units_that_its_share_needs():
    rented = CLOUD | {"lines": [line(40, every="used_hour")], "min_warm_units": 0}
    data = two_vendors(rented, site={"power_kw": 125})
    data["workloads"][0]["accepted_tokens_per_month"] *= 12
    # Each unit carries 0.8 / 12 of the demand, so 15 are needed, and the site powers 12 of them.
    assert [lot.units for lot in split_of(data).cheapest.lots] == [12, 3]


def test_lots_at_one_site_must_fit_it_together_and_pay_for_their_order_once():
    data = two_vendors(CLOUD, offer={"lines": [line(100_000), line(9000, "order")]}, site={"power_kw": 45})
    data["workloads"].append(INFERENCE | {"id": "more"})
    for offer in data["offers"]:
        offer["evidence"] = dict.fromkeys(("work", "more"), offer["evidence"]["work"])
    assert split_of(data).cheapest.present_cost == approx(409_000)
    data["sites"][0]["power_kw"] = 35
    assert split_of(data).cheapest.present_cost == approx(459_000)


def test_a_fixed_quantity_that_is_too_small_can_take_a_part():
    assert lots(split_of(two_vendors(offer={"units": 1})).cheapest) == [("buy", 1), ("other", 1)]


def test_a_reserved_base_whose_fixed_quantity_is_too_small_does_not_pass_for_the_whole():
    lines = [line(1, every="hour"), line(2, every="used_hour")]
    burst = CLOUD | {"lines": lines, "units": 1, "contract": {"reserved_units": 1}}
    assert lots(split_of(two_vendors(burst)).cheapest) == [("buy", 2)]


def test_a_vendors_one_off_costs_all_count_however_its_name_is_typed():
    costs = [{"vendor": "example  systems", "amount": 7000}, {"vendor": "Example Systems", "amount": 500}]
    assert split_of(two_vendors(split={"vendor_costs": costs})).cheapest.present_cost == approx(207_500)


def test_a_volume_tier_is_lost_when_the_order_is_split():
    tiered = line(200_000, terms={"tiers": [{"first": 2, "amount": 100_000}]})
    split = split_of(two_vendors(offer={"lines": [tiered]}))
    assert (split.cheapest.present_cost, split.dual.present_cost) == approx((200_000, 350_000))


def test_a_replica_that_spans_units_is_bought_whole():
    split = split_of(two_vendors(runs=[run(rate=4000, accelerator_count=16)]))
    assert lots(split.dual) == [("buy", 4), ("other", 2)]


def test_a_training_job_stays_on_one_vendor():
    split = split_of(
        two_vendors(split={"max_vendor_share": 0.5}, training=True, workload={"runs_per_year": 12})
    )
    assert (lots(split.cheapest), split.dual.lots) == ([("buy", 2)], ())


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"site": {"power_kw": 15}}, ("Contracted power at hall",)),
        ({"split": {"max_capital": 150_000}}, ("The budget for capex",)),
    ],
)
def test_when_nothing_is_feasible_the_limits_are_named(changes, named):
    assert split_of(two_vendors(**changes)).cheapest.conflict == named


def test_a_lot_keeps_the_workloads_room_for_queueing():
    dual = split_of(two_vendors(workload={"max_load": 0.75})).dual
    assert [lot.could_carry for lot in dual.lots] == approx([0.6, 0.6])


def test_a_warm_unit_does_not_make_the_cheapest_award_dearer_than_a_single_one():
    case = read_case_path(Path(__file__).parent / "cases" / "dearer-cheapest-award.yaml")
    split = split_of(case.dump() | {"split": {}})
    assert (lots(split.cheapest), round(split.cheapest.present_cost)) == ([("buy", 6)], 2_736_499)
    assert 0 < split.second_source_price <= 119_703


def test_the_peak_is_rented_where_that_saves_a_whole_unit():
    # At the peak, a quarter of the day, 20 replicas take three units. Two of them carry 80% of the demand,
    # and the rest takes one rented unit all day, for 8,760 × 10. Renting it all takes 1.5 units.
    rented = CLOUD | {"lines": [line(10, every="used_hour")], "supply": STOCK | {"units": 1}}
    mix = split_of(two_vendors(rented, workload={"peak_to_mean": 2})).cheapest
    assert (lots(mix), mix.present_cost) == ([("buy", 2), ("other", 1)], approx(287_600))


def test_a_reservation_is_never_awarded_fewer_units_than_it_was_quoted_for():
    reserved = CLOUD | {"lines": [line(20, every="hour")], "quoted_units": 3}
    dual = split_of(two_vendors(reserved)).dual
    assert (lots(dual), dual.present_cost) == ([("buy", 1), ("other", 3)], approx(100_000 + 3 * 8760 * 20))
    assert lots(split_of(two_vendors(reserved | {"fewer_allowed": True})).dual) == [("buy", 1), ("other", 1)]


def test_an_api_takes_what_its_rate_limit_allows():
    # The peak is 1.2 million tokens a minute, in and out.
    endpoint = {"input_price": 0.1, "output_price": 0.1, "quota_tokens_per_minute": 300_000}
    api = CLOUD | {"kind": "api", "system": None, "lines": [], "endpoint": endpoint}
    mix = split_of(two_vendors(api)).cheapest
    assert [lot.share for lot in mix.lots] == approx([0.8, 0.2])
    assert mix.present_cost == approx(100_000 + 0.2 * 12 * 26_280 * 0.2)
    assert mix.survives("Example Systems", "work") == approx(0.25)


def test_an_offer_that_the_criteria_rule_out_takes_no_part():
    items = [
        {"id": "cost", "name": "Cost", "weight": 50, "measure": "cost_per_result"},
        {"id": "quality", "name": "Quality", "weight": 50, "minimum": 60},
    ]
    agreed = {"offer": "buy", "criterion": "quality", "points": 20, "reason": "Shown.", "by": "Panel"}
    criteria = {"items": items, "price_method": "lowest_price_ratio"}
    split = split_of(two_vendors() | {"criteria": criteria, "panel": {"agreed": [agreed]}})
    assert lots(split.cheapest) == [("other", 2)]


def test_a_lots_fiscal_years_count_its_order_once():
    data = two_vendors(CLOUD, offer={"lines": [line(100_000), line(9000, "order")]})
    data["workloads"].append(INFERENCE | {"id": "more"})
    for offer in data["offers"]:
        offer["evidence"] = dict.fromkeys(("work", "more"), offer["evidence"]["work"])
    assert [lot.spend[2027].capex for lot in split_of(data).cheapest.lots] == approx([209_000, 200_000])


def test_a_discount_on_the_quoted_order_is_a_share_off_each_lot():
    # 22,000 off a quote of 220,000 is a tenth, off four units and one order.
    lines = [line(100_000), line(20_000, "order"), line(-22_000, "order")]
    data = two_vendors(CLOUD, offer={"lines": lines, "quoted_units": 2})
    data["workloads"].append(INFERENCE | {"id": "more"})
    for offer in data["offers"]:
        offer["evidence"] = dict.fromkeys(("work", "more"), offer["evidence"]["work"])
    assert split_of(data).cheapest.present_cost == approx(0.9 * 420_000)


def test_a_part_of_an_offer_is_held_to_what_its_rivals_state():
    frank = {"evidence": {"work": {"file": "runs", "quality_pass_rate": 0.9}}}
    data = two_vendors(frank, offer={"units": 1}, evidence={"quality_pass_rate": None})
    assert lots(split_of(data).cheapest) == [("other", 2)]
