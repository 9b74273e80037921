"""The lifecycle reports of Kubernetes' inference-perf: one file for each stage. Times are seconds."""

from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, run_per_json_row
from formats.inference.latencies import stated_percentiles
from formats.source import Source
from tco.runs import Run
from tco.words import say

_LATENCIES = {
    "ttft_ms": "time_to_first_token",
    "tpot_ms": "time_per_output_token",
    "e2e_ms": "request_latency",
}


def is_report(row: dict[str, Any]) -> bool:
    return all(isinstance(row.get(key), dict) for key in ("load_summary", "successes"))


def _is_stage(row: dict[str, Any]) -> bool:
    return is_report(row) and "requested_rate" in row["load_summary"]


def read(source: Source) -> InferenceBenchmark:
    if not source.has_json_row(_is_stage):
        blend = say("This summary blends all the stages, so it is no run. Import each stage's own file.")
        kept = b'{"load_summary": {}, "successes": {}}'
        return InferenceBenchmark(format="inference-perf", runs=(), warnings=(blend,), keep=lambda: kept)
    refusal = say("Is not a result of {0}: it needs {1}.", "inference-perf", "load_summary.requested_rate")
    return run_per_json_row(source, "inference-perf", _run, _is_stage, refusal)


def _run(row: Fields, doubts: list[str], file: str, place: str) -> Run:
    load, successes = row.child("load_summary"), row.child("successes")
    concurrency, rate = load.count("concurrency"), load.number("requested_rate")
    prompts = successes.child("prompt_tokens" if "prompt_tokens" in successes else "prompt_len")
    latencies: dict[str, Any] = {
        metric: stated_percentiles(successes.child("latency").child(name), "", 1000)
        for metric, name in _LATENCIES.items()
    }
    if latencies["e2e_ms"] and not latencies["ttft_ms"]:
        doubts.append(say("Replies were not streamed, so the time to the first token is unknown."))
    return Run(
        file=file,
        place=place,
        tool="inference-perf",
        input_tokens=prompts.number("mean") or None,
        output_tokens=successes.child("output_len").number("mean") or None,
        concurrency=concurrency or None,
        # At a fixed concurrency the rate only says how fast requests were queued.
        request_rate_per_s=None if concurrency else rate or None,
        output_tokens_per_s=successes.child("throughput").number("output_tokens_per_sec"),
        completed=successes.count("count"),
        failed=row.child("failures").count("count"),
        **latencies,
    )
