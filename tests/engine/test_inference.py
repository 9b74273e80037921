import pytest
from pytest import approx

from tco.problems import BadInput
from tests.engine.small import DEMAND_MILLIONS, monthly, option, run

P99 = {"slo": {"percentile": 99, "ttft_ms": 1000, "tpot_ms": 20}}


def rate(found):
    return found.value("replica_output_tokens_per_s")


def test_the_rate_moves_towards_the_failing_step_by_the_limit_that_breaks_first():
    found = option(runs=[run(8, 1000, ttft=500, tpot=10), run(16, 2000, ttft=1500, tpot=50)])
    assert rate(found) == approx(1250)
    assert found.serving.sweeps[0].binding == "tpot_ms"
    node = found.trace.nodes[found.figures["replica_output_tokens_per_s"].node]
    assert (node.low, node.high, node.grade) == (1000, 2000, "estimated")
    assert found.gates["service_level"].state == "pass"


def test_a_sweep_that_stops_early_is_not_extrapolated():
    found = option(runs=[run(8, 1000), run(16, 1500, tpot=11)])
    assert (rate(found), found.gates["service_level"].state) == (1500, "conditional")


@pytest.mark.parametrize(
    "broken", [{"failed": 50}, {"invalid": "it is marked invalid"}, {"tpot_ms": {50: 30}}]
)
def test_an_unusable_next_step_is_not_interpolated_towards_or_skipped(broken):
    assert rate(option(runs=[run(), run(16, 2000, tpot=30, **broken), run(32, 3000, tpot=40)])) == 1000


def test_repeats_give_their_median():
    assert rate(option(runs=[run(8, 900), run(8, 5000), run(8, 1000), run(16, 10, tpot=99)])) == 1000


def test_a_run_in_which_every_request_failed_passes_nothing():
    found = option(runs=[run(rate=0, ttft=0, tpot=0, completed=0, failed=1000, place="row 1")])
    gate = found.gates["service_level"]
    assert (gate.state, found.value("cost_per_result"), found.rank) == ("fail", None, None)
    assert "row 1" in gate.reason and "no tokens" in gate.reason and gate.fix


def test_no_passing_run_fails_and_says_by_how_much():
    gate = option(runs=[run(tpot=31), run(16, tpot=45)]).gates["service_level"]
    assert gate.state == "fail"
    assert "31 ms against 20 ms" in gate.reason


def test_a_higher_percentile_stands_in_and_a_lower_one_does_not():
    higher = option(workload=P99, runs=[run(ttft_ms={99.9: 100}, tpot_ms={99: 10})])
    assert higher.value("attainment") == approx(1 - 0.001 - 0.01)
    lower = option(workload=P99, runs=[run(ttft_ms={90: 100}, tpot_ms={99: 10})])
    assert (lower.gates["service_level"].state, lower.value("cost_per_result")) == ("fail", None)


def test_the_median_counts_no_token_late_and_warns():
    found = option(workload={"slo": {"percentile": 50, "tpot_ms": 20}}, runs=[run(tpot_ms={50: 10})])
    assert found.value("attainment") == 1
    assert any("median" in warning for warning in found.warnings)


def test_per_request_data_gives_the_exact_share_of_tokens():
    requests = {"output_tokens": [10] * 199 + [10_000], "ttft_ms": [5] * 200, "tpot_ms": [5] * 199 + [21]}
    found = option(workload=P99, runs=[run(ttft_ms={}, tpot_ms={}, requests=requests)])
    assert found.value("attainment") == approx(1990 / 11_990)


def test_first_token_binding_at_fixed_concurrency_also_shows_the_figure_without_it():
    found = option(runs=[run(8, 1000, ttft=1000), run(16, 2000, ttft=5000)])
    assert found.gates["service_level"].state == "conditional"
    assert found.value("cost_per_result_without_ttft") == approx(found.value("cost_per_result") / 2)
    paced = [
        run(None, 1000, ttft=1000, request_rate_per_s=1),
        run(None, 2000, ttft=5000, request_rate_per_s=2),
    ]
    assert option(runs=paced).gates["service_level"].state == "pass"


@pytest.mark.parametrize(("count", "units"), [(1, 2), (3, 5), (8, 10), (12, 20)])
def test_replicas_pack_into_whole_units(count, units):
    assert option(runs=[run(accelerator_count=count)]).value("units") == units


def test_rounding_noise_buys_no_spare_server():
    workload = {"accepted_tokens_per_month": DEMAND_MILLIONS * 10**7, "peak_to_mean": 1.1}
    assert option(workload=workload, runs=[run(accelerator_count=8)]).value("units") == 110


def test_headroom_spares_and_minimum_order():
    assert option(workload={"max_load": 0.5}, offer={"spare_units": 2}).value("units") == 5
    assert option(offer={"spare_units": 2, "min_units": 9}).value("units") == 9


def test_too_few_fixed_units_fail_capacity_and_leave_no_figure():
    found = option(offer={"units": 2, "spare_units": 1})
    assert (found.gates["capacity"].state, found.value("cost_per_result")) == ("fail", None)
    assert "Add 1 unit" in found.gates["capacity"].fix


def test_the_cheapest_sweep_wins_and_then_the_fastest_per_accelerator():
    wasteful = run(rate=6000, accelerator_count=5)  # the best rate per accelerator, but one to a unit
    assert option(runs=[wasteful, run(rate=9000, accelerator_count=8)]).value("accelerators_per_replica") == 5
    assert option(runs=[wasteful, run(rate=2300, accelerator_count=2)], workload={"peak_to_mean": 1.8}).value(
        "accelerators_per_replica"
    ) == approx(2)


def test_rejected_replies_are_generated_and_repaired():
    found = option(evidence={"quality_pass_rate": 0.8}, workload={"repair_cost": 0.01})
    assert found.value("peak_generated_tokens_per_s") == approx(12_500)
    assert monthly(found, "repair")[1] == approx(DEMAND_MILLIONS * 1e6 / 0.8 * 0.2 / 1000 * 0.01)


@pytest.mark.parametrize(
    "changes",
    [
        {"evidence": {"quality_pass_rate": None}},
        {"evidence": {"file": None}},
        {"runs": [run(accelerator_count=None)]},
    ],
)
def test_what_is_not_stated_leaves_the_service_level_unknown(changes):
    assert option(**changes).gates["service_level"].state == "unknown"


def test_evidence_states_what_the_file_does_not_and_never_overrides_it():
    stated = {"tested_with": {"accelerator_count": 4}}
    assert option(runs=[run(accelerator_count=None)], evidence=stated).value("accelerators_per_replica") == 4
    assert option(evidence=stated).value("accelerators_per_replica") == 1


def test_runs_of_other_hardware_and_shorter_prompts_are_left_out():
    assert (
        rate(option(runs=[run(), run(rate=9000, hardware="b200"), run(rate=9000, input_tokens=100)])) == 1000
    )


def test_mixed_precision_must_be_narrowed():
    runs = [run(), run(rate=3000, precision="fp4")]
    with pytest.raises(BadInput, match=r"offers.0.evidence.work.where.precision: The runs mix fp4 and fp8"):
        option(runs=runs)
    assert rate(option(runs=runs, evidence={"where": {"precision": "FP8"}})) == 1000


def test_a_filter_that_matches_nothing_lists_what_there_is():
    with pytest.raises(BadInput, match=r"where.engine: No run has trt. The runs have: vllm"):
        option(evidence={"where": {"engine": "trt"}})
