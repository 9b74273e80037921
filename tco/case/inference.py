"""An inference workload, and the evidence that an offer can serve it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.lot import ModelWorkload
from tco.case.measurements import Traffic
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.records import About, Entered, Record, Share, Text, refuse
from tco.runs import Metric, Run


def _percentile(value: float) -> float:
    if value != 50 and not 90 <= value <= 100:
        raise refuse(f"Must be from 90 to 100, such as 99, or 50 to compare with dashboards; not {value:g}.")
    return value


class Slo(Sourced):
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
        stated: dict[Metric, float | None] = {
            "ttft_ms": self.ttft_ms,
            "tpot_ms": self.tpot_ms,
            "e2e_ms": self.e2e_ms,
        }
        return {metric: limit for metric, limit in stated.items() if limit is not None}


class InferenceWorkload(ModelWorkload):
    kind: Annotated[Literal["inference"], About("Kind", hidden=True)]
    input_tokens: Annotated[Positive, About("Input length", "tokens", "The mean for one request.")]
    output_tokens: Annotated[Positive, About("Output length", "tokens", "The mean for one reply.")]
    accepted_tokens_per_month: Annotated[
        Positive,
        About("Demand", "tokens/month", "Output tokens that arrive in time and pass your quality check."),
    ]
    growth: Annotated[float, Field(gt=-1, le=10), About("Growth in demand", "share", "Per year.")] = 0
    peak_to_mean: Annotated[
        float, Field(ge=1, le=1000), About("Peak to mean", help="The busiest moment's load over the average.")
    ] = 1
    slo: Annotated[Slo, About("Service level")] = Slo()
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

    def file_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(([self.file] if self.file else []) + list(self.files)))
