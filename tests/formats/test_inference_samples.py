"""Real benchmark files against independently computed values."""

import json

import pytest
from pytest import approx

from formats.reading import read_file, read_path

KEYS = (
    "model output_tokens_per_s accelerator_count completed failed concurrency "
    "ttft_median_ms ttft_p99_ms tpot_median_ms tpot_p99_ms"
)


@pytest.fixture(scope="module")
def samples(shared):
    folder = shared / "samples/inference"
    files = json.loads((folder / "EXPECTED.json").read_bytes())["files"]
    assert len(files) > 130
    return [(folder / name, read_path(folder / name), file) for name, file in files.items()]


def test_every_run(samples):
    for path, reading, expected in samples:
        assert reading.format == expected["format"]
        for run, want in zip(reading.summary()["runs"], expected["runs"], strict=True):
            wanted = [want.get(key) for key in KEYS.split()]
            assert [run[key] for key in KEYS.split()] == approx(wanted), path
            rate = want.get("request_rate")
            assert run["request_rate_per_s"] == (None if rate == "inf" else rate), path
            if reading.format == "inferencex":
                assert run["hardware"] == want["hardware"].removesuffix("-trt")
            lost_too_many = (want.get("failed") or 0) * 99 > (want.get("completed") or 0)
            sound = bool(want["output_tokens_per_s"]) and want.get("valid", True) and not lost_too_many
            assert run["usable"] == sound, path
            if "suspect" in want:
                assert any(run["place"] in warning.lower() for warning in reading.warnings)


def test_per_request_data(samples):
    detailed = [
        (r.runs[0], file["runs"][0]) for _, r, file in samples if r.runs and "per_request" in file["runs"][0]
    ]
    assert detailed
    for run, want in detailed:
        requests = list(
            zip(run.requests.output_tokens, run.requests.ttft_ms, run.requests.tpot_ms, strict=True)
        )
        for ttft_ms, tpot_ms in ((500, 30), (2000, 100)):
            good = [tokens for tokens, ttft, tpot in requests if ttft <= ttft_ms and tpot <= tpot_ms]
            met = {"requests": len(good), "output_tokens": sum(good)}
            assert met == want["per_request"][f"slo_ttft{ttft_ms}_tpot{tpot_ms}"]


def test_kept_copies_read_to_the_same_runs(samples):
    for path, reading, _ in samples:
        assert b"generated_texts" not in reading.kept
        alone = read_file(path.name, path.read_bytes()) if reading.format == "mlperf-log" else reading
        assert read_file(path.name, reading.kept).runs == alone.runs, path


def test_mlperf_system_and_accuracy_files(samples):
    for path, reading, expected in samples:
        facts = reading.summary()
        if reading.format == "mlperf-system":
            assert facts["accelerator_count"] == expected["accelerator_count"], path
        if reading.format == "mlperf-accuracy":
            assert expected["scores"].items() <= facts["scores"].items(), path


def test_no_two_deployments_of_a_published_round_share_a_layout(samples):
    for path, reading, _ in samples:
        if path.name in {"agg_70b_1k1k.json", "benchmarks.json"}:
            fields = ("model", "hardware", "engine", "precision", "layout", "input_tokens", "output_tokens")
            steps = {(*(getattr(run, field) for field in fields), run.concurrency) for run in reading.runs}
            assert len(steps) == len(reading.runs), path
