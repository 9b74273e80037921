"""A batch workload, and the evidence that an offer can run it."""

from typing import Annotated, Literal

from tco.case.lot import BaseWorkload, PeakToMean
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.records import About, Text, advanced, check_pair, optional, rule
from tco.words import say

Precision = Literal["fp64", "fp32", "tf32", "bf16", "fp16", "fp8", "fp4"]


class BatchWorkload(BaseWorkload):
    kind: Annotated[Literal["batch"], About("Kind", hidden=True)]
    model: Annotated[
        Text, About("Application or model", help="A simulation, a recommender or an analytics job.")
    ]
    jobs_per_month: Annotated[Positive, About("Completed jobs", "jobs/month", roles=("demand",))]
    precision: Annotated[
        Precision, About("Required precision", help="The coarsest arithmetic that gives a usable result.")
    ]
    deadline_hours: Positive | None = optional("Deadline", "hours", "For one job, once started.")
    success_rate: PositiveShare = optional(
        "Success rate", "share", "Jobs that give a usable result. The rest run again.", default=1
    )
    peak_to_mean: PeakToMean = optional(
        "Peak to mean", help="Leave it at 1 if jobs can wait in a queue.", default=1, roles=("at_least_one",)
    )
    memory_gb: Positive | None = optional(
        "Memory for one job", "GB", "Over all the accelerators that it runs on."
    )
    never_stopped: bool = advanced(
        "Never stopped", help="On a shared fleet it then needs its units all day.", default=False
    )
    bridge_price: NonNegative | None = advanced(
        "Bridge price", "{currency}/job", "What you would pay elsewhere while an order is late."
    )


class BatchEvidence(Sourced):
    job_hours: Positive | None = optional(
        "Wall time of one job", "hours", "With loading and writing its data."
    )
    job_accelerators: AtLeastOne | None = optional("Accelerators that the job ran on", roles=("structure",))
    job_precision: Precision | None = optional("Precision that the job ran in")
    power_limit_w: Positive | None = advanced("Power limit in the test", "W", "Of one accelerator.")

    @rule
    def _whole(self) -> None:
        message = say("Give both the wall time and the accelerators that it was timed on.")
        check_pair(self, "job_hours", "job_accelerators", message)
