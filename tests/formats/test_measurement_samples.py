"""Real configs, logs, traces and telemetry against values that were computed apart from the readers."""

import json

import pytest
from pytest import approx

from catalog.shapes import find_shape
from formats.reading import read_path


@pytest.fixture
def samples(shared):
    root = shared / "samples" / "other"
    expected = json.loads((root / "EXPECTED.json").read_bytes())

    def under(prefix, section="files", holding=""):
        names = [name for name in expected[section] if name.startswith(prefix) and holding in name]
        assert names
        return [(name, read_path(root / name), expected[section][name]) for name in names]

    return under


def test_model_configs(samples):
    for name, reading, expected in samples("hf_config/", holding=".config.json"):
        got = reading.summary()
        assert got["total_params"] == expected["total_params_text_model"], name
        assert got["active_params"] == expected["active_params"], name
        assert got["kv_bytes_per_token"] == expected["kv_bytes_per_token_16bit_all_layers"], name
        assert reading.shape.kv_bytes(32768) == expected["kv_bytes_16bit_one_32768_token_sequence"], name
        if on_eight := expected["kv_bytes_per_token_per_gpu_16bit_tp8"]:
            assert reading.shape.kv_bytes_per_token(tensor_parallel=8) == on_eight, name
        assert got["quantisation"] == ("nvfp4" if "NVFP4" in name else expected["quant_method"]), name


def test_built_in_shapes_match_the_real_configs(samples):
    for name, reading, _ in samples("hf_config/", holding=".config.json"):
        built_in = find_shape(name.removesuffix(".config.json"))
        for field in ("total_params", "active_params", "kv_heads", "latent_dim", "sliding_layers", "heads"):
            assert getattr(built_in, field) == getattr(reading.shape, field), (name, field)


def test_training_logs(samples):
    for name, reading, expected in samples("mlperf_training/", holding="/result_"):
        got = reading.summary()
        assert got["status"] == expected["status"], name
        assert got["time_to_train_min"] == approx(expected["time_to_train_min"], abs=1e-5), name


def test_training_sets(samples):
    for name, reading, expected in samples("mlperf_training/", "mlperf_sets"):
        got = reading.summary()
        assert (got["run_count"], got["failed"]) == (expected["runs"], expected["failed"]), name
        assert got["score_min"] == approx(expected["score_min"], abs=1e-4), name
        (only,) = got["sets"]
        assert only["minutes"] == approx(expected["olympic_mean_min"], abs=1e-4), name
        assert only["accelerator_count"] == (64 if "ngpu64" in name else 8), name


def test_a_whole_round_keeps_its_sets_apart(shared):
    got = read_path(shared / "samples/other/mlperf_training/v5.1").summary()
    assert (got["run_count"], len(got["sets"]), got["score_min"]) == (50, 5, None)
    assert {each["round"] for each in got["sets"]} == {"v5.1"}


def test_collective_tests(samples):
    for name, reading, expected in samples("collectives/"):
        got = [(t.ranks, t.hosts, t.failed, len(t.points), t.peak_busbw_gb_s) for t in reading.tests]
        assert got == [
            (t["ranks"], t["hosts"], t["failed"], t["rows"], t.get("peak_busbw_out_of_place_GBps"))
            for t in expected["tests"]
        ], name


def test_traces(samples):
    for name, reading, expected in samples("request_traces/"):
        got = reading.summary()
        assert got["requests"] == expected["requests"], name
        assert got["duration_s"] == approx(expected["span_s"], abs=1e-3), name
        for side in ("input_tokens", "output_tokens"):
            for key in ("mean", "p50", "p90", "p99"):
                assert got[side][key] == approx(expected[side][key], abs=1e-4), name


def test_telemetry(samples):
    for name, reading, expected in samples("telemetry/"):
        got = reading.summary()
        devices = expected.get("power_per_gpu", {"server": expected} if "scope" in expected else {})
        energy_wh = sum(device["energy_wh_trapezoid"] for device in devices.values())
        assert got["energy_wh"] == (approx(energy_wh, abs=1e-3) if devices else None), name
        assert got["devices"] == len(expected.get("gpus", devices)), name


def test_one_tests_logs_join(shared, tmp_path):
    for path in (shared / "samples/other/telemetry").glob("rocm-smi*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    soak = read_path(tmp_path).soak
    assert (soak.devices, soak.peak_temperature_c) == (8, 71)
    assert soak.peak_memory_gib == 178139209728 / 2**30
