"""A training workload, and the evidence that an offer can run it."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.lot import ModelWorkload
from tco.case.measurements import TimeToQuality
from tco.case.scale import Convergence, MeasuredSize, ParallelPlan, StandIn
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.records import About, Share, refuse, rule
from tco.words import say

TrainingPrecision = Literal["bf16", "fp16", "fp8", "fp4"]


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
        Positive,
        About("Completed runs", "runs/year", "Runs that meet the quality target.", roles=("demand",)),
    ]
    deadline_days: Annotated[Positive | None, About("Deadline", "days", "For one successful attempt.")] = None
    success_rate: Annotated[
        PositiveShare, About("Success rate", "share", "Attempts that meet the quality target.")
    ] = 1
    abandon_at: Annotated[
        Share, About("Abandoned at", "share", "How far in a failing attempt is stopped.")
    ] = 1
    precision: Annotated[
        TrainingPrecision, About("Precision", help="The one that the success rate was seen at.")
    ] = "bf16"
    sequence_tokens: Annotated[
        Annotated[int, Field(ge=1, le=10**8)] | None, About("Sequence length", "tokens")
    ] = None
    global_batch: Annotated[
        AtLeastOne | None, About("Global batch", "sequences", "It limits the sizes that a plan allows.")
    ] = None
    trained_share: Annotated[
        PositiveShare, About("Parameters trained", "share", "Under 100% for adapters such as LoRA.", True)
    ] = 1
    mlperf: Annotated[StandIn | None, About("MLPerf benchmark that stands for it", advanced=True)] = None
    attention: Annotated[
        Attention | None, About("Attention shape", help="Adds attention's work to a speed derived from MFU.")
    ] = None
    bridge_price: Annotated[
        NonNegative | None,
        About("Bridge price", "{currency}/run", "What you would pay elsewhere while an order is late.", True),
    ] = None

    @rule
    def _whole_counts(self) -> None:
        for name in ("active_params", "tokens"):
            if getattr(self, name) < 10_000:
                raise refuse(say("Write the whole count, such as 70000000000 for 70 billion."), name)
        if self.attention and self.sequence_tokens not in (None, self.attention.sequence):
            raise refuse(
                say("Differs from the attention shape's sequence length. Keep one."), "sequence_tokens"
            )


class TrainingEvidence(Sourced):
    tokens_per_s_per_accelerator: Annotated[
        Positive | None, About("Measured speed", "tokens/s", "Per accelerator. It is used in place of MFU.")
    ] = None
    measured_on: Annotated[
        AtLeastOne | None,
        About("Measured on", "accelerators", "The size of the run behind the speed or MFU."),
    ] = None
    scaling: Annotated[
        tuple[MeasuredSize, ...],
        Field(max_length=50),
        About("Speeds at several sizes", help="In place of one measured speed.", advanced=True),
    ] = ()
    training_precision: Annotated[
        TrainingPrecision | None, About("Precision of the speed", help="The workload's, unless given.")
    ] = None
    convergence: Annotated[
        Convergence | None, About("Evidence that this precision converges", advanced=True)
    ] = None
    plan: Annotated[ParallelPlan | None, About("Parallel plan", advanced=True)] = None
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
    storage_gb_per_s: Annotated[
        Positive | None,
        About("Storage write speed", "GB/s", "Gives the checkpoint's time, if that is blank."),
    ] = None
    restart_minutes: Annotated[NonNegative | None, About("Time to restart", "minutes")] = None
    checkpoint_interval_hours: Annotated[
        Positive | None, About("Checkpoint interval", "hours", "The best one, unless given.", advanced=True)
    ] = None
    power_limit_w: Annotated[
        Positive | None, About("Power limit in the test", "W", "Of one accelerator.", advanced=True)
    ] = None
    time_to_quality: Annotated[
        TimeToQuality | None, About("Time to quality", help="From MLPerf Training logs.", advanced=True)
    ] = None

    @rule
    def _whole(self) -> None:
        if self.scaling and self.tokens_per_s_per_accelerator is not None:
            raise refuse(say("Give one measured speed or speeds at several sizes, not both."), "scaling")
        if len({point.accelerators for point in self.scaling}) < len(self.scaling):
            raise refuse(say("Two speeds are for the same number of accelerators. Keep one."), "scaling")
        measured = self.scaling or self.tokens_per_s_per_accelerator is not None
        if not measured and (self.peak_tflops is None) != (self.mfu is None):
            missing = "mfu" if self.mfu is None else "peak_tflops"
            raise refuse(say("Give both peak compute and MFU, or a measured speed."), missing)
        if self.accelerator_mtbf_hours is not None:
            if self.checkpoint_minutes is None and self.storage_gb_per_s is None:
                message = say("Needed to price failures. Give it, or the storage's write speed.")
                raise refuse(message, "checkpoint_minutes")
            if self.restart_minutes is None:
                raise refuse(
                    say("Needed to price failures, since a time between them is given."), "restart_minutes"
                )
