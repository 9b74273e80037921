import json

import pytest
from pytest import approx

from catalog.shapes import find_shape
from formats.reading import read_file, read_path
from tco.problems import BadInput


@pytest.fixture
def text(fixtures):
    return lambda name: (fixtures / name).read_text()


def read(content):
    return read_file("file", content.encode())


@pytest.mark.parametrize(
    ("config", "published"),
    [
        ({"model_type": "gpt2", "n_layer": 12, "n_embd": 768, "n_head": 12, "n_positions": 1024,
          "vocab_size": 50257}, 124_439_808),
        ({"model_type": "gemma2", "num_hidden_layers": 42, "hidden_size": 3584, "num_attention_heads": 16,
          "num_key_value_heads": 8, "head_dim": 256, "intermediate_size": 14336, "vocab_size": 256000,
          "sliding_window": 4096}, 9_241_705_984),
        ({"model_type": "gemma3", "text_config": {"model_type": "gemma3_text", "num_hidden_layers": 62,
          "hidden_size": 5376, "num_attention_heads": 32, "num_key_value_heads": 16, "head_dim": 128,
          "intermediate_size": 21504, "sliding_window": 1024}}, 27_009_346_304),
        ({"model_type": "qwen2_moe", "num_hidden_layers": 24, "hidden_size": 2048, "num_attention_heads": 16,
          "moe_intermediate_size": 1408, "shared_expert_intermediate_size": 5632, "num_experts": 60,
          "num_experts_per_tok": 4, "vocab_size": 151936}, 14_315_784_192),
        ({"model_type": "deepseek_v2", "num_hidden_layers": 27, "hidden_size": 2048,
          "num_attention_heads": 16,
          "intermediate_size": 10944, "moe_intermediate_size": 1408, "n_routed_experts": 64,
          "n_shared_experts": 2, "num_experts_per_tok": 6, "first_k_dense_replace": 1, "kv_lora_rank": 512,
          "q_lora_rank": None, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128,
          "vocab_size": 102400}, 15_706_484_224),
    ],
)  # fmt: skip
def test_parameters_of_other_families(read_json, config, published):
    assert read_json(config).shape.total_params == published


def test_an_unknown_architecture_is_marked_and_an_unsupported_one_refused(text, read_json):
    config = json.loads(text("model-config.json"))
    unknown = read_json(config | {"model_type": "novel"})
    assert unknown.shape.grade == "estimated" and "novel" in unknown.warnings[0]
    with pytest.raises(BadInput, match="mamba_d_state"):
        read_json(config | {"mamba_d_state": 16})
    with pytest.raises(BadInput, match="vocab_size"):
        read_json(config | {"vocab_size": None})


def test_built_in_shapes_need_the_whole_name():
    assert find_shape("nvidia/Llama-3.3-70B-Instruct-FP8").layers == 80
    assert find_shape("Qwen 3 32B").layers == 64
    assert find_shape("DeepSeek-R1-Distill-Llama-8B").total_params == 8_030_261_248
    assert find_shape("DeepSeek-R1-FP4").checkpoint_bytes is None
    assert [find_shape(name) for name in ("70B dense", "Llama 3.1", "DeepSeek-R1-Distill-Qwen-1.5B")] == [
        None
    ] * 3


def training_set(folder, log, outcomes):
    for number, (minutes, status) in enumerate(outcomes):
        stop = str(1700000060000 + minutes * 60_000)
        (folder / f"result_{number}.txt").write_text(
            log.replace("1700000660000", stop).replace("success", status)
        )
    return read_path(folder).summary()


def test_an_aborted_run_counts_as_the_slowest(text, tmp_path):
    runs = [(1, "aborted"), (10, "success"), (12, "success"), (20, "success")]
    assert training_set(tmp_path, text("training-run.txt"), runs)["score_min"] == 16
    got = training_set(tmp_path, text("training-run.txt"), [*runs, (2, "aborted")])
    assert (got["failed"], got["score_min"]) == (2, None)


def test_a_log_gives_start_up_and_speed_and_a_cut_one_fails(text):
    log = text("training-run.txt")
    (run,) = read(log).runs
    assert (run.minutes, run.startup_minutes, run.tokens_per_s) == (10, 1, 16384)
    assert read("".join(log.splitlines(True)[:-1])).summary()["failed"] == 1
    with pytest.raises(BadInput, match="line 6"):
        read(log[:-20])
    with pytest.raises(BadInput, match="second run"):
        read(log + log)


def test_the_training_table_leaves_aborted_runs_out(text):
    small, large = read(text("training-runs.csv")).summary()["sets"]
    assert (small["minutes"], small["tokens_per_s"], small["failed_runs"]) == (110, 30000, 1)
    assert large["accelerator_count"] == 64


def test_the_peak_is_out_of_place_and_wrong_values_fail(text):
    log = text("collective.log")
    (test,) = read("".join(f"3: {line}" for line in log.splitlines(True))).tests
    assert (test.collective, test.ranks, test.hosts, test.peak_busbw_gb_s) == ("all_reduce", 2, 2, 0.4)
    assert read(log.replace("0.50       0", "0.50       7")).tests[0].failed


def test_added_columns_follow_the_header(text):
    lines = text("collective.log").splitlines()
    lines[4:8] = [lines[4] + " timestamp", *(f"{line} 2026-03-15 10:00:00" for line in lines[5:8])]
    assert read("\n".join(lines)).tests[0].peak_busbw_gb_s == 0.4


def test_collective_json(read_json):
    devices = [{"hostname": "a"}, {"hostname": "a"}]
    results = [{"size": 8, "out_of_place": {"time": 5, "bus_bw": 3}, "in_place": {"bus_bw": 4}}]
    (test,) = read_json(
        {"args": ["./alltoall_perf"], "config": {"devices": devices}, "results": results}
    ).tests
    assert (test.collective, test.ranks, test.hosts, test.peak_busbw_gb_s) == ("all_to_all", 2, 1, 3)


@pytest.mark.parametrize(("second_group", "ranks"), [(0, 16), (1, 8)])
def test_collective_json_lists_one_device_for_each_process(read_json, second_group, ranks):
    devices = [{"rank": 0, "group": 0, "hostname": "a"}, {"rank": 8, "group": second_group, "hostname": "b"}]
    results = [{"size": 8, "out_of_place": {"time": 5, "bus_bw": 3, "nwrong": None}}]
    (test,) = read_json({"config": {"nthreads": 2, "ngpus": 4, "devices": devices}, "results": results}).tests
    assert (test.ranks, test.hosts) == (ranks, 2)


def test_the_hosts_time_is_not_taken_for_a_collectives(text, read_json):
    with pytest.raises(BadInput, match="-C 1"):
        read_json({"results": [{"size": 8, "out_of_place": {"cpu_time": 5, "bus_bw": 3}}]})
    with pytest.raises(BadInput, match="-C 1"):
        read(text("collective.log").replace(" time ", " cputime "))


@pytest.mark.parametrize("name", ["trace.csv", "trace.jsonl"])
def test_lengths_and_peak(text, name):
    traffic = read(text(name)).traffic
    assert (traffic.input_tokens.p50, traffic.input_tokens.p99, traffic.context_tokens.p99) == (
        200,
        4000,
        4020,
    )
    assert (traffic.duration_s, traffic.peak_requests_per_s) == (180, 3 / 60)
    assert traffic.peak_to_mean == approx((60 / 60) / (80 / 180))
    assert sum(each.requests * each.input_tokens for each in traffic.bins) == 4600


@pytest.mark.parametrize(
    ("header", "first", "last", "duration_s"),
    [
        ("time", "0", "5000", None),
        ("time (ms)", "0", "5000", 5),
        ("time", "1700000000", "1700005000", 5000),
        ("time", "1700000000000", "1700000005000", 5),
        ("time", "2026-03-15T10:00:00Z", "2026-03-15T08:00:05-02:00", 5),
        ("fecha", "15/03/2026 23:59:58", "16/03/2026 00:00:03", 5),
    ],
)
def test_seconds_are_never_taken_for_milliseconds(header, first, last, duration_s):
    traffic = read(f"\ufeff{header};Prompt tokens;Completion tokens\n{first};1;2\n{last};3;4\n").traffic
    assert traffic.duration_s == (duration_s and approx(duration_s))


def test_a_table_pasted_in_a_code_fence(text):
    assert read(f"```csv\n{text('trace.csv')}```\n").traffic == read(text("trace.csv")).traffic


def test_a_blank_length_is_not_zero_and_a_bad_one_is_located(text):
    reading = read(text("trace.csv").replace(",200,20", ",200,"))
    assert reading.traffic.requests == 3 and "line 3" in reading.warnings[0]
    with pytest.raises(BadInput, match="line 3, column 2"):
        read(text("trace.csv").replace(",200,", ",-200,"))


def test_power_is_integrated_per_device(text):
    soak = read(text("telemetry.csv")).soak
    assert (soak.devices, soak.mean_power_w, soak.peak_power_w, soak.peak_memory_gib) == (2, 325, 350, 4)
    server = read(text("server-power.txt")).soak
    assert (server.scope, server.mean_power_w) == ("server", 7000)


def test_eight_accelerators_without_an_index_are_not_taken_for_one():
    rows = [f"2026/03/15 10:00:0{second}.00{gpu}, 700 W" for second in range(5) for gpu in range(8)]
    soak = read("\n".join(["timestamp, power.draw [W]", *rows])).soak
    assert (soak.devices, soak.mean_power_w) == (8, approx(5600))


def test_a_damaged_device_name_is_not_another_accelerator(text):
    with pytest.raises(BadInput, match="line 4, column 2"):
        read(text("telemetry.csv").replace("10.000, 0,", "10.000, N/A,"))


def test_a_break_in_the_log_is_not_soak_time():
    times = [0, 60, 120, 180, 600_000, 600_060]
    reading = read("timestamp,gpu,socket_power\n" + "".join(f"{1700000000 + t},0,500\n" for t in times))
    assert reading.soak.hours == approx(240 / 3600) and "breaks" in reading.warnings[0]


def test_rocm_smi_as_it_prints():
    header = "device,Average Graphics Package Power (W),VRAM Total Used Memory (B)\n"
    soak = read(f"{header}card0,200.0,{2**30}\ncard1,100.0,0\n\n{header}card0,400.0,0\ncard1,100.0,0\n").soak
    assert (soak.hours, soak.mean_power_w, soak.peak_power_w, soak.peak_memory_gib) == (None, 400, 500, 1)


def test_a_device_without_power_is_counted_but_never_as_zero_watts():
    rows = [f"2027/01/05 10:00:{s}0.000, {gpu}" for s in range(3) for gpu in ("0, 500 W", "1, [N/A]")]
    reading = read_file("log.csv", "\n".join(["timestamp, index, power.draw [W]", *rows]).encode())
    assert (reading.facts()["devices"], reading.facts()["devices_with_power"]) == (2, 1)
    assert reading.soak.mean_power_w / reading.soak.devices == 500
    assert "no power reading: 1 of 2" in reading.warnings[0]


def test_dcgm_counts_whole_gpus_and_names_a_bad_line(fixtures):
    content = (fixtures / "dcgm.txt").read_bytes()
    reading = read_file("log", b"$ dcgmi dmon\n" + content)
    soak = reading.soak
    assert (reading.format, soak.devices, soak.hours) == ("dcgm", 2, None)
    assert (soak.mean_power_w, soak.peak_power_w) == (1000, 1100)
    assert (soak.peak_memory_gib, soak.peak_temperature_c) == (4, 71)
    with pytest.raises(BadInput, match="line 11: Has other columns"):
        read_file("log", content[:-16])
    with pytest.raises(BadInput, match="above its first whole header"):
        read_file("log", content[3:])
    assert read_file("log", content.replace(b" ", "\xa0".encode(), 3)).soak == read_file("log", content).soak
    with pytest.raises(BadInput, match="line 7"):
        read_file("log", content.replace(b"700.000", b"7x0.000"))
