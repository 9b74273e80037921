"""Benchmark files whose figures would mislead if they were taken as they stand."""

import json

import pytest

from formats.reading import read_file, read_path


@pytest.mark.parametrize(
    ("labels", "loads"),
    [
        (("concurrent@2", "concurrent@8"), [(2, None), (8, None)]),
        (("constant@1.50", "poisson@3.00"), [(None, 1.5), (None, 3)]),
        (("synchronous", "throughput@512"), [(1, None), (None, None)]),
    ],
)
def test_a_guidellm_label_gives_the_load(fixtures, labels, loads):
    text = (fixtures / "guidellm.csv").read_text()
    for label in labels:
        text = text.replace(",concurrent,", f",{label},", 1)
    reading = read_file("b.csv", text.encode())
    assert [(run.concurrency, run.request_rate_per_s) for run in reading.runs] == loads
    assert not reading.warnings
    assert read_file("b.csv", reading.kept).runs == reading.runs


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("aiperf.json", {"is_complete": False}, "AIPerf marked it incomplete"),
        ("aiperf.json", {"is_complete": True}, None),
        ("sglang.json", {"total_output_tokens_retokenized": 10}, "holds 10 when retokenized"),
        ("sglang.json", {"total_output_tokens_retokenized": 0}, "holds 0 when retokenized"),
        ("sglang.json", {"total_output_tokens_retokenized": 29}, None),
    ],
)
def test_a_run_that_its_own_file_discredits_is_unusable(fixtures, read_json, name, change, reason):
    reading = read_json(json.loads((fixtures / name).read_bytes()) | change)
    (run,) = reading.runs
    assert reason in run.invalid if reason else run.invalid is None
    assert read_file("result.json", reading.kept).runs == reading.runs


def test_a_ranging_log_finds_its_system(fixtures, tmp_path):
    log = tmp_path / "results/box/llama2-70b-99/Server/performance/ranging/mlperf_log_summary.txt"
    for path, name in ((log, "mlperf-log.txt"), (tmp_path / "systems/box.json", "mlperf-system.json")):
        path.parent.mkdir(parents=True)
        path.write_bytes((fixtures / name).read_bytes())
    reading = read_path(log)
    assert (reading.runs[0].hardware, reading.runs[0].accelerator_count) == ("h200-sxm", 16)
    assert "power meter" in reading.warnings[0]


def test_a_printed_result_is_held_to_its_retokenized_count(fixtures):
    text = (fixtures / "vllm-console.txt").read_text()
    text = text.replace("Total input tokens", "Total generated tokens (retokenized): 1\nTotal input tokens")
    assert "holds 1 when retokenized" in read_file("out.txt", text.encode()).runs[0].invalid
