"""How a training job is split, how its speed changes with size, and what stands in for a measurement."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import AtLeastOne, Positive, PositiveShare, Sourced
from tco.records import About, Text, refuse, rule
from tco.words import say

Degree = Annotated[int, Field(ge=1, le=4096)]


class ParallelPlan(Sourced):
    tensor: Annotated[Degree, About("Tensor parallel", help="Accelerators that share each layer.")] = 1
    pipeline: Annotated[Degree, About("Pipeline stages", help="Groups that each hold some layers.")] = 1
    data: Annotated[
        AtLeastOne | None, About("Data parallel", help="Copies of the model. Blank to size the fleet.")
    ] = None
    expert: Annotated[Degree, About("Expert parallel", help="Copies that share out the experts.")] = 1
    zero_stage: Annotated[
        int,
        Field(ge=0, le=3),
        About("ZeRO stage", help="1 splits the optimiser between copies, 2 gradients too, 3 weights too."),
    ] = 0
    chunks: Annotated[Degree, About("Chunks per stage", help="1 is plain 1F1B. More is interleaved.")] = 1
    microbatch: Annotated[Degree, About("Microbatch", "sequences")] = 1
    recompute: Annotated[
        Literal["selective", "full"], About("Recomputation", help="Full saves memory and costs speed.")
    ] = "selective"
    scale_up_domain: Annotated[
        AtLeastOne | None,
        About("Scale-up domain", "accelerators", "Those on one fast link. The catalog's, unless given."),
    ] = None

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
    same_job: Annotated[
        bool, About("One run is the benchmark itself", help="The same model, data and quality target.")
    ] = False
    known_run: Annotated[
        KnownRun | None, About("A run that you know", help="This workload, on hardware with an MLPerf time.")
    ] = None

    @rule
    def _one_use(self) -> None:
        if self.same_job == (self.known_run is not None):
            raise refuse(
                say("Either say that a run is the benchmark itself, or give a known run."), "known_run"
            )
