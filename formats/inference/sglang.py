"""Results of SGLang's `bench_serving`: one run a line."""

from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, run_per_json_row
from formats.inference.serving_result import serving_run
from formats.source import Source
from tco.runs import Run
from tco.words import joined, say

_SIGNS = ("total_output_tokens_retokenized", "median_e2e_latency_ms")


def is_result(row: dict[str, Any]) -> bool:
    return any(sign in row for sign in _SIGNS) and ("completed" in row or "output_throughput" in row)


def read(source: Source) -> InferenceBenchmark:
    refusal = say("Is not an SGLang result: it needs completed and median_e2e_latency_ms.")
    return run_per_json_row(source, "sglang-json", _run, is_result, refusal)


def _run(row: Fields, doubts: list[str], file: str, place: str) -> Run:
    for sign in _SIGNS:
        row.number(sign)
    described = {"model": row.text("model_id") or row.text("model")} | _deployment(row.child("server_info"))
    run = serving_run(row, doubts, file=file, place=place, tool="sglang", **described)
    if run.failed is None:
        doubts.append(
            say("SGLang does not count failed requests. Run it with --output-details to show them.")
        )
    if not run.tpot_ms and not run.invalid:
        doubts.append(
            say("No time per output token is stated. The gap between chunks cannot stand in for it.")
        )
    return run


def _deployment(info: Fields) -> dict[str, Any]:
    prefill, decode = _servers(info, "prefill"), _servers(info, "decode")
    server = next(iter(decode + prefill), info)
    if prefill or decode:
        counts = [[_gpus(worker) or 0 for worker in side] for side in (prefill, decode)]
        whole = all(side and all(side) for side in counts)
        gpus = sum(map(sum, counts)) if whole else None
        split = f"disaggregated, {sum(counts[0])} prefill + {sum(counts[1])} decode GPUs"
        parts = [split if whole else "disaggregated"]
    else:
        # One half of a disaggregated deployment says nothing of the other half's GPUs.
        half = info.word("disaggregation_mode") in ("prefill", "decode")
        gpus, parts = (None, ["disaggregated"]) if half else (_gpus(info), [])
    sizes = {name: server.count(f"{name.lower()}_size") or 0 for name in ("TP", "PP", "DP", "EP")}
    parts.append(" ".join(f"{n}{size}" for n, size in sizes.items() if size > 1 or (size and n == "TP")))
    if server.flag("enable_dp_attention"):
        parts.append("DP attention")
    if speculation := server.text("speculative_algorithm"):
        parts.append(f"{speculation.lower()} speculation")
    stated = {
        "model": server.text("model_path"),
        "engine": "sglang" if sizes["TP"] else None,
        "engine_version": server.text("version"),
        "precision": server.word("quantization"),
        "layout": joined(parts),
        "accelerator_count": gpus,
    }
    return {name: value for name, value in stated.items() if value}


def _servers(info: Fields, side: str) -> list[Fields]:
    return [info.child(side)] if info.has_object(side) else info.children(side)


def _gpus(server: Fields) -> int | None:
    """With DP attention the data-parallel ranks share the tensor-parallel GPUs."""
    replicas = 1 if server.flag("enable_dp_attention") else server.count("dp_size") or 1
    return (server.count("tp_size") or 0) * (server.count("pp_size") or 1) * replicas or None
