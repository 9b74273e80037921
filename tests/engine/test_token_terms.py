"""Cached and reasoning tokens, and an API's other terms. Every expected figure is worked out on paper."""

from statistics import NormalDist

import pytest
from pytest import approx

from formats.inference import aiperf
from formats.source import Source
from tco.analysis.ownership import from_hourly_price
from tco.case import Case
from tco.problems import BadInput
from tco.proof.commands import benchmark_commands
from tco.silence.answers import merged
from tests.engine.small import CLOUD, DEMAND_MILLIONS, TRAINING, case_data, option, result_of, run
from tests.engine.test_endpoint import api

LIST = {"input_price": 3, "output_price": 15, "cached_input_price": 0.3, "quota_tokens_per_minute": 1e12}
LONG = {"above_tokens": 200_000, "input_price": 6, "output_price": 22.5, "cached_input_price": 0.6}


def cost(prices=None, **workload):
    return api(LIST | (prices or {}), workload=workload).value("cost_per_result")


def test_a_coding_agent_pays_136_with_its_cache_and_896_without():
    # 293.7 in for each one out: 15 + 293.7 × 3, and 15 + 293.7 × (0.042 × 3 + 0.958 × 0.3).
    assert cost(input_tokens=293_700) == approx(896.1)
    assert cost(input_tokens=293_700, cached_share=0.958) == approx(136.41558)


def test_an_offers_own_cached_share_replaces_the_workloads():
    assert cost({"cached_share": 0.5}, cached_share=0.9) == approx(15 + 1.5 + 0.15)
    assert cost({"cached_share": 0}, cached_share=0.9) == approx(18)
    hopeful = api(LIST | {"cached_share": 0.9}, workload={"cached_share": 0.5})
    assert any("90%" in warning and "50%" in warning for warning in hopeful.warnings)


def test_a_cached_share_with_no_cache_price_pays_in_full_and_says_so():
    found = api(LIST | {"cached_input_price": None, "cache_write_price": 4}, workload={"cached_share": 0.9})
    assert (found.value("cost_per_result"), found.rank) == (approx(18), 1)
    assert any("no price for that" in warning for warning in found.warnings)


@pytest.mark.parametrize(("written", "paid"), [(None, 0.2 * 3.75), (0.15, 0.15 * 3.75 + 0.05 * 3), (0, 0.6)])
def test_new_input_is_written_to_the_cache_unless_the_workload_says_less(written, paid):
    found = cost({"cache_write_price": 3.75}, cached_share=0.8, cache_write_share=written)
    assert found == approx(15 + 0.8 * 0.3 + paid)


def test_reasoning_is_bought_from_an_api_and_rejected_replies_are_counted_whole():
    # A million accepted tokens are 4,000 replies of 250, out of 5,000 requests.
    found = api(
        LIST, workload={"reasoning_share": 0.75, "repair_cost": 0.01}, evidence={"quality_pass_rate": 0.8}
    )
    assert found.value("cost_per_result") == approx(5 * 18 + 1000 * 0.01)


def test_machines_generate_the_reasoning_too():
    found = option(workload={"reasoning_share": 0.75})
    assert (found.value("replicas"), found.value("units")) == (40, 5)
    assert found.value("cost_per_result") == approx(500_000 / (12 * DEMAND_MILLIONS))
    assert found.value("full_load_cost_per_result") == approx(found.value("cost_per_result"))
    assert from_hourly_price(found)["Reasoning tokens"] == approx(0.75 * found.value("cost_per_result"))


@pytest.mark.parametrize(("prompt", "paid"), [(200_000, 600 + 15), (200_001, 1200.006 + 22.5)])
def test_a_long_prompt_pays_its_tier_on_every_token(prompt, paid):
    assert cost({"context_tiers": [LONG]}, input_tokens=prompt, tail_tokens=prompt + 1000) == approx(paid)


def test_tiers_follow_the_trace_in_any_order():
    bins = [(8, 50_000, 500), (1, 300_000, 2000), (1, 800_000, 4000)]
    traffic = {
        "input_tokens": {"mean": 150_000, "p50": 50_000, "p99": 800_000},
        "output_tokens": {"mean": 1000, "p50": 500, "p99": 4000},
        "bins": [dict(zip(("requests", "input_tokens", "output_tokens"), x, strict=True)) for x in bins],
    }
    tiers = [{"above_tokens": 500_000, "input_price": 9, "output_price": 30, "cached_input_price": 1}, LONG]
    paid = 400_000 * 3 + 300_000 * 6 + 800_000 * 9 + 4000 * 15 + 2000 * 22.5 + 4000 * 30
    assert cost({"context_tiers": tiers}, input_tokens=150_000, traffic=traffic) == approx(paid / 10_000)


def test_without_a_trace_some_prompts_are_still_long():
    # A lognormal with σ = 0.5 has its 99th percentile at 2.824 means, and 200,000 at 0.8254 σ.
    requests, tokens = 1 - NormalDist().cdf(0.8254), 1 - NormalDist().cdf(0.3254)
    found = cost({"context_tiers": [LONG]}, input_tokens=150_000, tail_tokens=151_000 * 2.824)
    assert found == approx(150 * 3 * (1 + tokens) + 15 + 7.5 * requests, rel=2e-3)


def test_only_requests_that_can_wait_earn_the_batch_discount():
    assert cost({"batch_discount": 0.5}) == approx(18)
    assert cost({"batch_discount": 0.5}, batch_share=0.4) == approx(18 * 0.8)


@pytest.mark.parametrize(("minimum", "paid"), [(10, 18), (20, 20)])
def test_the_minimum_is_paid_in_a_month_that_uses_less(minimum, paid):
    assert cost({"minimum_spend": minimum * DEMAND_MILLIONS}) == approx(paid)


@pytest.mark.parametrize(
    ("reserved", "above", "quota", "state"),
    [(2.7e6, 0.25, 1.2e6, "pass"), (2.7e6, 0.25, None, "unknown"), (5.4e6, 0, None, "pass")],
)
def test_load_above_provisioned_throughput_pays_by_the_token(reserved, above, quota, state):
    # The mean minute has 600,000 in and out, which weigh 300,000 + 2,400,000. Six hours are twice that.
    terms = {"tokens_per_minute": reserved, "monthly_price": 5 * DEMAND_MILLIONS, "output_weight": 4}
    prices = LIST | {"provisioned": terms | {"cached_weight": 0}, "quota_tokens_per_minute": quota}
    found = api(prices, workload={"peak_to_mean": 2, "cached_share": 0.5})
    assert found.value("cost_per_result") == approx(5 + above * 16.65)
    assert found.gates["capacity"].state == state


@pytest.mark.parametrize(
    ("prices", "workload", "place"),
    [
        ({"cache_write_price": 0}, {}, "endpoint.cache_write_price"),
        ({"context_tiers": [LONG, LONG]}, {}, "context_tiers.1.above_tokens"),
        ({"context_tiers": [LONG | {"cached_input_price": None}]}, {}, "context_tiers.0.cached_input_price"),
        ({"cached_share": 0.5, "cached_input_price": None}, {}, "endpoint.cached_input_price"),
        ({}, {"reasoning_share": 1}, "reasoning_share"),
        ({}, {"cached_share": 90}, "cached_share"),
        ({}, {"cached_share": 0.9, "cache_write_share": 0.2}, "cache_write_share"),
    ],
)
def test_terms_that_cannot_be_true_are_refused_at_their_place(prices, workload, place):
    with pytest.raises(BadInput, match=place):
        cost(prices, **workload)


@pytest.mark.parametrize(("hosts", "rank"), [(None, None), (False, None), (True, 1)])
def test_own_weights_need_the_vendors_word(hosts, rank):
    found = api({"hosts_own_weights": hosts}, workload={"own_weights": True})
    assert (found.rank, found.gates["software"].state) == (rank, "pass" if hosts else "fail")


@pytest.mark.parametrize(
    ("trained", "own", "rank"),
    [("Llama 3.1 8B fine-tune", None, None), ("Llama 3.1 8B", False, 1), ("Qwen3 32B", None, 1)],
)
def test_a_model_that_the_buyer_trains_is_taken_as_its_own(trained, own, rank):
    offer = CLOUD | {"kind": "api", "system": None, "lines": [], "endpoint": LIST}
    data = case_data(offer=offer, workload={"own_weights": own})
    data["workloads"].append(TRAINING | {"id": "tune", "model": trained})
    assert result_of(data).of_workload("work")[0].rank == rank


def agent_case(**workload):
    """An API with every term, and a cheaper one with none."""
    every = LIST | {
        "cache_write_price": 3.75,
        "context_tiers": [LONG | {"cache_write_price": 7.5}],
        "batch_discount": 0.5,
        "minimum_spend": 2.2e6,
        "provisioned": {
            "tokens_per_minute": 5e7,
            "monthly_price": 1e6,
            "output_weight": 5,
            "cached_weight": 0.5,
        },
    }
    work = {"input_tokens": 100_000, "cached_share": 0.9, "reasoning_share": 0.3, "batch_share": 0.1}
    data = case_data(
        rfp={"analysis": {}},
        workload=work | {"growth": 0.5, "peak_to_mean": 2, "tail_tokens": 400_000} | workload,
        offer=CLOUD | {"kind": "api", "system": None, "lines": [], "ruled_out": ["long_prompts"]},
        evidence={"file": None},
    )
    plain = LIST | {"cached_input_price": 0.25, "cache_write_price": 3, "minimum_spend": 0}
    data["offers"] = [
        data["offers"][0] | {"id": key, "endpoint": x} for key, x in (("terms", every), ("plain", plain))
    ]
    return data


def test_the_simulation_varies_the_workloads_cached_share():
    data = agent_case(inputs={"cached_share": {"low": 0.5, "high": 0.9}})
    median = 0.5 + 0.4 * 0.5**0.5
    expected = (100 * (3 * (1 - median) + 0.25 * median) + 15) / 0.7
    assert result_of(data).options[1].spread.p50 == approx(expected, rel=0.03)


def test_the_price_to_beat_ties_when_it_is_typed_in():
    data = agent_case()
    best, other = sorted(result_of(data).options, key=lambda each: each.rank)
    name = other.target.price_key.rpartition("endpoint.")[2]
    at = [offer["id"] for offer in data["offers"]].index(other.offer)
    data["offers"][at] = merged(data["offers"][at], {"endpoint": {name: other.target.price}})
    again = result_of(data).options[at]
    assert again.rank == 1
    assert again.cost_per_result == approx(best.cost_per_result, rel=1e-3)


def sweep(cached, rate=1000, tpot=10):
    return [run(rate=rate, tpot=tpot, cached_share=cached), run(16, 900, tpot=30, cached_share=cached)]


@pytest.mark.parametrize(
    ("wanted", "tested", "state"),
    [
        (0.9, 0.9, "pass"),
        (0.9, 0.92, "pass"),
        (0.9, 0.95, "unknown"),
        (0.9, 0, "unknown"),
        (0.9, None, "unknown"),
        (None, 0.9, "unknown"),
        (None, 0, "pass"),
    ],
)
def test_a_benchmark_at_another_hit_rate_is_of_other_work(wanted, tested, state):
    assert option(workload={"cached_share": wanted}, runs=sweep(tested)).gates["service_level"].state == state


def test_an_uncached_benchmark_fails_nobody_and_the_evidence_can_state_its_hit_rate():
    slow = {"workload": {"cached_share": 0.9}, "runs": sweep(None, tpot=25)}
    assert option(**slow).gates["service_level"].state == "unknown"
    assert (
        option(**slow, evidence={"tested_with": {"cached_share": 0.9}}).gates["service_level"].state == "fail"
    )


@pytest.mark.parametrize(("wanted", "rate"), [(None, 1000), (0.6, 2000), (0.95, 3000)])
def test_the_runs_at_the_workloads_hit_rate_size_the_fleet(wanted, rate):
    runs = [*sweep(None), *sweep(0.6, 2000), *sweep(0.95, 3000)]
    assert option(workload={"cached_share": wanted}, runs=runs).value("replica_output_tokens_per_s") == rate


def test_a_person_can_accept_another_hit_rate():
    data = case_data(workload={"cached_share": 0.9}, runs=sweep(0.5))
    said = {"offer": "buy", "workload": "work", "aspect": "cache", "tested": "50%", "wanted": "90%"}
    data["acceptances"] = [said | {"by": "lead", "date": "2027-01-01", "reason": "It errs low."}]
    assert result_of(data).options[0].gates["service_level"].state == "pass"


def test_vendors_are_asked_for_a_run_at_the_workloads_hit_rate():
    (workload,) = Case.load(case_data(workload={"cached_share": 0.9})).workloads
    serve, load, *_ = (command.text for command in benchmark_commands(workload))
    assert " --enable-prefix-caching" in serve
    assert "--random-prefix-len 900 --random-input-len 100 " in load


def test_aiperf_states_its_hit_rate(shared):
    path = shared / "samples/inference/aiperf/mi355x-kimi-agentic-sweep/conc8/profile_export_aiperf.json"
    (found,) = aiperf.read(Source(path.name, path.read_bytes())).runs
    assert found.cached_share == approx(0.9547079576)
