"""An inference workload, and the evidence that an offer can serve it."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from tco.case.lot import ModelWorkload, PeakToMean
from tco.case.measurements import Traffic
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.numbers import number
from tco.records import (
    About,
    Entered,
    Key,
    LongText,
    Record,
    Share,
    Text,
    advanced,
    optional,
    refuse,
    refused_if,
    repeated,
    rule,
)
from tco.runs import METRICS, Metric, Run
from tco.words import say

Precision = Literal["bf16", "fp16", "fp8", "int8", "fp4", "int4"]
SampleSize = Annotated[int, Field(ge=1, le=10**9)]


_NO_TAIL = say("Must be from 90 to 100, such as 99, or 50 to compare with dashboards; not {0}.")
Percentile = Annotated[float, refused_if(lambda at: at != 50 and not 90 <= at <= 100, _NO_TAIL)]
ReasoningShare = Annotated[Share, refused_if(lambda share: share == 1, say("Must be under 100%."))]


class Slo(Sourced):
    shared_roles = ("structure",)

    percentile: Percentile = optional(
        "Percentile", help="99 means that 99 of 100 requests must meet each limit.", default=99
    )
    ttft_ms: Positive | None = optional("Limit on time to first token", "ms")
    tpot_ms: Positive | None = optional(
        "Limit on time per output token", "ms", "25 ms is 40 tokens a second per user."
    )
    e2e_ms: Positive | None = optional("Limit on end-to-end time", "ms")
    max_failed_share: Share = advanced(
        "Failed requests allowed", "share", "A run that lost more is not used.", default=0.01
    )

    def limits_ms(self) -> dict[Metric, float]:
        return {metric: limit for metric in METRICS if (limit := getattr(self, metric)) is not None}


class InferenceWorkload(ModelWorkload):
    kind: Annotated[Literal["inference"], About("Kind", hidden=True)]
    input_tokens: Annotated[
        Positive, About("Input length", "tokens", "The mean for one request.", roles=("picks_runs",))
    ]
    output_tokens: Annotated[
        Positive,
        About(
            "Output length", "tokens", "The mean for one reply, with any reasoning.", roles=("picks_runs",)
        ),
    ]
    cached_share: Share | None = optional(
        "Input served from the cache",
        "share",
        "The part that repeats an earlier prompt.",
        roles=("picks_runs",),
    )
    reasoning_share: ReasoningShare | None = optional(
        "Output that is reasoning", "share", "It is paid for, and is no part of the demand."
    )
    own_weights: bool | None = optional(
        "Runs your own weights",
        help="Such as a fine-tuned model. Blank means yes if you also train this model.",
    )
    tail_tokens: float | None = optional(
        "Length of a long request",
        "tokens",
        "Input and output together, which only 1 request in 100 exceeds. Memory is sized on it.",
        gt=0,
        le=10**8,
    )
    accepted_tokens_per_month: Annotated[
        Positive,
        About(
            "Demand",
            "tokens/month",
            "Output tokens that arrive in time and pass your quality check.",
            roles=("demand",),
        ),
    ]
    growth: float = optional(
        "Growth in demand", "share", "Per year.", default=0, gt=-1, le=10, roles=("growth",)
    )
    peak_to_mean: PeakToMean = optional(
        "Peak to mean", help="The busiest moment's load over the average.", default=1, roles=("at_least_one",)
    )
    slo: Slo = optional("Service level", default=Slo())
    precision: Precision | None = advanced(
        "Precision", help="Of the weights that you will serve. Blank takes each benchmark's."
    )
    max_load: PositiveShare = advanced(
        "Highest load on a replica", "share", "Under 1 leaves room for queueing.", default=1
    )
    repair_cost: NonNegative | None = advanced(
        "Cost of a rejected reply", "{currency}", "For a retry or a review."
    )
    bridge_price: NonNegative | None = advanced(
        "Bridge price", "{currency}/M tokens", "What you would pay elsewhere while an order is late."
    )
    cache_write_share: Share | None = advanced(
        "Input written to the cache", "share", "Blank counts all that is not served from it."
    )
    batch_share: Share | None = advanced(
        "Requests that can wait", "share", "They earn an API's batch discount."
    )
    traffic: Traffic | None = advanced("Measured traffic", help="From a request trace.")

    @rule
    def _tail_is_long(self) -> None:
        mean = self.input_tokens + self.output_tokens
        if self.tail_tokens is not None and self.tail_tokens < mean:
            message = say("Must be at least the mean input and output together, {0} tokens.", number(mean, 6))
            raise refuse(message, "tail_tokens")

    @rule
    def _input_is_counted_once(self) -> None:
        if (self.cached_share or 0) + (self.cache_write_share or 0) > 1 + 1e-9:
            message = say("With the input served from the cache, this is over 100%.")
            raise refuse(message, "cache_write_share")


class Benchmark(Record):
    """A benchmark file's runs. A case holds each file once, however many offers point at it."""

    sha256: str = ""
    """Of the original file."""
    runs: tuple[Run, ...]


class RunFacts(Entered):
    """Properties of a benchmark run."""

    model: Text | None = optional("Model")
    hardware: Text | None = optional("Accelerator")
    engine: Text | None = optional("Serving engine")
    precision: Text | None = optional("Precision")
    layout: Text | None = optional("Layout")
    accelerator_count: AtLeastOne | None = optional("Accelerators in one replica")
    input_tokens: Positive | None = optional("Input length", "tokens")
    output_tokens: Positive | None = optional("Output length", "tokens")
    cached_share: Share | None = optional("Input served from the cache", "share")


class QualityCheck(Sourced):
    """The pass rate of one software path."""

    engine: Annotated[Text, About("Serving engine")]
    precision: Annotated[Text, About("Precision")]
    quality_pass_rate: Annotated[PositiveShare, About("Quality pass rate", "share")]
    quality_sample_size: SampleSize | None = optional("Replies checked")


class InferenceEvidence(Sourced):
    file: Text | None = optional("Benchmark file")
    files: tuple[Text, ...] = optional(
        "More benchmark files", help="For tools that write one file for each load.", default=()
    )
    where: RunFacts = optional("Use only the runs with", default=RunFacts())
    tested_with: RunFacts = optional(
        "What the file does not state",
        help="vLLM, for one, does not record the hardware.",
        default=RunFacts(),
    )
    quality_pass_rate: PositiveShare | None = optional(
        "Quality pass rate", "share", "Replies that pass your check, with this model and precision."
    )
    quality_sample_size: SampleSize | None = optional(
        "Replies checked", help="The fewer, the wider the pass rate's range."
    )
    quality_checks: tuple[QualityCheck, ...] = advanced(
        "Pass rates by engine and precision",
        help="Each replaces the pass rate above for its runs.",
        default=(),
        max_length=20,
    )
    in_time_share: PositiveShare | None = advanced(
        "Share of tokens in time", "share", "For an API that has no load test."
    )
    estimate: bool = optional(
        "Without a benchmark, estimate from the datasheet",
        help="A rough figure for a first look. It never passes the service level.",
        default=False,
    )
    basis: Literal["measured", "projected", "peak"] = advanced(
        "Kind of figures", help="Projected and peak figures never pass the service level.", default="measured"
    )
    run_by: Text | None = advanced("Who ran it")
    run_on: datetime.date | None = advanced("When it was run", help="If the file does not say.")
    software_versions: Text | None = advanced(
        "Software versions", help="Driver, CUDA or ROCm, and container."
    )
    sparse: bool | None = advanced(
        "Run with sparsity", help="A pruned model is faster, and answers differently."
    )
    power_limit_w: Positive | None = advanced("Power limit in the test", "W", "Of one accelerator.")
    kv_precision: Literal["bf16", "fp16", "fp8"] | None = advanced(
        "Precision of the request cache", help="The KV cache. Blank counts 16 bits."
    )
    memory_share: PositiveShare = advanced(
        "Memory that the engine may use", "share", "vLLM's gpu_memory_utilization.", default=0.9
    )
    overhead_gib: NonNegative | None = advanced(
        "Engine overhead", "GiB", "On each accelerator, beside weights and cache. Blank tries 0.5 to 8."
    )

    @rule
    def _one_rate_a_path(self) -> None:
        paths = [(check.engine.casefold(), check.precision.casefold()) for check in self.quality_checks]
        if index := repeated(paths):
            message = say("This engine and precision already have a pass rate. Keep one.")
            raise refuse(message, f"quality_checks.{index}.engine")
        if self.quality_sample_size and self.quality_pass_rate is None:
            raise refuse(say("Give the pass rate that these replies had."), "quality_pass_rate")

    def file_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(([self.file] if self.file else []) + list(self.files)))


class Acceptance(Entered):
    """A person's decision to rely on evidence despite one difference. It lapses when either side changes."""

    offer: Annotated[Key, About("Offer")]
    workload: Annotated[Key, About("Workload")]
    aspect: Annotated[Literal["model", "accelerator", "lengths", "cache", "bounds"], About("What differs")]
    tested: Annotated[LongText, About("In the evidence", help="As the comparability table words it.")]
    wanted: Annotated[LongText, About("Wanted", help="As the comparability table words it.")]
    files_sha256: Text | None = optional(
        "Fingerprint of the benchmark files", help="With it, other files are not covered."
    )
    by: Annotated[Text, About("Accepted by")]
    date: Annotated[datetime.date, About("Accepted on")]
    reason: Annotated[Text, About("Reason")]
