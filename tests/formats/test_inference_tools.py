"""Each tool's traps, on invented files whose figures can be checked by eye."""

import csv
import io
import json
import zipfile

import pytest
import yaml
from pytest import approx

from formats.reading import read_file, read_path
from tco.case import Slo
from tco.inference.sweeps import sweeps_of
from tco.problems import BadInput

RESULT = "closed/Acme/results/box/llama2-70b-99/Interactive"
LOG = f"{RESULT}/performance/run_1/mlperf_log_summary.txt"


@pytest.fixture
def text(fixtures):
    return lambda name: (fixtures / name).read_text()


@pytest.fixture
def data(text):
    return lambda name: json.loads(text(name))


def runs(content):
    return read_file("file", (content if isinstance(content, str) else json.dumps(content)).encode()).runs


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return read_file("all.zip", buffer.getvalue())


@pytest.mark.parametrize(
    ("name", "output_rate", "ttft_ms", "tpot_ms"),
    [
        ("sglang.json", 16, {50: 150}, {50: 25}),
        ("vllm-console.txt", 500, {50: 120.5, 99: 410}, {50: 28}),
        ("guidellm.json", 400, {50: 200, 99: 300}, {50: 20}),
        ("guidellm.csv", 190.5, {50: 4.5, 99: 80}, {50: 20.5}),
        ("aiperf.json", 100, {99: 199}, {50: 15}),
        ("aiperf.csv", 100, {99: 199}, {50: 15}),
        ("aiperf-records.json", 202 / 2.5, {50: 150, 99: 199}, {50: 15}),
        ("mlperf-log.txt", 3000, {50: 200, 99: 400}, {99: 30}),
        ("mlperf-result-summary.json", 2500, {50: 200, 99: 400}, {99: 30}),
        ("inference-table.csv", 1250.5, {99: 450}, {99: 18.5}),
    ],
)
def test_output_tokens_only_in_milliseconds_and_never_the_chunk_gap(
    text, name, output_rate, ttft_ms, tpot_ms
):
    run = runs(text(name))[0]
    assert run.output_tokens_per_s == approx(output_rate)
    assert {at: run.ttft_ms[at] for at in ttft_ms} == approx(ttft_ms)
    assert {at: run.tpot_ms[at] for at in tpot_ms} == approx(tpot_ms)


@pytest.mark.parametrize(
    "name",
    [
        "sglang.json",
        "guidellm.json",
        "guidellm.csv",
        "aiperf.json",
        "genai-perf-raw.json",
        "vllm-console.txt",
    ],
)
def test_prompts_replies_and_keys_are_not_kept(text, name):
    assert "PRIVATE" in text(name)
    reading = read_file(name, text(name).encode())
    assert b"private" not in (reading.kept + repr(reading).encode()).lower()


@pytest.mark.parametrize(
    ("server", "gpus"),
    [
        ({"tp_size": 8, "ep_size": 8}, 8),
        ({"tp_size": 4, "dp_size": 2}, 8),
        ({"tp_size": 8, "dp_size": 8, "enable_dp_attention": True}, 8),
        ({"prefill": [{"tp_size": 4}, {"tp_size": 4}], "decode": [{"tp_size": 8}]}, 16),
        ({"decode": [{"tp_size": 8}]}, None),
        ({"tp_size": 8, "disaggregation_mode": "decode"}, None),
        (None, None),
    ],
)
def test_sglang_counts_every_gpu_once(data, server, gpus):
    assert runs(data("sglang.json") | {"server_info": server})[0].accelerator_count == gpus


def test_sglang_failures_are_unknown_without_the_arrays(data):
    result = data("sglang.json")
    (run,) = runs(result)
    assert (run.failed, run.concurrency, run.input_tokens, run.request_rate_per_s) == (1, 4, 300, None)
    assert run.requests.tpot_ms == approx([20, 30])
    del result["ttfts"], result["median_tpot_ms"]
    (run,) = runs(result)
    assert (run.failed, run.tpot_ms) == (None, {})


def test_console_blocks_inside_a_log(text):
    block = text("vllm-console.txt")
    logged = "".join(f"2026-11-23T10:00:00Z \x1b[32m{line}\x1b[0m\n" for line in block.splitlines())
    first, second = runs(logged + block.upper())
    assert first.model_copy(update={"place": "line 19"}) == second
    with pytest.raises(BadInput, match=r"line 2.*cut off"):
        runs(block[: block.index("Peak")])


def test_guidellm_leaves_out_the_warm_up_and_samples(data):
    report = data("guidellm.json")
    (run,) = runs(report)
    assert (run.model, run.concurrency, run.failed, run.e2e_ms[50]) == ("acme/tiny-8b", 8, 0, 2000)
    assert (run.requests.output_tokens, run.requests.ttft_ms) == ([90, 110], [100, 300])
    assert runs(yaml.safe_dump(report)) == (run,)
    report["benchmarks"][0]["metrics"]["request_totals"]["successful"] = 50
    assert runs(report)[0].requests is None


def test_guidellm_csv_loads_and_shifted_rows(text):
    assert [(run.concurrency, run.failed) for run in runs(text("guidellm.csv"))] == [(4, 0), (16, 1)]
    with pytest.raises(BadInput, match=r"line 5.*13 cells under 11"):
        runs(text("guidellm.csv").replace(",30.5,", ",30.5,7.5,7.5,"))


def test_a_short_guidellm_row_is_refused_even_after_a_spreadsheet_pads_it(text):
    ends = ("Runtime Info", "Arguments", "", "{}", "{}")
    whole = "\n".join(map(",".join, zip(text("guidellm.csv").splitlines(), ends, strict=True)))
    assert [run.output_tokens_per_s for run in runs(whole)] == [190.5, 510.5]
    with pytest.raises(BadInput, match=r"line 5.*Import the JSON report"):
        runs(whole.replace("33.5,30.5,", "33.5,") + ",")


def test_guidellm_csv_with_one_header_row():
    cells = {
        "Args": json.dumps({"strategy": {"type_": "constant", "rate": 2.5}}),
        "Successful Requests": 30,
        "Successful Output tokens per second mean": 320.5,
        "Successful Request latency median": 1.5,
        "Successful Time to first token ms percentiles [min, 0.1, 1, 5]": list(range(10, 120, 10)),
    }
    buffer = io.StringIO()
    csv.writer(buffer).writerows([cells, cells.values()])
    (run,) = runs(buffer.getvalue())
    assert (run.request_rate_per_s, run.completed, run.ttft_ms[99], run.e2e_ms) == (2.5, 30, 100, {50: 1500})


@pytest.mark.parametrize(
    "config",
    [
        {"model": ["m"], "concurrency": 6, "endpoint": "v1/chat", "output_tokens_mean": -1},
        {"model_names": ["m"], "perf_analyzer": {"stimulus": {"concurrency": 6}}},
        {
            "models": {"items": [{"name": "m"}]},
            "phases": [{"name": "warmup", "concurrency": 1}, {"name": "profiling", "concurrency": 6}],
        },
    ],
)
def test_aiperf_settings_in_each_layout(data, config):
    (run,) = runs(data("aiperf.json") | {"input_config": config})
    assert (run.model, run.concurrency) == ("m", 6)


def test_aiperf_metrics_under_records_with_their_own_units():
    records = {"ttft": {"unit": "s", "p99": 0.25}, "request_latency": {"unit": "ns", "p50": 2e9}}
    (run,) = runs({"records": records})
    assert (run.ttft_ms, run.e2e_ms) == ({99: 250}, {50: 2000})
    with pytest.raises(BadInput, match="unit must be"):
        runs({"records": records | {"ttft": {"p99": 0.25}}})


def test_the_exports_of_one_run_count_once(text):
    names = ("aiperf.json", "aiperf.csv", "aiperf-records.json", "genai-perf-raw.json")
    reading = zipped({f"c2/{name}": text(name) for name in names[:3]} | {"c4/a.csv": text("aiperf.csv")})
    merged, other = reading.runs
    assert (merged.concurrency, merged.requests.ttft_ms, other.file) == (2, [100, 200], "c4/a.csv")
    assert read_file("all.zip", reading.kept).runs == reading.runs
    assert [warning.split(":")[0] for warning in reading.warnings[1:]] == ["c4/a.csv"]
    assert "genai_perf.json" in runs(text(names[3]))[0].unusable()


def test_an_mlperf_log_finds_its_system_and_accuracy(text, tmp_path):
    files = {
        LOG: text("mlperf-log.txt"),
        LOG.replace("summary", "detail"): ':::MLLOG {"key": "loadgen_version", "value": "5.1"}',
        f"{RESULT}/accuracy/accuracy.txt": "PRIVATE\n{'rouge1': '44.5', 'tokens_per_sample': 300.0}\n",
        f"{RESULT}/accuracy/mlperf_log_accuracy.json": '[\n{ "seq_id" : 0, "qsl_idx" : 7\n...\n]',
        "closed/Acme/systems/box.json": text("mlperf-system.json"),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    whole = zipped(files)
    for reading in (
        whole,
        read_file("all.zip", whole.kept),
        read_path(tmp_path / LOG),
        read_path(tmp_path / RESULT),
    ):
        (run,) = reading.runs
        assert (reading.format, reading.warnings) == ("mlperf-log", ())
        assert (run.model, run.hardware, run.accelerator_count) == ("llama2-70b-99", "h200-sxm", 16)
        assert (run.layout, run.scores["rouge1"], run.output_tokens) == ("box, Interactive", 44.5, 300)


@pytest.mark.parametrize(
    ("old", "new", "passes"),
    [("", "", True), (": VALID", ": INVALID", False), (": Server", ": Offline", False)],
)
def test_an_invalid_or_offline_mlperf_run_meets_no_latency_limit(text, old, new, passes):
    for limit in ({"ttft_ms": 2000}, {"tpot_ms": 200}, {"e2e_ms": 60_000}):
        slo = Slo.load(limit)
        (sweep,) = sweeps_of(list(runs(text("mlperf-log.txt").replace(old, new))), slo)
        assert sweep.steps[0].passes(slo.limits_ms()) == passes


def test_mlperf_rounds(data):
    rows = data("mlperf-round.json")
    (run,) = runs(rows)
    assert (run.output_tokens_per_s, run.accelerator_count, run.ttft_ms) == (50_000, 16, {})
    (run,) = runs([rows[1] | {"Accelerator": "AMD Instinct MI300X (x8), AMD Instinct MI325X (x4)"}])
    assert (run.hardware, run.accelerator_count) == ("mi300x+mi325x", 12)
    row = {"MlperfModel": "deepseek-r1", "Scenario": "Server", "Result": 9000.5, "Units": "Tokens/s"}
    (run,) = runs({"0": row | {"number_of_nodes": 18, "accelerators_per_node": 4}})
    assert (run.model, run.output_tokens_per_s, run.accelerator_count) == ("deepseek-r1", 9000.5, 72)


def test_a_table_as_a_brazilian_spreadsheet_saves_it(text):
    clean = text("inference-table.csv")
    assert runs("\ufeff" + clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n")) == runs(clean)
    assert runs(clean.replace("2026-11-23", "23/11/2026")) == runs(clean)
    assert runs(f"{clean}Total,,16,,,80,5150.5,2000,0,,,\n```") == runs(clean)
    assert [(run.model, run.failed) for run in runs(clean)] == [("acme/tiny-8b", 0), ("acme/tiny-8b", None)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ttft_p99_s", "ttft_p99", "line 1, column 10.*name its unit"),
        ("output_tokens_per_s", "Output throughput (per GPU)", "whole deployment"),
        ("1250.5", "1,250.5", "line 2.*stray"),
        ("H200,8", "H200,0", "line 2, column 3"),
        ("H200", "8xH200", "Name only the accelerator"),
        ("2026-11-23", "03/04/2026", "line 2, column 12.*not a certain date"),
        ("3900", "fast", "line 3, column 7.*not a number"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(text, old, new, message):
    with pytest.raises(BadInput, match=message):
        runs(text("inference-table.csv").replace(old, new, 1))
