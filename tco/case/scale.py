"""How a training job is split, how its speed changes with size, and what stands in for a measurement."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import AtLeastOne, Positive, PositiveShare, Sourced
from tco.records import About, Text, optional, refuse, rule
from tco.words import say

Degree = Annotated[int, Field(ge=1, le=4096)]


class ParallelPlan(Sourced):
    tensor: Degree = optional("Tensor parallel", help="Accelerators that share each layer.", default=1)
    pipeline: Degree = optional("Pipeline stages", help="Groups that each hold some layers.", default=1)
    data: AtLeastOne | None = optional("Data parallel", help="Copies of the model. Blank to size the fleet.")
    expert: Degree = optional("Expert parallel", help="Copies that share out the experts.", default=1)
    zero_stage: Annotated[int, Field(ge=0, le=3)] = optional(
        "ZeRO stage", help="1 splits the optimiser between copies, 2 gradients too, 3 weights too.", default=0
    )
    chunks: Degree = optional("Chunks per stage", help="1 is plain 1F1B. More is interleaved.", default=1)
    microbatch: Degree = optional("Microbatch", "sequences", default=1)
    recompute: Literal["selective", "full"] = optional(
        "Recomputation", help="Full saves memory and costs speed.", default="selective"
    )
    scale_up_domain: AtLeastOne | None = optional(
        "Scale-up domain", "accelerators", "Those on one fast link. The catalog's, unless given."
    )

    @rule
    def _possible(self) -> None:
        if self.data is not None and self.data % self.expert:
            raise refuse(say("Must divide the {0} data-parallel copies evenly.", self.data), "expert")
        if self.chunks > 1 and self.pipeline == 1:
            raise refuse(say("Interleaving needs at least two pipeline stages."), "chunks")


class MeasuredSize(Sourced):
    accelerators: Annotated[AtLeastOne, About("Accelerators")]
    tokens_per_s_per_accelerator: Annotated[Positive, About("Speed", "tokens/s", "Per accelerator.")]


class Convergence(Sourced):
    report: Annotated[Text, About("What shows it", help="A run of this model that reached your quality.")]
    success_rate: Annotated[PositiveShare, About("Success rate at this precision", "share")]


class KnownRun(Sourced):
    hours: Annotated[Positive, About("Your run's time", "hours", "Without failures and checkpoints.")]
    accelerators: Annotated[AtLeastOne, About("Accelerators in your run", roles=("structure",))]
    benchmark_minutes: Annotated[Positive, About("Benchmark's time on the same hardware", "minutes")]
    benchmark_accelerators: Annotated[AtLeastOne, About("Accelerators in that benchmark run")]


class StandIn(Sourced):
    benchmark: Annotated[Text, About("MLPerf benchmark", help="Such as llama2_70b_lora.")]
    same_job: bool = optional(
        "One run is the benchmark itself", help="The same model, data and quality target.", default=False
    )
    known_run: KnownRun | None = optional(
        "A run that you know", help="This workload, on hardware with an MLPerf time."
    )

    @rule
    def _one_use(self) -> None:
        if self.same_job == (self.known_run is not None):
            raise refuse(
                say("Either say that a run is the benchmark itself, or give a known run."), "known_run"
            )
