import json

import numpy as np
import pytest
from pytest import approx

from catalog.facts import builtin
from catalog.shapes import find_shape
from reports.cells import Cells
from reports.sections import memory as section
from tco.case import Case
from tco.evaluation import evaluate
from tco.inference.footprint import GIB, Cache
from tco.inference.layouts import Layout
from tco.inference.layouts import tested_layout as layout_of
from tco.inference.tail import overflow_chance
from tco.problems import BadInput
from tests.engine.small import OFFER, case_data, option, run


def served(model, chip, count, precision="bf16", tail=4000, workload=None, **more):
    return option(
        workload={"model": model, "tail_tokens": tail} | (workload or {}),
        offer={"system": OFFER["system"] | {"accelerator": chip}},
        runs=[run(model=model, hardware=chip, accelerator_count=count, precision=precision, **more)],
    )


@pytest.mark.parametrize(
    ("model", "chip", "count", "state", "smallest"),
    [
        ("Llama 3.1 70B", "mi300x", 1, "pass", 1),
        ("Llama 3.1 70B", "h100-sxm", 1, "fail", 4),
        ("Llama 3.1 70B", "h100-sxm", 2, "conditional", 4),
        ("Llama 3.1 405B", "mi300x", 8, "pass", 8),
        ("Llama 3.1 405B", "h100-sxm", 8, "fail", 16),
    ],
)
def test_what_fits_where_in_bf16(model, chip, count, state, smallest):
    found = served(model, chip, count)
    assert (found.gates["memory"].state, found.serving_memory.smallest.accelerators) == (
        state,
        smallest,
    )


def test_published_kv_sizes():
    def bytes_of(model, tokens=1, tensor=1):
        return Cache(find_shape(model), Layout(tensor), 2, 0).request_gib(tokens) * GIB

    assert (bytes_of("Llama 3.1 405B"), bytes_of("Qwen2.5 72B")) == (516_096, 327_680)
    assert bytes_of("DeepSeek-V3") == bytes_of("DeepSeek-V3", tensor=8) == 70_272
    mistral = find_shape("Llama 3.1 8B").model_copy(update={"sliding_layers": 32, "sliding_window": 4096})
    assert Cache(mistral, Layout(1), 2, 0).request_gib(32_768) * GIB == 536_870_912


def test_capacity_matches_real_start_up_logs(shared):
    files = json.loads((shared / "samples/other/EXPECTED.json").read_text())["files"]
    logs = [log for name, log in files.items() if name.startswith("vllm_startup") and log["model"]]
    assert len(logs) == 5
    for log in logs:
        for free_gib, tokens in zip(log["available_kv_gib_per_gpu"], log["kv_cache_tokens"], strict=True):
            cache = Cache(
                find_shape(log["model"]), Layout(log["tensor_parallel"]), log["kv_element_bytes"], free_gib
            )
            assert cache.tokens() == approx(tokens, rel=0.001)


def test_requests_by_context_and_the_cliff():
    # 128 KiB a token, so 8k tokens take 1 GiB.
    found = served("Llama 3.1 8B", "h100-sxm", 1)
    memory, free = found.serving_memory, found.value("memory_free_gib")
    assert found.value("memory_weights_gib") == approx(8.03e9 * 2 / GIB, rel=0.001)
    assert memory.requests_by_context == {8192 * n: free // n for n in (1, 2, 4, 8, 16)}
    assert (memory.requests_at_peak, memory.cliff_tokens) == (approx(8), approx(free / 8 * 8192, abs=1))


def test_memory_is_sized_on_the_tail_and_not_the_mean():
    assert served("Llama 3.1 70B", "mi300x", 1, tail=8000).gates["memory"].state == "pass"
    assert served("Llama 3.1 70B", "mi300x", 1, tail=120_000).gates["memory"].state == "conditional"
    assert served("Llama 3.1 70B", "h200-sxm", 1, tail=120_000).gates["memory"].state == "fail"
    lengths = {"mean": 1000, "p50": 500, "p99": 60_000}
    traffic = {"traffic": {"input_tokens": lengths, "output_tokens": lengths}}
    traced = served("Llama 3.1 70B", "h200-sxm", 1, tail=None, workload=traffic)
    assert (traced.value("memory_tail_tokens"), traced.gates["memory"].state) == (120_000, "fail")


def test_a_guessed_tail_does_not_pass_and_a_tail_under_the_mean_is_refused():
    gate = option().gates["memory"]
    assert gate.state == "conditional" and "guess of 8,000" in gate.reason
    with pytest.raises(BadInput, match="tail_tokens: Must be at least"):
        option(workload={"tail_tokens": 1500})


@pytest.mark.parametrize(("in_progress", "free_gib"), [(3, 2.1), (40, 20.1), (2000, 850)])
def test_the_chance_of_running_out_agrees_with_a_simulation(in_progress, free_gib):
    lengths = [(1000, 80), (8000, 18), (60_000, 2)]
    counts = np.random.default_rng(1).poisson(
        [in_progress * weight / 100 for _, weight in lengths], (200_000, 3)
    )
    simulated = (counts @ [tokens / 8192 for tokens, _ in lengths] > free_gib).mean()
    chance = overflow_chance(Cache(find_shape("Llama 3.1 8B"), Layout(1), 2, free_gib), lengths, in_progress)
    assert 0.02 < simulated < 0.98 and chance == approx(simulated, abs=0.005)


def test_a_crowded_peak_is_conditional():
    found = served("Llama 3.1 8B", "h100-sxm", 1, concurrency=512)
    assert found.gates["memory"].state == "conditional" and found.value("memory_overflow_chance") > 0.99


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("Our own model", "h100-sxm", 1), "config.json"),
        (("Llama 3.1 8B", "x9000", 1), "datasheet"),
        (("Llama 3.1 8B", "h100-sxm", 3), "32 attention heads cannot be divided among 3"),
        (("Llama 3.1 8B", "h100-sxm", 1, "ternary"), "ternary"),
        (("Llama 3.1 70B", "h100-sxm", 1, None), "State the precision"),
    ],
)
def test_what_is_not_known_leaves_memory_unknown(changes, words):
    gate = served(*changes).gates["memory"]
    assert gate.state == "unknown" and words in gate.reason + gate.fix


def test_without_a_benchmark_the_smallest_layout_must_fit_the_order():
    workload = {"model": "Llama 3.1 405B", "precision": "bf16", "tail_tokens": 4000}
    changes = {"workload": workload, "evidence": {"file": None}}
    assert "spans 2 units" in option(**changes).gates["memory"].reason
    assert option(**changes, offer={"units": 1}).gates["memory"].state == "fail"


@pytest.mark.parametrize(
    ("text", "count", "layout"),
    [
        (None, 4, Layout(4)),
        ("TP2", 8, Layout(2, copies=4)),
        ("TP8 PP2, mtp speculation", 16, Layout(8, 2)),
        ("TP8 EP8 DP attention", 8, Layout(1, 1, 8, 8)),
        ("disaggregated, 4 prefill + 16 decode GPUs (prefill TP4; decode 2 × TP8)", 20, Layout(8, copies=2)),
    ],
)
def test_layouts_as_benchmarks_write_them(text, count, layout):
    assert layout_of(text, count) == layout


def test_the_section_charts_each_offer_and_says_why_one_is_missing():
    def blocks(**workload):
        case = builtin(Case.load(case_data(workload=workload)))
        return list(section.build(Cells(case, evaluate(case))).blocks)

    (chart,) = (block for block in blocks(tail_tokens=4000) if block.kind == "chart")
    assert [tokens // 1024 for tokens, _ in chart.lines[0].points] == [8, 16, 32, 64, 128]
    assert [mark.name for mark in chart.marks] == ["Cliff"]
    assert "config.json" in blocks(model="Our own")[-1].items[0]
