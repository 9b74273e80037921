"""The arithmetic. Expected figures come from the demo's prices, or from evaluating a changed case."""

import datetime
import math
from functools import cache

import pytest

from catalog.facts import builtin
from procurement.models.lots import Choice, chosen
from quotient.demo import demo_case
from tco.case import Case
from tco.case.measurements import Soak
from tco.contract import acceptance, in_time
from tco.contract.promise import Promise
from tco.contract.records import BilledLine, Cost, Outage, Terms, Work
from tco.contract.renewal import KEEP, renewal
from tco.contract.review import Actuals, review
from tco.evaluation import evaluate

TODAY = datetime.date(2027, 1, 1)
"""The demo then starts on 1 May."""
BUY, RESERVED, METERED = "b200-buy", "h200-reserved", "h100-on-demand"


def data_for(offer, workloads=("assistant",), today=TODAY):
    data = demo_case(today).dump()
    del data["criteria"]
    data["workloads"] = [each for each in data["workloads"] if each["id"] in workloads]
    data["offers"] = [each for each in data["offers"] if each["id"] in offer.split()]
    for each in data["offers"]:
        each["evidence"] = {name: each["evidence"][name] for name in workloads}
    return data


def promise_of(data, *lots):
    case = builtin(Case.load(data))
    result, offer = evaluate(case), case.offers[0].id
    choices = [Choice(workload=name, offer=offer) for name in lots or [each.id for each in case.workloads]]
    return Promise.of(case, result, chosen(result, choices, None))


@cache
def promised(offer, today=TODAY):
    return promise_of(data_for(offer, today=today))


def actuals_of(promise, months=6, **stated):
    costs, work, course = {}, {}, promise.promised
    for period in promise.periods[: months + 1]:
        amounts = {head: promise.due(period, head) for head in course.costs}
        costs[period.name] = {
            head: [Cost(amount=f"{amount:.6f}", currency="USD", rate=1)]
            for head, amount in amounts.items()
            if head != "unbilled"
        }
        work[period.name] = {}
        for name, row in course.results.items():
            done, option = row[period.month] * period.share, promise.alone(name)
            if option.has("attainment"):
                timely, good = option.value("attainment"), option.value("quality_pass_rate")
                counts = {"output_tokens": done * 1e6 / timely / good, "in_time_share": timely}
                work[period.name][name] = Work(**counts, quality_pass_rate=good, **stated)
            else:
                work[period.name][name] = Work(completed=done)
    return Actuals(costs, work)


def moved(found):
    assert sum(step.to_date for step in found.bridge) == pytest.approx(
        found.actual_to_date - found.promised_to_date, abs=1e-4
    )
    assert sum(step.over_term for step in found.bridge) == pytest.approx(
        found.forecast - found.awarded, abs=1e-6
    )
    return {
        s.driver for s in found.bridge if abs(s.to_date) > 0.01 or abs(s.over_term) > 1e-7 * found.awarded
    }


@pytest.mark.parametrize("offer", [BUY, RESERVED, METERED])
@pytest.mark.parametrize("today", [TODAY, datetime.date(2027, 1, 12)], ids=["from the 1st", "from the 12th"])
def test_actuals_made_from_the_promise_give_no_variance(offer, today):
    promise = promised(offer, today)
    found = review(promise, Terms(), actuals_of(promise, 40))
    assert {row.state for row in found.months} == {"compared"}
    assert not moved(found) and found.capacity_ends is None
    assert found.forecast == pytest.approx(promise.alone("assistant").cost_per_result)


def test_a_reservation_is_promised_at_the_hours_of_the_calendar():
    promise = promised(RESERVED)
    may = review(promise, Terms(), Actuals()).months[1]
    assert may.promised_by_head["vendor"] == pytest.approx(promise.units * 8 * 2.15 * 744 + 10_500)
    assert (may.state, may.actual, may.work["assistant"].actual) == ("missing", None, None)


@pytest.mark.parametrize("offer", [BUY, METERED])
@pytest.mark.parametrize("driver", ["demand", "speed", "latency_and_quality", "price"])
def test_one_changed_driver_takes_the_whole_difference(offer, driver):
    promise, data, stated = promised(offer), data_for(offer), {}
    bid = data["offers"][0]
    if offer == BUY:
        bid |= {
            "units": promise.units,
            "spare_units": promise.units - int(promise.alone("assistant").value("working_units")),
        }
    if driver == "demand":
        data["workloads"][0]["accepted_tokens_per_month"] *= 0.98
    elif driver == "speed":
        for run in data["benchmarks"]["invented-sweeps"]["runs"]:
            run["output_tokens_per_s"] *= 1.02
        stated = {"speed": promise.speed("assistant") * 1.02}
    elif driver == "price":
        bid["lines"][0]["amount"] = str(float(bid["lines"][0]["amount"]) + 2)
    else:
        bid["evidence"]["assistant"]["quality_pass_rate"] += 0.01
    other = promise_of(data)
    found = review(promise, Terms(), actuals_of(other, 36, **stated))
    assert moved(found) - {"other"} == {driver}
    assert abs(found.bridge[-1].to_date) < 1 or (offer, driver) == (
        BUY,
        "price",
    )  # Import tax follows a price.
    assert found.forecast == pytest.approx(other.alone("assistant").cost_per_result, rel=1e-3)


def test_energy_and_the_exchange_rate_have_their_own_steps():
    data = data_for(BUY)
    del data["offers"][0]["lines"][2]["currency"]
    data["sites"][0] |= {"currency": "MXN", "energy_price": 2.4, "colo_price": 3300}
    promise = promise_of(data)
    for amount, rate, driver in ((1.1, 0.055, "energy"), (1, 0.06, "exchange_rate")):
        actuals = actuals_of(promise)
        for costs in actuals.costs.values():
            for head, by in (("energy", amount), ("facility", 1)):
                costs[head] = [
                    Cost(amount=f"{float(costs[head][0].amount) / 0.055 * by:.6f}", currency="MXN", rate=rate)
                ]
        assert moved(review(promise, Terms(), actuals)) == {driver}


def test_an_outage_is_downtime_and_earns_its_credit_once():
    promise = promised(RESERVED)
    actuals = actuals_of(promise)
    june = actuals.work["2027-06"]["assistant"]
    actuals.work["2027-06"]["assistant"] = june.model_copy(
        update={"output_tokens": june.output_tokens * 0.99}
    )
    outages = [
        Outage(day="2027-06-03", time=time, minutes=minutes)
        for time, minutes in (("1:00", 432), ("2:00", 60))
    ]
    terms = Terms(credits=[{"below": 0.999, "credit": 0.1}, {"below": 0.99, "credit": 0.25}], claim_days=30)
    found = review(promise, terms, Actuals(actuals.costs, actuals.work, outages))
    (credit,) = found.credits
    assert moved(found) == {"downtime"}
    assert (credit.availability, credit.claim_by) == (0.99, datetime.date(2027, 7, 30))
    assert credit.amount == pytest.approx(0.1 * (promise.units * 8 * 2.15 * 720 + 10_500))


def test_gaps_are_left_out_and_named():
    promise = promised(RESERVED)
    actuals = actuals_of(promise)
    del actuals.costs["2027-05"]["vendor"], actuals.work["2027-06"]
    actuals.work["2027-07"]["assistant"] = Work(output_tokens=5, hours=372)
    actuals.costs["2027-08"]["vendor"] = [Cost(amount=9, currency="CLP")]
    found = review(promise, Terms(), actuals)
    assert [row.notes for row in found.months[1:5]] == [
        ("No bill.",),
        ("No work is recorded for assistant.",),
        ("The counts for assistant cover 50% of the month.",),
        ("No exchange rate for CLP.",),
    ]
    assert not moved(found)


def test_capacity_runs_out_when_demand_is_ahead():
    promise, data = promised(RESERVED), data_for(RESERVED)
    data["workloads"][0]["accepted_tokens_per_month"] *= 1.4
    option = promise.alone("assistant")
    actuals = Actuals(actuals_of(promise).costs, actuals_of(promise_of(data)).work)
    flat_out = option.value("working_units") * option.value("output_tokens_per_s_per_unit") * 730 * 3600
    room = flat_out * option.value("attainment") * option.value("quality_pass_rate") / 1.5 / (1.4 * 80e9)
    month = math.floor(12 * math.log(room, 1.25)) + 2
    assert review(promise, Terms(), actuals).capacity_ends == promise.periods[month].name


def test_rates_and_quantities_over_the_contract_are_listed():
    promise = promised(RESERVED)
    actuals, hours = actuals_of(promise), promise.units * 744
    lines = [
        BilledLine(item="GPU node", unit="Hours", quantity=hours + 100, cost=(hours + 100) * 18),
        BilledLine(item="Load balancer", unit="Hours", quantity=744, cost=20),
    ]
    actuals.costs["2027-05"]["vendor"] = [Cost(amount=1, currency="USD", rate=1, lines=lines)]
    found = {each.of: each.amount for each in review(promise, Terms(), actuals).overcharges}
    assert found == pytest.approx({"rate": 0.8 * (hours + 100), "quantity": 1720})


@pytest.mark.parametrize(
    "lots", [("assistant + training",), ("assistant", "training")], ids=["fleet", "two lots"]
)
def test_several_workloads_make_one_promise(lots):
    promise = promise_of(data_for(METERED, ("assistant", "training")), *lots)
    replayed = sum(float(o.replay({})[o.option.figures["present_cost"].node]) for o in promise.orders)
    assert replayed == pytest.approx(promise.present_cost)
    assert not moved(review(promise, Terms(), actuals_of(promise)))
    slower = review(promise, Terms(), actuals_of(promise, speed=promise.speed("assistant") / 2))
    assert slower.bridge[1].to_date > 0 and moved(slower) == {"speed", "price"}
    assert all(len(order.nodes(name, "attainment")) <= 1 for order in promise.orders for name in order.alone)


def test_each_part_of_a_split_award_is_promised_at_its_awarded_cost():
    case = builtin(Case.load(data_for(f"{BUY} {RESERVED} {METERED}") | {"split": {}}))
    result = evaluate(case)
    assert len(result.split.dual.lots) > 1
    for lot in result.split.dual.lots:
        promise = Promise.of(case, result, [lot])
        (order,) = promise.orders
        assert float(order.replay({})[order.option.figures["present_cost"].node]) == pytest.approx(
            lot.present_cost, rel=1e-6
        )
        assert promise.promised.results["assistant"][1] == pytest.approx(80_000 * lot.share)


def test_histograms_bound_the_tokens_and_not_only_the_requests():
    counts = {"ttft_ms:1.0": 80, "ttft_ms:5.0": 90, "ttft_ms:inf": 100}
    assert in_time.bounds(counts, {"ttft_ms": 3000}) == pytest.approx((0.8, 0.9))
    assert in_time.bounds(counts, {"ttft_ms": 3000, "e2e_ms": 9}) == pytest.approx((0, 0.9))
    lengths = {
        "length:10.0": 0,
        "length:100.0": 80,
        "length:200.0": 100,
        "length:inf": 100,
        "output_tokens": 8000,
    }
    assert in_time.bounds(counts | lengths, {"ttft_ms": 3000}) == pytest.approx(
        (1 - 4000 / 8000, 1 - 100 / 8000)
    )


@pytest.mark.parametrize("offer", [BUY, RESERVED])
def test_what_we_have_is_ranked_without_its_sunk_costs(offer):
    data = data_for(offer)
    data["workloads"][0]["growth"] = growth = 0 if offer == BUY else 0.25  # Owned units cannot grow.
    promise = promise_of(data)
    actuals = actuals_of(promise, requests=1e8, input_tokens=1.1e11)
    case = renewal(promise, actuals, review(promise, Terms(), actuals), TODAY)
    workload = case.workloads[0]
    assert (workload.input_tokens, case.rfp.start) == (1100, datetime.date(2030, 5, 1))
    assert workload.accepted_tokens_per_month == pytest.approx(80e9 * (1 + growth) ** (35 / 12), rel=1e-5)
    (option,) = evaluate(builtin(case)).options
    assert option.offer == KEEP
    assert option.rank, (option.missing, option.gates_in("fail"))
    assert option.value("capital_cost") == 0


@pytest.mark.parametrize("today", [TODAY, datetime.date(2026, 12, 31)], ids=["from the 1st", "from the 30th"])
def test_an_invoice_in_the_month_of_its_date_is_no_overcharge(today):
    promise = promised(BUY, today)
    actuals = actuals_of(promise, 14)
    names = [each.name for each in promise.periods]
    actuals.costs[names[1]]["vendor"] += actuals.costs.pop("before")["vendor"]
    for month, sign in ((12, -1), (13, 1)):
        actuals.costs[names[month]]["vendor"] += [
            Cost(amount=sign * 23_000 * promise.units, currency="USD", rate=1)
        ]
    found = review(promise, Terms(), actuals)
    assert not moved(found) and found.months[0].state == "compared"
    assert "counted under: Before service" in found.months[1].notes[0]


def test_a_first_month_of_one_day_weighs_one_day():
    promise = promised(RESERVED, datetime.date(2026, 12, 31))
    actuals = actuals_of(promise, 2)
    actuals.costs["2027-04"]["vendor"] += [Cost(amount=10_000, currency="USD", rate=1)]
    found = review(promise, Terms(), actuals)
    assert found.forecast_total - found.promised_total == pytest.approx(10_000)


def test_a_soak_test_is_held_to_the_stated_draw():
    data = data_for(BUY)
    data["offers"][0]["system"]["busy_kw"] = 10
    promise = promise_of(data)

    def power(hours, watts):
        found = acceptance.from_soak(
            promise, Soak(hours=hours, scope="server", devices=2, mean_power_w=watts)
        )
        return acceptance.assess(promise, found, 0.05).measures[-1].state

    assert [power(4, 20_900), power(4, 21_100), power(0.01, 20_000)] == ["pass", "conditional", "unknown"]


def test_tokens_bought_from_an_api_follow_the_work():
    data = data_for(METERED)
    kept = {key: data["offers"][0][key] for key in ("id", "vendor", "region", "delivery", "valid_until")}
    endpoint = {"input_price": 0.5, "output_price": 1.5}
    included = ["network", "storage", "software", "support", "engineering"]
    evidence = {"assistant": {"quality_pass_rate": 1, "in_time_share": 0.98}}
    data["offers"] = [
        kept | {"kind": "api", "endpoint": endpoint, "included": included, "evidence": evidence}
    ]
    promise = promise_of(data)
    actuals = actuals_of(promise, 1)
    actuals.work["2027-05"]["assistant"] = Work(accepted_tokens=80e9, output_tokens=100e9)
    actuals.costs["2027-05"]["vendor"] = [Cost(amount=200_000, currency="USD", rate=1)]
    found = review(promise, Terms(), actuals)
    assert moved(found) == {"latency_and_quality"}
    assert [each.key for each in acceptance.claims(promise)] == ["in_time:assistant"]
    assert renewal(promise, actuals, found, TODAY).offers[0].kind == "api"


def test_late_tokens_on_a_fixed_fleet_are_not_blamed_on_demand():
    promise = promised(RESERVED)
    actuals = actuals_of(promise, 36)
    for work in actuals.work.values():
        work["assistant"] = work["assistant"].model_copy(update={"in_time_share": 0.49})
    found = review(promise, Terms(), actuals)
    assert moved(found) == {"latency_and_quality"}
    assert found.forecast == pytest.approx(2 * found.awarded, rel=0.02)
