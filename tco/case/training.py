"""A training workload, and the evidence that an offer can run it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tco.case.lot import ModelWorkload
from tco.case.measurements import TimeToQuality
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.records import About, Share, refuse


class Attention(Sourced):
    layers: Annotated[AtLeastOne, About("Layers")]
    heads: Annotated[AtLeastOne, About("Attention heads")]
    head_dim: Annotated[AtLeastOne, About("Head dimension")]
    sequence: Annotated[int, Field(ge=1, le=10**8), About("Sequence length", "tokens")]


class TrainingWorkload(ModelWorkload):
    kind: Annotated[Literal["training"], About("Kind", hidden=True)]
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


class TrainingEvidence(Sourced):
    tokens_per_s_per_accelerator: Annotated[
        Positive | None, About("Measured speed", "tokens/s", "Per accelerator. It is used in place of MFU.")
    ] = None
    peak_tflops: Annotated[
        Positive | None, About("Peak compute", "TFLOPS", "Per accelerator. Dense, never sparse.")
    ] = None
    mfu: Annotated[
        PositiveShare | None, About("MFU", "share", "The share of peak that training reaches.")
    ] = None
    accelerator_mtbf_hours: Annotated[
        Positive | None, About("Mean time between failures", "hours", "Per accelerator.")
    ] = None
    checkpoint_minutes: Annotated[Positive | None, About("Time to write a checkpoint", "minutes")] = None
    restart_minutes: Annotated[NonNegative | None, About("Time to restart", "minutes")] = None
    checkpoint_interval_hours: Annotated[
        Positive | None, About("Checkpoint interval", "hours", "The best one, unless given.", advanced=True)
    ] = None
    time_to_quality: Annotated[
        TimeToQuality | None, About("Time to quality", help="From MLPerf Training logs.", advanced=True)
    ] = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.tokens_per_s_per_accelerator is None and (self.peak_tflops is None) != (self.mfu is None):
            missing = "mfu" if self.mfu is None else "peak_tflops"
            raise refuse("Give both peak compute and MFU, or a measured speed.", missing)
        if self.accelerator_mtbf_hours is not None:
            for name in ("checkpoint_minutes", "restart_minutes"):
                if getattr(self, name) is None:
                    raise refuse("Needed to price failures, since a time between them is given.", name)
        return self
