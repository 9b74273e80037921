import pytest
from pytest import approx

from tco.problems import BadInput
from tests.engine.small import OFFER, option
from tests.engine.test_training import FAILING

LLAMA = {"model": "Llama 3.1 70B", "active_params": 70.6e9, "sequence_tokens": 8192}
PLAN = {"tensor": 8, "pipeline": 4, "zero_stage": 1}
EXPERTS = {
    **{"total_params": 100 * 10**9, "active_params": 10**10, "expert_params": 96 * 10**9},
    **{"layers": 32, "hidden": 4096, "heads": 32, "kv_heads": 8, "head_dim": 128, "experts": 64},
}
TIMED = {"benchmark": "llama2_70b_lora", "minutes": 30, "accelerator_count": 8}
KNOWN = {"hours": 2000, "accelerators": 8, "benchmark_minutes": 45, "benchmark_accelerators": 16}


def trained(workload=None, offer=None, **evidence):
    return option(training=True, workload=workload, offer=offer, evidence=evidence)


def unmeasured(workload=None, offer=None, **evidence):
    return trained(workload, offer, tokens_per_s_per_accelerator=None, **evidence)


def curve(*points):
    return [{"accelerators": count, "tokens_per_s_per_accelerator": speed} for count, speed in points]


def test_the_fleet_grows_to_a_size_that_the_plan_and_the_batch_allow():
    assert trained({"deadline_days": 5}).value("units") == 9
    assert trained({"deadline_days": 5}, plan=PLAN).value("units") == 12
    found = trained({"deadline_days": 5, "global_batch": 64}, plan=PLAN)
    assert (found.value("units"), found.value("data_parallel")) == (16, 4)
    assert found.training_scale.allowed_sizes == (32, 64, 128, 256, 512, 1024)
    assert trained(plan=PLAN | {"data": 5}).value("units") == 20


def test_units_that_the_plan_cannot_use_are_paid_for_and_do_no_work():
    found = trained(offer={"units": 7}, plan=PLAN)
    assert (found.value("units"), found.value("wall_hours")) == (7, approx(250))
    assert any("stand idle: 24" in warning for warning in found.warnings)
    assert trained(offer={"units": 3}, plan=PLAN).gates["capacity"].state == "fail"


def test_memory_of_a_plan_by_hand():
    found = trained(LLAMA, {"units": 16}, plan=PLAN)
    assert found.value("training_state_gb") == approx(70.55 * (4 + 12 / 4) / 32, rel=1e-3)
    assert found.value("training_activations_gb") == approx(34 * 8192 * 8192 * 80 / 8 / 1e9)
    assert found.gates["memory"].state == "pass"


def test_the_fleet_grows_until_the_split_state_fits():
    # 1,129 GB of state, and 13 GB of activations and 4 of buffers on each: 18 accelerators of 80 GB.
    found = trained(LLAMA, plan={"zero_stage": 3, "recompute": "full"})
    assert (found.value("units"), found.gates["memory"].state) == (3, "pass")


def test_experts_are_shared_out():
    found = trained({"shape": EXPERTS}, plan={"expert": 8, "zero_stage": 1, "data": 64})
    assert found.value("training_state_gb") == approx(4 * (4 + 12 / 64) + 12 * (4 + 12 / 8))


def test_adapters_need_only_the_frozen_weights():
    found = trained(LLAMA | {"trained_share": 0.001}, plan={"tensor": 8})
    assert found.value("training_state_gb") == approx(70.55 * 2.014 / 8, rel=1e-3)


@pytest.mark.parametrize(
    ("workload", "plan", "state", "words"),
    [
        ({}, PLAN, "unknown", "config.json"),
        (LLAMA, None, "fail", "Order at least 17 accelerators"),
        (LLAMA | {"deadline_days": 5}, None, "unknown", "parallel plan"),
        (LLAMA | {"sequence_tokens": None}, PLAN, "unknown", "sequence length"),
        (LLAMA, {"tensor": 8}, "fail", "Raise the ZeRO stage"),
        (LLAMA | {"sequence_tokens": 32768}, PLAN, "fail", "full recomputation"),
        (LLAMA, PLAN | {"tensor": 16}, "fail", "only 8 share a fast link"),
        (LLAMA, PLAN | {"tensor": 16, "scale_up_domain": 72}, "pass", "fast link of 72"),
        ({"shape": EXPERTS, "sequence_tokens": 512}, {"expert": 64}, "fail", "ZeRO"),
        (
            {"shape": EXPERTS, "sequence_tokens": 512},
            {"expert": 64, "zero_stage": 1},
            "conditional",
            "span 64",
        ),
    ],
)
def test_the_memory_gate(workload, plan, state, words):
    gate = trained(workload, plan=plan).gates["memory"]
    assert (gate.state, words in gate.reason + gate.fix) == (state, True), gate


@pytest.mark.parametrize(
    ("workload", "plan", "words"),
    [
        (LLAMA, {"tensor": 6}, "64 attention heads"),
        (LLAMA, {"pipeline": 16, "chunks": 8}, "80 layers"),
        (LLAMA, {"expert": 2}, "has none"),
        ({"shape": EXPERTS}, {"expert": 3}, "64 experts"),
        ({"global_batch": 100}, {"data": 3}, "batch of 100"),
    ],
)
def test_an_impossible_plan_gets_no_figure(workload, plan, words):
    found = trained(workload, plan=plan)
    assert (found.gates["capacity"].state, found.value("cost_per_result")) == ("fail", None)
    assert words in found.gates["capacity"].reason


@pytest.mark.parametrize("name", ["H100 SXM + MI300X", "4x h100-sxm and 4x mi300x", "4xB200/4×MI355X"])
def test_one_job_cannot_span_two_vendors(name):
    found = trained(offer={"system": OFFER["system"] | {"accelerator": name}})
    assert "cannot span AMD and NVIDIA" in found.gates["capacity"].reason


@pytest.mark.parametrize(
    ("evidence", "words"),
    [
        ({"peak_tflops": 989, "mfu": 0.9}, "90% of peak"),
        ({"peak_tflops": 1979, "mfu": 0.3}, "sparse"),
        ({"scaling": curve((8, 200_000), (16, 1000))}, "121% of peak"),
        ({"scaling": curve((8, 1000)), "training_precision": "fp4"}, "no hardware"),
    ],
)
def test_an_implausible_speed_never_passes(evidence, words):
    gate = unmeasured(grade="measured", **evidence).gates["service_level"]
    assert (gate.state, words in gate.reason) == ("unknown", True)


@pytest.mark.parametrize(("units", "speed"), [(1, 1000), (4, 900), (16, 810), (64, 729)])
def test_speed_follows_the_measured_sizes(units, speed):
    found = unmeasured(offer={"units": units}, scaling=curve((128, 810), (8, 1000)))
    assert found.value("tokens_per_s_per_accelerator") == approx(speed)
    assert found.value("scaling_efficiency") == approx(speed / 1000)
    assert (found.figures["tokens_per_s_per_accelerator"].grade == "estimated") == (units in (4, 64))


def test_the_search_pays_for_lost_speed_and_never_projects_a_gain():
    # Speed halves when the size is quadrupled, so a tenth of the time takes a hundred times the units.
    losing = unmeasured({"deadline_days": 100 / 24}, scaling=curve((8, 1000), (32, 500)))
    assert losing.value("units") == 100
    gaining = unmeasured({"deadline_days": 100 / 24}, scaling=curve((4, 500), (8, 1000)))
    assert gaining.value("units") == 10


def test_a_fleet_far_beyond_the_measurements_gets_a_warning_and_a_wider_range():
    near, far = (trained(offer={"units": units}, measured_on=8) for units in (4, 16))
    assert near.value("slow_wall_hours") is None
    assert far.value("slow_wall_hours") == approx(1000 / 16 / 0.9**4)
    assert any("largest measured run had 8." in warning for warning in far.warnings)
    (doubt,) = (node for node in far.trace.nodes if node.label == "Share of the speed kept at scale")
    assert (doubt.low, doubt.value, doubt.high) == (approx(0.9**4), 1, 1)
    assert "loss of speed at scale" in trained().not_assessed


def test_time_to_quality_alone_and_as_a_ratio():
    named = {"benchmark": "Llama2-70B LoRA"}
    alone = unmeasured(
        {"mlperf": named | {"same_job": True}, "tokens": 2e7}, time_to_quality=TIMED | {"startup_minutes": 6}
    )
    assert (alone.value("wall_hours"), alone.gates["service_level"].state) == (approx(0.6), "pass")
    ratio = unmeasured({"mlperf": named | {"known_run": KNOWN}}, time_to_quality=TIMED)
    assert (ratio.value("wall_hours"), ratio.gates["service_level"].state) == (
        approx(2000 / 3),
        "conditional",
    )


@pytest.mark.parametrize(
    ("named", "timed"),
    [
        (None, {}),
        ("bert", {}),
        ("llama2_70b_lora", {"accelerator": "B200"}),
        ("llama2_70b_lora", {"accelerator": "A chip that the catalog lacks"}),
        ("llama2_70b_lora", {"accelerator_count": None}),
    ],
)
def test_a_time_to_quality_of_other_work_gives_no_figure(named, timed):
    mlperf = named and {"benchmark": named, "same_job": True}
    found = unmeasured({"mlperf": mlperf}, time_to_quality=TIMED | timed)
    assert (found.gates["service_level"].state, found.value("cost_per_result")) == ("unknown", None)


@pytest.mark.parametrize(("chip", "name"), [("b200", "B200-SXM-180GB"), ("gb200", "GB200")])
def test_a_submitters_name_for_the_accelerator_is_recognised(chip, name):
    found = unmeasured(
        {"mlperf": {"benchmark": TIMED["benchmark"], "known_run": KNOWN}},
        {"system": OFFER["system"] | {"accelerator": chip}},
        time_to_quality=TIMED | {"accelerator": f"NVIDIA Blackwell GPU ({name})"},
    )
    assert found.gates["service_level"].state == "conditional"


def test_checkpoint_time_from_the_state_and_the_storage():
    found = trained({"shape": EXPERTS}, **FAILING | {"checkpoint_minutes": None, "storage_gb_per_s": 10})
    assert found.value("checkpoint_write_hours") == approx(140 / 3600)


def test_the_success_rate_belongs_to_a_precision():
    assert "Nothing shows" in trained(training_precision="fp8").gates["service_level"].reason
    assert trained({"precision": "fp8"}, training_precision="fp8").gates["service_level"].state == "pass"
    shown = trained(training_precision="fp8", convergence={"report": "Run 12", "success_rate": 0.5})
    assert shown.gates["service_level"].state == "pass"
    assert shown.value("hours_per_completed_run") == approx(2 * shown.value("wall_hours"))


def test_where_the_hours_and_the_energy_go():
    found = trained({"success_rate": 0.8, "abandon_at": 0.4}, **FAILING | {"checkpoint_interval_hours": 4})
    parts = [found.value(f"{name}_hours") for name in ("failure_free", "checkpoint", "failure", "abandoned")]
    assert parts == approx([1000, 25, 26.55, 105.15], abs=0.01)
    assert found.value("energy_per_run_kwh") == approx(sum(parts) * 8 * 1.5)


def test_waiting_for_replacements_can_miss_the_deadline():
    slow = {"reliability": {"failures_per_unit_year": 2, "replacement_hours": 438}}
    assert trained({"deadline_days": 10}, slow).gates["capacity"].state == "conditional"
    assert trained({"deadline_days": 10}, slow | {"spare_units": 2}).gates["capacity"].state == "pass"


@pytest.mark.parametrize(
    ("evidence", "place"),
    [
        ({"plan": {"data": 6, "expert": 4}}, "plan.expert"),
        ({"plan": {"chunks": 2}}, "plan.chunks"),
        ({"plan": {"zero_stage": 4}}, "plan.zero_stage"),
        ({"scaling": curve((8, 1), (8, 2))}, "scaling"),
        ({"peak_tflops": 989, "mfu": 40}, "mfu"),
    ],
)
def test_bad_evidence_is_refused_at_its_place(evidence, place):
    with pytest.raises(BadInput, match=f"offers.0.evidence.work.{place}"):
        unmeasured(**evidence)
