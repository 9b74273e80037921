"""Results of `vllm bench serve`: one run, several appended, or with per-request arrays."""

import math
import re
from typing import Any

from formats.base import Reader
from formats.fields import Fields, kept_json
from formats.inference.benchmark import InferenceBenchmark, about_runs, unusable_warnings
from formats.inference.latencies import computed_percentiles, stated_percentiles
from formats.inference.request_arrays import read_requests
from formats.source import Source
from tco.problems import BadInput
from tco.runs import Requests, Run

_METRICS = {"ttft_ms": "ttft", "tpot_ms": "tpot", "e2e_ms": "e2el"}
_SGLANG_KEYS = {"total_output_tokens_retokenized", "median_e2e_latency_ms"}
# `--metadata` pairs are free text and may hold keys, so only names that describe a deployment are taken.
_DEPLOYMENT_KEY = re.compile(
    r"deployment|gateway|hardware|engine|framework|precision|quantization|dtype|kv_cache_dtype"
    r"|(num_)?gpus?(_type|_count)?|[tpde]p(_size)?|(tensor|pipeline|data|expert)_parallel(_size)?"
    r"|((prefill|decode)_)?replicas|spec_decoding|max_num_(seqs|batched_tokens)",
    re.IGNORECASE,
)


def _is_result(row: dict[str, Any]) -> bool:
    has_rate = "output_throughput" in row or "request_throughput" in row
    return has_rate and "completed" in row and "model_id" in row and _SGLANG_KEYS.isdisjoint(row)


def read(source: Source) -> InferenceBenchmark:
    rows, runs = [], []
    doubts: dict[str, list[Run]] = {}
    for place, data in source.json_rows:
        row = Fields(source.at(place), data)
        if not _is_result(row.data):
            raise BadInput(row.place, "Is not a vLLM result: it needs model_id, completed and a throughput.")
        run, messages = _run(row, source.name, place)
        rows.append(row)
        runs.append(run)
        for message in messages:
            doubts.setdefault(message, []).append(run)
    warnings = [warning for message, alike in doubts.items() for warning in about_runs(alike, message)]
    return InferenceBenchmark(
        format="vllm-json",
        runs=tuple(runs),
        warnings=(*unusable_warnings(runs), *warnings),
        keep=lambda: kept_json(source.json_lines, rows),
    )


def _run(row: Fields, file: str, place: str) -> tuple[Run, list[str]]:
    doubts: list[str] = []
    completed = row.count("completed")
    input_total, output_total = row.count("total_input_tokens"), row.count("total_output_tokens")
    rate = row.number("output_throughput")
    row.number("request_throughput")  # checked and kept, as it marks an embedding run
    requests = _requests(row, completed, output_total, doubts)
    produced = completed != 0 and output_total != 0 and rate != 0
    run = Run(
        file=file,
        place=place,
        tool="vllm",
        date=row.date("date"),
        model=row.text("model_id"),
        layout=_layout(row),
        input_tokens=input_total / completed if input_total and completed else None,
        output_tokens=output_total / completed if output_total and completed else None,
        concurrency=row.count("max_concurrency") or None,
        request_rate_per_s=_offered_rate(row),
        output_tokens_per_s=rate,
        completed=completed,
        failed=(failed := _failed(row, completed)),
        invalid=_contradiction(row, rate, output_total) if produced else _nothing_produced(completed, failed),
        requests=requests,
        **(_latencies(row, requests, doubts) if produced else {}),
    )
    return run, doubts


def _failed(row: Fields, completed: int | None) -> int | None:
    stated, sent = row.count("failed"), row.count("num_prompts")
    if stated is not None or sent is None or completed is None or completed > sent:
        return stated
    return sent - completed


def _nothing_produced(completed: int | None, failed: int | None) -> str:
    cause = "every request failed" if completed == 0 and failed else "it produced no tokens"
    return f"{cause}, so its latencies of 0 ms mean nothing. Fix the server and run the benchmark again"


def _contradiction(row: Fields, rate: float | None, output_total: int | None) -> str | None:
    """vLLM divides the tokens by the duration, so any real difference means that the file was altered."""
    duration_s = row.number("duration")
    if not (rate and output_total and duration_s) or math.isclose(
        rate, output_total / duration_s, rel_tol=0.05
    ):
        return None
    return (
        f"output_throughput is {rate:,.1f}, but total_output_tokens ÷ duration is "
        f"{output_total / duration_s:,.1f}. Use the file as vLLM wrote it"
    )


def _offered_rate(row: Fields) -> float | None:
    if str(row.raw("request_rate")).lower() in {"inf", "infinity"}:
        return None
    return row.number("request_rate")


def _layout(row: Fields) -> str | None:
    pairs = ((key, row.text(key)) for key in sorted(row.data) if _DEPLOYMENT_KEY.fullmatch(key))
    return ", ".join(f"{key}={value}" for key, value in pairs if value) or None


def _requests(row: Fields, completed: int | None, total: int | None, doubts: list[str]) -> Requests | None:
    requests = read_requests(row)
    if requests is None:
        return None
    if total is not None and sum(requests.output_tokens) != total:
        doubts.append("The per-request arrays do not add up to total_output_tokens, so they are not used.")
        return None
    if completed is not None and len(requests.output_tokens) < completed:
        doubts.append("Some requests count as completed although they produced no token.")
    return requests


def _latencies(row: Fields, requests: Requests | None, doubts: list[str]) -> dict[str, Any]:
    in_ms = {metric: stated_percentiles(row, f"_{name}_ms") for metric, name in _METRICS.items()}
    if not any(in_ms.values()):
        in_ms = {metric: stated_percentiles(row, f"_{name}", 1000) for metric, name in _METRICS.items()}
        if any(in_ms.values()):
            doubts.append("The latency keys lack _ms, as some modified clients write them. Read as seconds.")
    return {metric: computed_percentiles(requests, metric) | stated for metric, stated in in_ms.items()}


READER = Reader("vLLM result JSON", lambda source: source.has_json_row(_is_result), read)
