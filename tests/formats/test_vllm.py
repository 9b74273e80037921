import datetime
import json

import pytest
from pytest import approx

from formats.reading import read_file
from tco.problems import BadInput

ARRAYS = ("input_lens", "output_lens", "ttfts", "itls", "generated_texts", "errors")


@pytest.fixture
def summary(vllm_result):
    return {key: value for key, value in vllm_result.items() if key not in ARRAYS}


def test_reads_what_is_stated_and_nothing_else(read_json, summary):
    (run,) = read_json(summary).runs
    assert (run.output_tokens_per_s, run.completed, run.failed, run.concurrency) == (7.5, 3, 1, 2)
    assert (run.input_tokens, run.output_tokens, run.date) == (100, 5, datetime.date(2026, 3, 1))
    assert run.ttft_ms == {50: 200, 99: 298, 99.9: 299.8}
    assert run.tpot_ms == {50: 15, 99: 19.9}
    assert run.layout == "tp=2"
    assert (
        run.hardware is run.engine is run.accelerator_count is run.request_rate_per_s is run.requests is None
    )


def test_time_per_token_is_over_tokens_not_chunks_and_skips_failures(read_json, vllm_result):
    (run,) = read_json(vllm_result).runs
    assert run.requests.output_tokens == [5, 9, 1]
    assert run.requests.ttft_ms == approx([100, 200, 300])
    assert run.requests.tpot_ms == approx([10, 20, 0])
    assert run.requests.e2e_ms == approx([140, 360, 300])
    assert run.tpot_ms[90] == approx(19)


def test_recorded_latencies_win_over_summed_gaps(read_json, vllm_result):
    (run,) = read_json(vllm_result | {"latencies": [0.5, 0, 1.0, 0.3]}).runs
    assert run.requests.tpot_ms == approx([100, 100, 0])


def test_no_recorded_gaps_is_unknown_not_instant(read_json, vllm_result):
    (run,) = read_json(vllm_result | {"itls": [[]] * 4, "median_tpot_ms": 0.0, "p99_tpot_ms": 0.0}).runs
    assert run.requests.tpot_ms is None
    assert run.tpot_ms == {}


@pytest.mark.parametrize(("completed", "reason"), [(0, "every request failed"), (4, "produced no tokens")])
def test_a_run_without_tokens_is_unusable_and_has_no_latency(read_json, summary, completed, reason):
    zeros = {key: 0.0 for key in summary if key.endswith(("_ms", "_throughput", "output_tokens"))}
    reading = read_json(summary | zeros | {"completed": completed})
    (run,) = reading.summary()["runs"]
    assert (run["usable"], run["ttft_p99_ms"], run["tpot_p99_ms"]) == (False, None, None)
    assert reason in run["unusable_reason"]
    assert reason in reading.warnings[0]


def test_a_rate_that_its_own_totals_contradict_is_unusable(read_json, summary):
    (run,) = read_json(summary | {"output_throughput": 157.5}).runs
    assert "total_output_tokens ÷ duration is 7.5" in run.unusable()


def test_keys_without_a_unit_are_seconds(read_json, summary):
    reading = read_json({k: v for k, v in summary.items() if not k.endswith("_ms")} | {"p99_ttft": 0.25})
    assert reading.runs[0].ttft_ms == {99: 250}
    assert "seconds" in reading.warnings[-1]


def test_appended_runs_keep_their_lines_and_deployments(summary):
    first, second = summary | {"request_rate": float("inf")}, summary | {"request_rate": 4, "tp": "8"}
    reading = read_file("r.json", f"{json.dumps(first)}\n\n{json.dumps(second, indent=1)}".encode())
    assert [(run.place, run.request_rate_per_s, run.layout) for run in reading.runs] == [
        ("line 1", None, "tp=2"),
        ("line 3", 4, "tp=8"),
    ]
    assert read_file("r.json", reading.kept).runs == reading.runs


def test_arrays_that_disagree_with_the_totals_are_not_used(read_json, vllm_result):
    reading = read_json(vllm_result | {"output_lens": [50, 0, 9, 1]})
    assert reading.runs[0].requests is None
    assert "do not add up" in reading.warnings[-1]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("completed", 2.5),
        ("completed", True),
        ("p99_ttft_ms", -1),
        ("output_throughput", "7,5"),
        ("ttfts", [0.1]),
    ],
)
def test_a_wrong_value_is_named(read_json, vllm_result, key, value):
    with pytest.raises(BadInput, match=f"result.json, {key}: "):
        read_json(vllm_result | {key: value})


def test_the_kept_copy_has_no_replies_errors_or_keys(read_json, vllm_result):
    kept = read_json(vllm_result | {"prompt_ids": [987654], "secret": 987654, "extra": {"a": "PRIVATE"}}).kept
    assert b"PRIVATE" not in kept
    assert b"987654" not in kept
    assert json.loads(kept)["total_token_throughput"] == 157.5
