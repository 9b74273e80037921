"""The summary JSON of AIPerf and of its forerunner, GenAI-Perf. Each metric states its own unit."""

from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, run_per_json_row
from formats.inference.latencies import ms_per_unit, stated_percentiles
from formats.source import Source
from tco.numbers import number
from tco.runs import Run
from tco.words import say

LATENCIES = {"ttft_ms": "time_to_first_token", "tpot_ms": "inter_token_latency", "e2e_ms": "request_latency"}
"""These tools' inter-token latency is a time per token. The gap between chunks is `inter_chunk_latency`."""

_SIGNS = ("output_token_throughput", "request_throughput", "request_latency", "error_request_count")
_AIPERF_SIGNS = ("records", "was_cancelled", "error_summary", "aiperf_version", "error_request_count")


def is_summary(row: dict[str, Any]) -> bool:
    metrics = row["records"] if isinstance(row.get("records"), dict) else row
    return any(isinstance(metrics.get(sign), dict) and "unit" in metrics[sign] for sign in _SIGNS)


def read(source: Source) -> InferenceBenchmark:
    is_aiperf = source.has_json_row(lambda row: any(sign in row for sign in _AIPERF_SIGNS))
    tool = "aiperf" if is_aiperf else "genai-perf"

    def read_run(row: Fields, doubts: list[str], file: str, place: str) -> Run:
        for sign in _AIPERF_SIGNS:
            if sign in row.data and sign not in ("records", "error_request_count"):
                row.keep(sign, None)  # marks the tool; error texts can quote prompts
        return summary_run(row, doubts, tool, file, place)

    refusal = say("Is not an AIPerf or GenAI-Perf summary: it needs a throughput.")
    return run_per_json_row(source, f"{tool}-json", read_run, is_summary, refusal)


def summary_run(row: Fields, doubts: list[str], tool: str, file: str, place: str) -> Run:
    metrics = row.child("records") if row.has_object("records") else row
    config = row.child("input_config")

    def mean(name: str) -> float | None:
        return metrics.child(name).number("avg")

    for sign in _SIGNS:
        metrics.child(sign).text("unit")
    completed = metrics.child("request_count").count("avg")
    failed = metrics.child("error_request_count").count("avg")
    if tool == "aiperf" and (completed or failed):  # it leaves out a count of zero
        completed, failed = completed or 0, failed or 0
    invalid = "it was cancelled before its end" if row.flag("was_cancelled") else None
    if row.flag("is_complete") is False:
        invalid = invalid or say("AIPerf marked it incomplete")
    output_tokens = mean("output_sequence_length") or mean("num_output_token")
    if tool == "genai-perf" and (asked := _asked_length(config)) and (output_tokens or 0) > 1.05 * asked:
        doubts.append(
            say(
                "Replies were set to {0} tokens but counted as {1}. If the tokenizer was not the "
                "model's own, the throughput is overstated by as much.",
                number(asked, 6),
                number(output_tokens),
            )
        )
    cached_percent = mean("theoretical_prefix_cache_hit")
    run = Run(
        file=file,
        place=place,
        tool=tool,
        date=row.date("start_time"),
        model=_model(config),
        input_tokens=mean("input_sequence_length") or mean("num_input_token") or None,
        output_tokens=output_tokens or None,
        cached_share=cached_percent / 100 if cached_percent is not None and cached_percent <= 100 else None,
        output_tokens_per_s=mean("output_token_throughput"),
        completed=completed,
        failed=failed,
        invalid="every request failed" if failed and completed == 0 else invalid,
        **_load(config),
        **{metric: _percentiles(metrics, name) for metric, name in LATENCIES.items()},
    )
    if run.e2e_ms and not run.ttft_ms:
        doubts.append(say("Replies were not streamed, so the time to the first token is unknown."))
    return run


def _percentiles(metrics: Fields, name: str) -> dict[float, float]:
    metric = metrics.child({"time_to_first_token": "ttft", "inter_token_latency": "itl"}.get(name, name))
    if name in metrics or not metric.data:
        metric = metrics.child(name)
    if not metric.data:
        return {}
    return stated_percentiles(metric, "", ms_per_unit(metric.place, metric.text("unit")))


def _asked_length(config: Fields) -> float | None:
    nested = config.child("input").child("output_tokens")
    for holder, key in ((config, "output_tokens_mean"), (nested, "mean")):
        if str(holder.data.get(key)) != "-1" and (length := holder.number(key)):  # -1 leaves it to the model
            return length
    return None


def _model(config: Fields) -> str | None:
    if config.has_object("models"):
        return next((item.text("name") for item in config.child("models").children("items")), None)
    endpoint = config.child("endpoint") if config.has_object("endpoint") else config
    names = (holder.first_text(key) for holder in (endpoint, config) for key in ("model_names", "model"))
    return next(filter(None, names), None)


def _load(config: Fields) -> dict[str, Any]:
    if config.has_object("phases"):
        phases = [config.child("phases").child("profiling")]
    else:
        phases = [
            phase
            for phase in config.children("phases")
            if "warmup" not in (phase.text("name"), phase.word("kind"))
            and not phase.flag("exclude_from_results")
        ]
    holders = [config.child("loadgen"), config.child("perf_analyzer").child("stimulus"), config]
    for holder in phases + holders if len(phases) == 1 else holders:
        concurrency = holder.count("concurrency")
        rate = holder.number("request_rate") or holder.number("rate")
        if concurrency or rate:
            return {"concurrency": concurrency or None, "request_rate_per_s": rate or None}
    return {}
