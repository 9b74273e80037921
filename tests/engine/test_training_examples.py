"""Published training and reliability figures, each reached by evaluating a case."""

import json
import random

import pytest
from pytest import approx

from tests.engine.small import CLOUD, line, option
from tests.independent.cases import FOLDER

SHAPE = {
    "total_params": 7_500_000_000,
    "layers": 32,
    "hidden": 4096,
    "heads": 32,
    "kv_heads": 32,
    "head_dim": 128,
}


@pytest.fixture(scope="module")
def example():
    examples = json.loads((FOLDER / "worked_examples.json").read_text())["examples"]
    by_id = {item["id"]: item for item in examples}

    def find(name):
        item = by_id[name]
        within = {key: approx(value, abs=item["tolerance"][key]) for key, value in item["expected"].items()}
        return item["inputs"], within

    return find


def job(count, params=1e9, tokens=1e9, *, chip="h100-sxm", price=1, workload=None, system=None, **evidence):
    """One run on `count` accelerators, rented by the hour."""
    return option(
        training=True,
        rfp={"months": 60},
        workload={"active_params": params, "tokens": tokens, "runs_per_year": 0.1} | (workload or {}),
        offer=CLOUD
        | {
            "units": count,
            "system": {"accelerator": chip, "accelerators": 1} | (system or {}),
            "lines": [line(price, per="accelerator", every="used_hour")],
        },
        evidence=evidence,
    )


def projected(peak_flops, mfu):
    return {"tokens_per_s_per_accelerator": None, "peak_tflops": peak_flops / 1e12, "mfu": mfu}


def failing(mtbf_h, checkpoint_h, restart_h, interval_h=None):
    return {
        "accelerator_mtbf_hours": mtbf_h,
        "checkpoint_minutes": checkpoint_h * 60,
        "restart_minutes": restart_h * 60,
        "checkpoint_interval_hours": interval_h,
    }


def test_llama_3_work_mfu_and_hours(example):
    size, wanted = example("llama3-405b-flops")
    given, wanted_hours = example("llama3-405b-gpu-hours")
    found = job(16384, size["params"], size["tokens"], **projected(given["peak_flops"], given["mfu"]))
    per_token = next(node.value for node in found.trace.nodes if node.label == "Work per token")
    assert per_token * size["tokens"] == wanted["flops"]
    assert found.value("wall_hours") * 16384 / given["effective_time"] == wanted_hours["gpu_hours"]
    given, wanted = example("llama3-405b-mfu")
    speeds = [tflops * 1e12 / (6 * size["params"]) for tflops in given["achieved_tflops"]]
    assert [job(8, size["params"], tokens_per_s_per_accelerator=s).value("mfu") for s in speeds] == wanted[
        "mfu"
    ]


def test_llama_3_interruptions(example):
    given, wanted = example("llama3-interruptions")
    found = job(given["gpus"], **failing(wanted["gpu_mtbf_h"].expected, 0.01, 0.1))
    assert found.value("job_mtbf_hours") == wanted["job_mtbf_h"]


def test_llama_2_mfu(example):
    given, wanted = example("llama2-gpu-hours")
    found = [
        job(8, params, chip="a100-80-sxm", tokens_per_s_per_accelerator=given["tokens"] / hours / 3600)
        for params, hours in zip(given["params"], given["gpu_hours"], strict=True)
    ]
    assert [each.value("mfu") for each in found] == wanted["implied_mfu"]


def test_deepseek_v3_cost(example):
    given, wanted = example("deepseek-v3-cost")
    speed, price = 1e12 / given["gpu_hours_per_trillion"] / 3600, given["usd_per_gpu_hour"]
    trillions = given["tokens_trillion"]
    found = job(given["gpus"], 37e9, trillions * 1e12, price=price, tokens_per_s_per_accelerator=speed)
    assert found.value("wall_hours") / 24 / trillions == wanted["days_per_trillion"]
    assert (
        found.value("cost_per_result") + (given["context_hours"] + given["post_hours"]) * price
        == wanted["usd"]
    )


def test_bloom_days_and_energy(example):
    given, wanted = example("bloom-176b")
    chips_alone = {"busy_kw": given["tdp_kw"], "idle_kw": 0}
    found = job(given["gpus"], tokens=given["gpu_hours"] * 3600 * 1000, system=chips_alone)
    assert found.value("wall_hours") / 24 == wanted["days"]
    assert found.value("energy_per_run_kwh") == wanted["gpu_kwh"]


def test_palm_mfu(example):
    given, wanted = example("palm-540b-mfu")
    attention = {name: given[name] for name in ("layers", "heads", "head_dim")} | {"sequence": given["seq"]}
    measured = {"tokens_per_s_per_accelerator": given["tok_s"] / given["chips"], "peak_tflops": 275}
    for name, workload in (("mfu", {"attention": attention}), ("mfu_without_attention", {})):
        assert (
            job(8, given["params"], chip="TPU v4", workload=workload, **measured).value("mfu") == wanted[name]
        )


def test_mosaicml_mfu(example):
    given, wanted = example("mosaicml-mfu-table")
    found = []
    for row, params in enumerate(given["params"]):
        heads = given["d_model"][row] // 128
        attention = {
            "layers": given["layers"][row],
            "heads": heads,
            "head_dim": 128,
            "sequence": given["seq"],
        }
        chip = "a100-80-sxm" if given["peak_flops"][row] == 312e12 else "h100-sxm"
        speed = {"tokens_per_s_per_accelerator": given["tok_s"][row] / given["gpus"][row]}
        found.append(job(8, params, chip=chip, workload={"attention": attention}, **speed))
    assert [each.value("mfu") for each in found] == wanted["mfu"]
    assert {each.gates["service_level"].state for each in found} == {"pass"}


def test_mpt_7b_cost(example):
    given, wanted = example("mosaicml-mpt7b-cost")
    speed = 1e12 / (given["gpus"] * given["days"] * 86400)
    found = job(
        given["gpus"], 6.7e9, 1e12, price=given["usd_per_gpu_hour"], tokens_per_s_per_accelerator=speed
    )
    assert found.value("cost_per_result") == wanted["usd"]


def test_megatron_days(example):
    given, wanted = example("megatron-training-days")
    # The published rate counts the recomputed forward pass, a quarter of the work, which MFU does not.
    found = [
        job(count, params, tokens, chip="a100-80-sxm", **projected(312e12, 0.75 * flops / 312e12))
        for params, tokens, count, flops in zip(
            *(given[name] for name in ("params", "tokens", "gpus", "flops_per_gpu")), strict=True
        )
    ]
    assert [each.value("wall_hours") / 24 for each in found] == wanted["days"]


def test_pipeline_bubble(example):
    given, wanted = example("pipeline-bubble")
    plan = {"pipeline": given["stages"], "chunks": given["chunks"][1]}
    found = job(given["stages"], workload={"global_batch": given["microbatches"]}, plan=plan)
    assert [found.value("bubble_1f1b"), found.value("bubble_interleaved")] == wanted["over_total"]


def test_zero_memory(example):
    given, wanted = example("zero-memory")
    found = [job(given["ranks"], workload={"shape": SHAPE}, plan={"zero_stage": stage}) for stage in range(4)]
    assert [each.value("training_state_gb") for each in found] == wanted["gb"]


def test_metas_failure_figures(example):
    given, wanted = example("meta-mttf")
    each_mtbf_h = 24 * given["gpus_per_node"] / given["failures_per_node_day"]
    found = [job(count, **failing(each_mtbf_h, 0.01, 0.01)) for count in given["gpus"]]
    assert [each.value("job_mtbf_hours") for each in found] == wanted["mttf_h"]
    given, wanted = example("meta-ettr")
    costs_h = (given["checkpoint_min"] / 60, given["restart_min"] / 60)
    found = [job(count, **failing(each_mtbf_h, *costs_h)) for count in given["gpus"]]
    effective = [each.value("failure_free_hours") / each.value("wall_hours") for each in found]
    # Meta's formula is the first-order form of ours, so it is matched less closely than it is printed.
    assert effective == approx(wanted["ettr"].expected, abs=0.003)


def test_daly(example):
    given, wanted = example("young-daly")
    hours = [given[name] for name in ("mtbf_h", "checkpoint_h", "restart_h")]
    tokens = given["work_h"] * 3600 * 1000
    assert (
        job(1, tokens=tokens, **failing(*hours, given["interval_h"])).value("wall_hours") == wanted["wall_h"]
    )
    assert job(1, **failing(*hours)).value("checkpoint_interval_hours") == wanted["daly_interval_h"]


def test_clustermax_job_that_waits_for_repair(example):
    given, wanted = example("clustermax-wait-for-repair")
    lost, interval = [], given["interval_h"]
    for row, mtbf in enumerate(given["gpu_mtbf_h"]):
        unnoticed = max(0, given["identify_h"][row] - interval / 2)
        restart = unnoticed + given["init_h"][row] + given["repair_h"][row]
        found = job(given["job_gpus"], **failing(mtbf, 1e-9, restart, interval))
        lost.append(100 * found.value("failure_hours") / found.value("wall_hours"))
    assert lost == wanted["loss_pct"]


def test_clustermax_serving_that_loses_one_server(example):
    given, wanted = example("clustermax-tolerant-inference")
    lost = []
    for row, mtbf in enumerate(given["gpu_mtbf_h"]):
        away = given["identify_h"][row] + given["failover_h"] + given["repair_h"][row]
        reliability = {"failures_per_unit_year": 8760 * given["blast_gpus"] / mtbf, "replacement_hours": away}
        lost.append(100 * option(offer={"reliability": reliability}).value("lost_share"))
    assert lost == wanted["loss_pct"]


def simulated_hours(rng, work_h, mtbf_h, checkpoint_h, restart_h, interval_h):
    """Event by event. A failure may strike while working, saving or restarting."""
    clock, saved, restarting = 0, 0, False
    failure = rng.expovariate(1 / mtbf_h)
    while saved < work_h:
        stretch = min(interval_h, work_h - saved)
        ends = clock + (restart_h if restarting else stretch + checkpoint_h)
        if failure < ends:
            clock, restarting = failure, True
            failure += rng.expovariate(1 / mtbf_h)
        else:
            clock, saved, restarting = ends, saved + (0 if restarting else stretch), False
    return clock


@pytest.mark.parametrize(
    ("count", "checkpoint_h", "restart_h", "interval_h"),
    [(512, 0.05, 0.25, None), (16384, 0.05, 0.25, None), (16384, 0.2, 1, 2), (65536, 0.1, 0.3, None)],
)
def test_expected_wall_time_agrees_with_an_event_simulation(count, checkpoint_h, restart_h, interval_h):
    found = job(
        count, tokens=500 * 3600 * 1000 * count, **failing(40_000, checkpoint_h, restart_h, interval_h)
    )
    rng, interval_h = random.Random(1), interval_h or found.value("checkpoint_interval_hours")
    runs = [
        simulated_hours(rng, 500, 40_000 / count, checkpoint_h, restart_h, interval_h) for _ in range(200)
    ]
    assert found.value("wall_hours") == approx(sum(runs) / len(runs), rel=0.02)
