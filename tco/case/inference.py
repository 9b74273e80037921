"""An inference workload, and the evidence that an offer can serve it."""

import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.lot import ModelWorkload
from tco.case.measurements import Traffic
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.numbers import number
from tco.records import About, Entered, Key, LongText, Record, Share, Text, refuse, repeated, rule
from tco.runs import METRICS, Metric, Run
from tco.words import say

Precision = Literal["bf16", "fp16", "fp8", "int8", "fp4", "int4"]
SampleSize = Annotated[int, Field(ge=1, le=10**9)]


def _percentile(value: float) -> float:
    if value != 50 and not 90 <= value <= 100:
        raise refuse(
            say(
                "Must be from 90 to 100, such as 99, or 50 to compare with dashboards; not {0}.",
                number(value, 6),
            )
        )
    return value


class Slo(Sourced):
    shared_roles = ("structure",)

    percentile: Annotated[
        float,
        AfterValidator(_percentile),
        About("Percentile", help="99 means that 99 of 100 requests must meet each limit."),
    ] = 99
    ttft_ms: Annotated[Positive | None, About("Limit on time to first token", "ms")] = None
    tpot_ms: Annotated[
        Positive | None,
        About("Limit on time per output token", "ms", "25 ms is 40 tokens a second per user."),
    ] = None
    e2e_ms: Annotated[Positive | None, About("Limit on end-to-end time", "ms")] = None
    max_failed_share: Annotated[
        Share, About("Failed requests allowed", "share", "A run that lost more is not used.", advanced=True)
    ] = 0.01

    def limits_ms(self) -> dict[Metric, float]:
        return {metric: limit for metric in METRICS if (limit := getattr(self, metric)) is not None}


class InferenceWorkload(ModelWorkload):
    kind: Annotated[Literal["inference"], About("Kind", hidden=True)]
    input_tokens: Annotated[
        Positive, About("Input length", "tokens", "The mean for one request.", roles=("picks_runs",))
    ]
    output_tokens: Annotated[
        Positive, About("Output length", "tokens", "The mean for one reply.", roles=("picks_runs",))
    ]
    tail_tokens: Annotated[
        Annotated[float, Field(gt=0, le=10**8)] | None,
        About(
            "Length of a long request",
            "tokens",
            "Input and output together, which only 1 request in 100 exceeds. Memory is sized on it.",
        ),
    ] = None
    accepted_tokens_per_month: Annotated[
        Positive,
        About(
            "Demand",
            "tokens/month",
            "Output tokens that arrive in time and pass your quality check.",
            roles=("demand",),
        ),
    ]
    growth: Annotated[
        float, Field(gt=-1, le=10), About("Growth in demand", "share", "Per year.", roles=("growth",))
    ] = 0
    peak_to_mean: Annotated[
        float,
        Field(ge=1, le=1000),
        About("Peak to mean", help="The busiest moment's load over the average.", roles=("at_least_one",)),
    ] = 1
    slo: Annotated[Slo, About("Service level")] = Slo()
    precision: Annotated[
        Precision | None,
        About(
            "Precision",
            help="Of the weights that you will serve. Blank takes each benchmark's.",
            advanced=True,
        ),
    ] = None
    max_load: Annotated[
        PositiveShare,
        About("Highest load on a replica", "share", "Under 1 leaves room for queueing.", advanced=True),
    ] = 1
    repair_cost: Annotated[
        NonNegative | None,
        About("Cost of a rejected reply", "{currency}", "For a retry or a review.", advanced=True),
    ] = None
    bridge_price: Annotated[
        NonNegative | None,
        About(
            "Bridge price",
            "{currency}/M tokens",
            "What you would pay elsewhere while an order is late.",
            True,
        ),
    ] = None
    traffic: Annotated[
        Traffic | None, About("Measured traffic", help="From a request trace.", advanced=True)
    ] = None

    @rule
    def _tail_is_long(self) -> None:
        mean = self.input_tokens + self.output_tokens
        if self.tail_tokens is not None and self.tail_tokens < mean:
            raise refuse(
                say("Must be at least the mean input and output together, {0} tokens.", number(mean, 6)),
                "tail_tokens",
            )


class Benchmark(Record):
    """A benchmark file's runs. A case holds each file once, however many offers point at it."""

    sha256: str = ""
    """Of the original file."""
    runs: tuple[Run, ...]


class RunFacts(Entered):
    """Properties of a benchmark run."""

    model: Annotated[Text | None, About("Model")] = None
    hardware: Annotated[Text | None, About("Accelerator")] = None
    engine: Annotated[Text | None, About("Serving engine")] = None
    precision: Annotated[Text | None, About("Precision")] = None
    layout: Annotated[Text | None, About("Layout")] = None
    accelerator_count: Annotated[AtLeastOne | None, About("Accelerators in one replica")] = None
    input_tokens: Annotated[Positive | None, About("Input length", "tokens")] = None
    output_tokens: Annotated[Positive | None, About("Output length", "tokens")] = None


class QualityCheck(Sourced):
    """The pass rate of one software path."""

    engine: Annotated[Text, About("Serving engine")]
    precision: Annotated[Text, About("Precision")]
    quality_pass_rate: Annotated[PositiveShare, About("Quality pass rate", "share")]
    quality_sample_size: Annotated[SampleSize | None, About("Replies checked")] = None


class InferenceEvidence(Sourced):
    file: Annotated[Text | None, About("Benchmark file")] = None
    files: Annotated[
        tuple[Text, ...], About("More benchmark files", help="For tools that write one file for each load.")
    ] = ()
    where: Annotated[RunFacts, About("Use only the runs with")] = RunFacts()
    tested_with: Annotated[
        RunFacts, About("What the file does not state", help="vLLM, for one, does not record the hardware.")
    ] = RunFacts()
    quality_pass_rate: Annotated[
        PositiveShare | None,
        About("Quality pass rate", "share", "Replies that pass your check, with this model and precision."),
    ] = None
    quality_sample_size: Annotated[
        SampleSize | None, About("Replies checked", help="The fewer, the wider the pass rate's range.")
    ] = None
    quality_checks: Annotated[
        tuple[QualityCheck, ...],
        Field(max_length=20),
        About(
            "Pass rates by engine and precision",
            help="Each replaces the pass rate above for its runs.",
            advanced=True,
        ),
    ] = ()
    in_time_share: Annotated[
        PositiveShare | None,
        About("Share of tokens in time", "share", "For an API that has no load test.", advanced=True),
    ] = None
    estimate: Annotated[
        bool,
        About(
            "Without a benchmark, estimate from the datasheet",
            help="A rough figure for a first look. It never passes the service level.",
        ),
    ] = False
    basis: Annotated[
        Literal["measured", "projected", "peak"],
        About(
            "Kind of figures", help="Projected and peak figures never pass the service level.", advanced=True
        ),
    ] = "measured"
    run_by: Annotated[Text | None, About("Who ran it", advanced=True)] = None
    run_on: Annotated[
        datetime.date | None, About("When it was run", help="If the file does not say.", advanced=True)
    ] = None
    software_versions: Annotated[
        Text | None, About("Software versions", help="Driver, CUDA or ROCm, and container.", advanced=True)
    ] = None
    sparse: Annotated[
        bool | None,
        About("Run with sparsity", help="A pruned model is faster, and answers differently.", advanced=True),
    ] = None
    power_limit_w: Annotated[
        Positive | None, About("Power limit in the test", "W", "Of one accelerator.", advanced=True)
    ] = None
    kv_precision: Annotated[
        Literal["bf16", "fp16", "fp8"] | None,
        About("Precision of the request cache", help="The KV cache. Blank counts 16 bits.", advanced=True),
    ] = None
    memory_share: Annotated[
        PositiveShare,
        About("Memory that the engine may use", "share", "vLLM's gpu_memory_utilization.", advanced=True),
    ] = 0.9
    overhead_gib: Annotated[
        NonNegative | None,
        About(
            "Engine overhead",
            "GiB",
            "On each accelerator, beside weights and cache. Blank tries 0.5 to 8.",
            advanced=True,
        ),
    ] = None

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
    aspect: Annotated[Literal["model", "accelerator", "lengths", "bounds"], About("What differs")]
    tested: Annotated[LongText, About("In the evidence", help="As the comparability table words it.")]
    wanted: Annotated[LongText, About("Wanted", help="As the comparability table words it.")]
    files_sha256: Annotated[
        Text | None, About("Fingerprint of the benchmark files", help="With it, other files are not covered.")
    ] = None
    by: Annotated[Text, About("Accepted by")]
    date: Annotated[datetime.date, About("Accepted on")]
    reason: Annotated[Text, About("Reason")]
