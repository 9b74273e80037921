"""trtllm-bench, inference-perf and LLMPerf."""

import json

import pytest

from formats.reading import read_path


def check(reading, **expected):
    (run,) = reading.facts()["runs"]
    assert {key: run[key] for key in expected} == pytest.approx(expected)
    assert b"PRIVATE" not in reading.kept


def test_trtllm_bench(fixtures):
    reading = read_path(fixtures / "trtllm-bench.json")
    check(reading, accelerator_count=4, layout="TP2 PP2, pytorch", precision="fp8", concurrency=16)
    check(reading, output_tokens_per_s=1000, completed=100, failed=None, input_tokens=500, output_tokens=100)
    check(reading, ttft_p99_ms=250, tpot_median_ms=14, e2e_p99_ms=1900, usable=True)


def test_inference_perf(fixtures):
    reading = read_path(fixtures / "inference-perf.json")
    check(reading, request_rate_per_s=4, concurrency=None, output_tokens_per_s=390, completed=199, failed=1)
    check(reading, ttft_p99_ms=500, tpot_p99_ms=25, e2e_median_ms=2000, input_tokens=300, output_tokens=100)


def test_an_inference_perf_folder_gives_its_stages_and_not_their_blend(fixtures, tmp_path):
    report = json.loads((fixtures / "inference-perf.json").read_bytes())
    for name, load in (("stage_0", {"requested_rate": 200, "concurrency": 8}), ("summary", {"count": 200})):
        (tmp_path / f"{name}_lifecycle_metrics.json").write_text(json.dumps(report | {"load_summary": load}))
    check(read_path(tmp_path), concurrency=8, request_rate_per_s=None)
    assert "blends" in read_path(tmp_path / "summary_lifecycle_metrics.json").warnings[0]


def test_llmperf(fixtures):
    reading = read_path(fixtures / "llmperf.json")
    check(reading, model="acme/tiny-8b", concurrency=8, output_tokens_per_s=320, output_tokens=120)
    check(reading, ttft_p99_ms=750, e2e_p99_ms=4500, tpot_p99_ms=None, completed=95, failed=5, usable=False)
