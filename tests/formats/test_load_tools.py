"""trtllm-bench, inference-perf and LLMPerf."""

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
