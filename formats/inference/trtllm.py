"""The report of `trtllm-bench --report_json`. It drives the engine directly, with no server."""

from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, run_per_json_row
from formats.inference.latencies import stated_percentiles
from formats.source import Source
from tco.runs import Run
from tco.words import joined, say

_RATE = "system_output_throughput_tok_s"


def is_report(row: dict[str, Any]) -> bool:
    return isinstance(row.get("performance"), dict) and _RATE in row["performance"]


def read(source: Source) -> InferenceBenchmark:
    refusal = say("Is not a result of {0}: it needs {1}.", "trtllm-bench", _RATE)
    return run_per_json_row(source, "trtllm-bench", _run, is_report, refusal)


def _run(row: Fields, doubts: list[str], file: str, place: str) -> Run:
    engine, world, requests, performance, streaming = map(
        row.child, ("engine", "world_info", "request_info", "performance", "streaming_metrics")
    )
    sizes = {name: world.count(f"{name.lower()}_size") or 0 for name in ("TP", "PP", "EP")}
    parallel = " ".join(
        f"{name}{size}" for name, size in sizes.items() if size > 1 or (size and name == "TP")
    )
    speculation = row.child("decoding_stats").word("mode")
    layout = (parallel, engine.word("backend"), speculation and f"{speculation} speculation")
    doubts.append(
        say("trtllm-bench runs without a server, so it leaves out the network and failed requests.")
    )
    # Without a load, the steps of a sweep would count as repeats of one run.
    if in_flight := requests.number("avg_num_concurrent_requests"):
        doubts.append(say("The concurrency is the measured mean, as the file does not state the cap."))
    if not streaming.data:
        doubts.append(say("Replies were not streamed, so the time to the first token is unknown."))
    return Run(
        file=file,
        place=place,
        tool="trtllm-bench",
        model=engine.text("model"),
        engine="trt",
        engine_version=engine.text("version"),
        precision=engine.word("quantization"),
        layout=joined(layout) or None,
        accelerator_count=world.count("world_size") or None,
        input_tokens=requests.number("avg_input_length") or None,
        output_tokens=requests.number("avg_output_length") or None,
        concurrency=max(1, round(in_flight)) if in_flight else None,
        output_tokens_per_s=performance.number(_RATE),
        completed=requests.count("num_requests"),
        ttft_ms=stated_percentiles(streaming.child("ttft_percentiles")),
        tpot_ms=stated_percentiles(streaming.child("tpot_percentiles")),
        e2e_ms=stated_percentiles(performance.child("request_latency_percentiles_ms")),
    )
