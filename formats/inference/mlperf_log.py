"""One MLPerf Inference run: LoadGen's `mlperf_log_summary.txt`, or `result_summary.json`. Times are ns."""

import re
from functools import partial
from typing import Any

from formats.fields import Fields, terminal_words
from formats.inference.benchmark import InferenceBenchmark, benchmark_of, run_per_json_row
from formats.inference.mlperf_system import surroundings
from formats.source import Source
from tco.problems import BadInput
from tco.runs import Run
from tco.words import say

_TITLE = "MLPerf Results Summary"
_BANNER = re.compile(rf"^\W{{0,20}}{_TITLE}\W{{0,20}}$", re.IGNORECASE | re.MULTILINE)
_LABELS = (
    "scenario|mode|result is|target_qps|(?:completed )?(?:samples|tokens) per second(?: \\(inferred\\))?"
    r"|(?P<at>\d\d\.\d+) percentile (?P<metric>latency|first token latency|time to output token) \(ns\)"
)
_LINE = re.compile(rf"(?P<label>{_LABELS}) ?: ?(?P<value>.*)")
_METRICS = {"first token latency": "ttft_ms", "time to output token": "tpot_ms", "latency": "e2e_ms"}
_SCENARIOS = {"server": "Server", "offline": "Offline", "singlestream": "SingleStream"}
_OFFLINE = say(
    "An Offline run sends all its requests at once, so it cannot show that a latency limit is met."
)


def recognises(source: Source) -> bool:
    return not source.json_lines and bool(_BANNER.search(source.text[:100_000]))


def read_log(source: Source) -> InferenceBenchmark:
    texts = _BANNER.split(source.text)[1:]
    logs = [
        [found for line in text.split("\n") if (found := _LINE.fullmatch(terminal_words(line)))]
        for text in texts
    ]
    runs = [_run(source, log, say("log {0}", n) if len(logs) > 1 else "") for n, log in enumerate(logs, 1)]
    kept = "".join(f"{_TITLE}\n" + "".join(f"{line[0]}\n" for line in log) for log in logs)
    return benchmark_of("mlperf-log", runs, kept.encode)


def _run(source: Source, lines: list[re.Match[str]], place: str) -> tuple[Run, list[str]]:
    log = Fields(source.at(place), {line["label"]: line["value"] for line in reversed(lines)})
    if log.text("result is") not in ("valid", "invalid") or "scenario" not in log:
        raise BadInput(
            log.place, say("Lacks its Scenario line, or Result is VALID or INVALID. Copy the whole log.")
        )
    if "target_qps" not in log:
        raise BadInput(
            log.place, say("Stops before Test Parameters Used, so it was cut off. Copy the whole log.")
        )
    scenario = _SCENARIOS.get((log.text("scenario") or "").replace(" ", ""))
    doubts = [_OFFLINE] if scenario == "Offline" else []
    fields = surroundings(source, scenario, doubts)
    # An Offline log's latencies are time spent in one long queue.
    for line in lines if scenario != "Offline" else ():
        if line["metric"] and float(line["at"]) and (nanoseconds := log.number(line["label"])):
            fields.setdefault(_METRICS[line["metric"]], {})[float(line["at"])] = nanoseconds / 1e6
    tokens_per_s, samples_per_s = _per_second(log, "tokens"), _per_second(log, "samples")
    if log.text("result is") == "invalid":
        fields["invalid"] = "MLPerf marked it INVALID"
    elif "whisper" in fields.get("model", "").lower():
        fields["invalid"] = "it transcribes speech and does not generate text"
    run = Run(
        file=source.name,
        place=place,
        tool="mlperf",
        output_tokens=tokens_per_s / samples_per_s if tokens_per_s and samples_per_s else None,
        concurrency=1 if scenario == "SingleStream" else None,
        request_rate_per_s=log.number("target_qps") if scenario == "Server" else None,
        output_tokens_per_s=tokens_per_s,
        **fields,
    )
    return run, doubts


def _per_second(log: Fields, what: str) -> float | None:
    labels = (f"{start}{what} per second{end}" for end in ("", " (inferred)") for start in ("completed ", ""))
    return next((log.number(label) for label in labels if label in log), None)


def is_result(row: dict[str, Any]) -> bool:
    return "n_samples_issued" in row and "n_samples_completed" in row


def read_result(source: Source) -> InferenceBenchmark:
    refusal = say("Is not an MLPerf result: it needs n_samples_issued and its results.")
    return run_per_json_row(source, "mlperf-result-summary", partial(_result, source), is_result, refusal)


def _result(source: Source, row: Fields, doubts: list[str], file: str, place: str) -> Run:
    for key in ("n_samples_issued", "n_samples_completed"):
        row.count(key)
    fields = surroundings(source, None, doubts)
    load = row.child("run_config").child("load_pattern")
    if load.word("type") == "max_throughput" or "offline" in (fields["layout"] or "").lower().split(", "):
        doubts.append(_OFFLINE)
    else:
        names = {"ttft_ms": "ttft", "tpot_ms": "tpot", "e2e_ms": "latency"}
        fields |= {metric: _percentiles_ms(row.child(name)) for metric, name in names.items()}
    if row.flag("complete") is False:
        fields["invalid"] = "it was stopped before its end"
    return Run(
        file=file,
        place=place,
        tool="mlperf",
        input_tokens=row.child("input_sequence_lengths").number("avg") or None,
        output_tokens=row.child("output_sequence_lengths").number("avg") or None,
        concurrency=load.count("target_concurrency") or None,
        request_rate_per_s=load.number("target_qps") if load.word("type") == "poisson" else None,
        output_tokens_per_s=row.number("tps"),
        completed=row.count("n_samples_succeeded" if "n_samples_succeeded" in row else "n_samples_completed"),
        failed=row.count("n_samples_failed"),
        **fields,
    )


def _percentiles_ms(metric: Fields) -> dict[float, float]:
    listed = metric.child("percentiles") if "percentiles" in metric else metric
    stated = {float(key): listed.number(key) for key in listed.data if re.fullmatch(r"\d\d?(\.\d+)?", key)}
    stated.setdefault(50, metric.number("median"))
    return {at: nanoseconds / 1e6 for at, nanoseconds in sorted(stated.items()) if at and nanoseconds}
