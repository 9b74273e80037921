"""Results of `vllm bench serve`: one run, several appended, or with per-request arrays."""

import re
from typing import Any

from formats.fields import Fields
from formats.inference import sglang
from formats.inference.benchmark import InferenceBenchmark, run_per_json_row
from formats.inference.serving_result import serving_run
from formats.source import Source
from tco.runs import Run
from tco.words import joined, say

# `--metadata` pairs are free text and may hold keys, so only names that describe a deployment are taken.
_DEPLOYMENT_KEY = re.compile(
    r"deployment|gateway|hardware|engine|framework|precision|quantization|dtype|kv_cache_dtype"
    r"|(num_)?gpus?(_type|_count)?|[tpde]p(_size)?|(tensor|pipeline|data|expert)_parallel(_size)?"
    r"|((prefill|decode)_)?replicas|spec_decoding|max_num_(seqs|batched_tokens)",
    re.IGNORECASE,
)


def is_result(row: dict[str, Any]) -> bool:
    has_rate = "output_throughput" in row or "request_throughput" in row
    return has_rate and "completed" in row and "model_id" in row and not sglang.is_result(row)


def read(source: Source) -> InferenceBenchmark:
    refusal = say("Is not a vLLM result: it needs model_id, completed and a throughput.")
    return run_per_json_row(source, "vllm-json", _run, is_result, refusal)


def _run(row: Fields, doubts: list[str], file: str, place: str) -> Run:
    described = {"date": row.date("date"), "model": row.text("model_id"), "layout": _layout(row)}
    return serving_run(row, doubts, file=file, place=place, tool="vllm", **described)


def _layout(row: Fields) -> str | None:
    pairs = ((key, row.text(key)) for key in sorted(row.data) if _DEPLOYMENT_KEY.fullmatch(key))
    return joined(f"{key}={value}" for key, value in pairs if value) or None
