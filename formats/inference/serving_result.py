"""The result keys that the clients of vLLM and SGLang share."""

import math
from typing import Any

from formats.fields import Fields
from formats.inference.latencies import METRICS, computed_percentiles, stated_percentiles
from formats.inference.request_arrays import read_requests
from tco.numbers import exact, fixed
from tco.runs import Requests, Run
from tco.words import say


def serving_run(row: Fields, doubts: list[str], **described: Any) -> Run:
    """`described` is what the caller knows of the run: its file, its tool, its deployment."""
    completed = row.count("completed")
    input_total, output_total = row.count("total_input_tokens"), row.count("total_output_tokens")
    rate = row.number("output_throughput")
    row.number("request_throughput")  # checked and kept, as it marks an embedding run
    requests = _requests(row, completed, output_total, doubts)
    produced = completed != 0 and output_total != 0 and rate != 0
    fault = _contradiction(row, rate, output_total) or _inflation(row, output_total)
    return Run(
        **described,
        input_tokens=input_total / completed if input_total and completed else None,
        output_tokens=output_total / completed if output_total and completed else None,
        concurrency=row.count("max_concurrency") or None,
        request_rate_per_s=_offered_rate(row),
        output_tokens_per_s=rate,
        completed=completed,
        failed=(failed := _failed(row, completed)),
        invalid=fault if produced else _nothing_produced(completed, failed),
        requests=requests,
        **(_latencies(row, requests, doubts) if produced else {}),
    )


def _failed(row: Fields, completed: int | None) -> int | None:
    stated, sent = row.count("failed"), row.count("num_prompts")
    if sent is None and "ttfts" in row and isinstance(slots := row.data.get("output_lens"), list):
        sent = len(slots)
    if stated is not None or sent is None or completed is None or completed > sent:
        return stated
    return sent - completed


def _nothing_produced(completed: int | None, failed: int | None) -> str:
    cause = "every request failed" if completed == 0 and failed else "it produced no tokens"
    return f"{cause}, so its latencies of 0 ms mean nothing. Fix the server and run the benchmark again"


def _contradiction(row: Fields, rate: float | None, output_total: int | None) -> str | None:
    """The client divides the tokens by the duration, so a real difference means an altered file."""
    duration_s = row.number("duration")
    implied = output_total / duration_s if output_total and duration_s else None
    if not (rate and implied) or math.isclose(rate, implied, rel_tol=0.05):
        return None
    return (
        f"output_throughput is {fixed(rate, 1)}, but total_output_tokens ÷ duration is {fixed(implied, 1)}. "
        "Use the file as the tool wrote it"
    )


def _inflation(row: Fields, output_total: int | None) -> str | None:
    """SGLang counts the text that it received again. In sound runs the two counts are within 1%."""
    received = row.count("total_output_tokens_retokenized")
    if received is None or not output_total or received >= 0.9 * output_total:
        return None
    return say(
        "its rate counts {0} output tokens, but the text received holds {1} when retokenized",
        exact(output_total),
        exact(received),
    )


def _offered_rate(row: Fields) -> float | None:
    if str(row.raw("request_rate")).lower() in {"inf", "infinity", "trace"}:
        return None
    return row.number("request_rate")


def _requests(row: Fields, completed: int | None, total: int | None, doubts: list[str]) -> Requests | None:
    requests = read_requests(row)
    if requests is None:
        return None
    if total is not None and sum(requests.output_tokens) != total:
        doubts.append(
            say("The per-request arrays do not add up to total_output_tokens, so they are not used.")
        )
        return None
    if completed is not None and len(requests.output_tokens) < completed:
        doubts.append(say("Some requests count as completed although they produced no token."))
    return requests


def _latencies(row: Fields, requests: Requests | None, doubts: list[str]) -> dict[str, Any]:
    in_ms = {metric: stated_percentiles(row, f"_{name}_ms") for metric, name in METRICS.items()}
    in_ms["e2e_ms"] |= stated_percentiles(row, "_e2e_latency_ms")
    if not any(in_ms.values()):
        in_ms = {metric: stated_percentiles(row, f"_{name}", 1000) for metric, name in METRICS.items()}
        if any(in_ms.values()):
            doubts.append(
                say("The latency keys lack _ms, as some modified clients write them. Read as seconds.")
            )
    return {metric: computed_percentiles(requests, metric) | stated for metric, stated in in_ms.items()}
