"""LLMPerf's summary JSON, with its flattened keys. Times are seconds."""

from typing import Any

from formats.fields import Fields
from formats.inference.benchmark import InferenceBenchmark, run_per_json_row
from formats.source import Source
from tco.runs import Run
from tco.words import say

_RATE = "results_mean_output_throughput_token_per_s"


def is_summary(row: dict[str, Any]) -> bool:
    return _RATE in row


def read(source: Source) -> InferenceBenchmark:
    refusal = say("Is not a result of {0}: it needs {1}.", "LLMPerf", _RATE)
    return run_per_json_row(source, "llmperf", _run, is_summary, refusal)


def _run(row: Fields, doubts: list[str], file: str, place: str) -> Run:
    doubts += (
        say(
            "LLMPerf counts tokens with Llama 2's tokenizer, so the rate of another model may be overstated."
        ),
        say("LLMPerf's inter-token latency includes the first token, so the time per token is unknown."),
    )
    return Run(
        file=file,
        place=place,
        tool="llmperf",
        model=row.text("model"),
        input_tokens=row.number("results_number_input_tokens_mean") or None,
        output_tokens=row.number("results_number_output_tokens_mean") or None,
        concurrency=row.count("num_concurrent_requests") or None,
        output_tokens_per_s=row.number(_RATE),
        completed=row.count("results_num_completed_requests"),
        failed=row.count("results_number_errors"),
        ttft_ms=_percentiles_ms(row, "ttft"),
        e2e_ms=_percentiles_ms(row, "end_to_end_latency"),
    )


def _percentiles_ms(row: Fields, metric: str) -> dict[float, float]:
    stated = {at: row.number(f"results_{metric}_s_quantiles_p{at}") for at in (25, 50, 75, 90, 95, 99)}
    return {at: seconds * 1000 for at, seconds in stated.items() if seconds}
