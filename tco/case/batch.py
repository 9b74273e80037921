"""A batch workload, and the evidence that an offer can run it."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.lot import BaseWorkload
from tco.case.sourced import AtLeastOne, NonNegative, Positive, PositiveShare, Sourced
from tco.records import About, Text, refuse, rule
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
    deadline_hours: Annotated[Positive | None, About("Deadline", "hours", "For one job, once started.")] = (
        None
    )
    success_rate: Annotated[
        PositiveShare, About("Success rate", "share", "Jobs that give a usable result. The rest run again.")
    ] = 1
    peak_to_mean: Annotated[
        float,
        Field(ge=1, le=1000),
        About("Peak to mean", help="Leave it at 1 if jobs can wait in a queue.", roles=("at_least_one",)),
    ] = 1
    memory_gb: Annotated[
        Positive | None, About("Memory for one job", "GB", "Over all the accelerators that it runs on.")
    ] = None
    bridge_price: Annotated[
        NonNegative | None,
        About("Bridge price", "{currency}/job", "What you would pay elsewhere while an order is late.", True),
    ] = None


class BatchEvidence(Sourced):
    job_hours: Annotated[
        Positive | None, About("Wall time of one job", "hours", "With loading and writing its data.")
    ] = None
    job_accelerators: Annotated[
        AtLeastOne | None, About("Accelerators that the job ran on", roles=("structure",))
    ] = None
    job_precision: Annotated[Precision | None, About("Precision that the job ran in")] = None
    power_limit_w: Annotated[
        Positive | None, About("Power limit in the test", "W", "Of one accelerator.", advanced=True)
    ] = None

    @rule
    def _whole(self) -> None:
        if (self.job_hours is None) != (self.job_accelerators is None):
            missing = "job_hours" if self.job_hours is None else "job_accelerators"
            raise refuse(say("Give both the wall time and the accelerators that it was timed on."), missing)
