"""The work to be done. Each workload is a lot with a fleet of its own."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from tco.case.sourced import AtLeastOne, NonNegative, Positive, Sourced
from tco.records import About, Key, Share, Text, refuse
from tco.runs import Metric


def _percentile(value: float) -> float:
    if value != 50 and not 90 <= value <= 100:
        raise refuse(f"Must be from 90 to 100, such as 99, or 50 to compare with dashboards; not {value:g}.")
    return value


def _above_zero(value: float) -> float:
    if value == 0:
        raise refuse("Must be more than 0.")
    return value


PositiveShare = Annotated[Share, AfterValidator(_above_zero)]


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


class BaseWorkload(Sourced):
    id: Annotated[Key, About("Short name", help="Such as chat. It names the workload in reports.")]


class InferenceWorkload(BaseWorkload):
    kind: Annotated[Literal["inference"], About("Kind", hidden=True)]
    model: Annotated[Text, About("Model", help="Such as Llama 3.3 70B Instruct.")]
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


class Attention(Sourced):
    layers: Annotated[AtLeastOne, About("Layers")]
    heads: Annotated[AtLeastOne, About("Attention heads")]
    head_dim: Annotated[AtLeastOne, About("Head dimension")]
    sequence: Annotated[int, Field(ge=1, le=10**8), About("Sequence length", "tokens")]


class TrainingWorkload(BaseWorkload):
    kind: Annotated[Literal["training"], About("Kind", hidden=True)]
    model: Annotated[Text, About("Model")]
    active_params: Annotated[
        Positive, About("Active parameters", help="Those that each token passes through.")
    ]
    tokens: Annotated[Positive, About("Tokens in one run", "tokens")]
    runs_per_year: Annotated[
        Positive, About("Completed runs", "runs/year", "Runs that meet the quality target.")
    ]
    deadline_days: Annotated[Positive | None, About("Deadline", "days", "For one successful attempt.")] = None
    success_rate: Annotated[
        PositiveShare, About("Success rate", "share", "Attempts that meet the quality target.")
    ] = 1
    abandon_at: Annotated[
        Share, About("Abandoned at", "share", "How far in a failing attempt is stopped.")
    ] = 1
    attention: Annotated[
        Attention | None, About("Attention shape", help="Adds attention's work to a speed derived from MFU.")
    ] = None
    bridge_price: Annotated[
        NonNegative | None,
        About("Bridge price", "{currency}/run", "What you would pay elsewhere while an order is late.", True),
    ] = None

    @model_validator(mode="after")
    def _whole_counts(self) -> Self:
        for name in ("active_params", "tokens"):
            if getattr(self, name) < 10_000:
                raise refuse("Write the whole count, such as 70000000000 for 70 billion.", name)
        return self


WORKLOADS: dict[str, type[InferenceWorkload | TrainingWorkload]] = {
    "inference": InferenceWorkload,
    "training": TrainingWorkload,
}


def _kind(data: Any) -> str | None:
    kind = data.get("kind") if isinstance(data, dict) else getattr(data, "kind", None)
    return f"[{kind}]" if isinstance(kind, str) and kind in WORKLOADS else None


Workload = Annotated[
    Annotated[InferenceWorkload, Tag("[inference]")] | Annotated[TrainingWorkload, Tag("[training]")],
    Discriminator(
        _kind,
        custom_error_type="refused_kind",
        custom_error_message=f"Must be one of: {', '.join(WORKLOADS)}.",
        custom_error_context={"field": "kind"},
    ),
]
