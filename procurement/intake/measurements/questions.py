"""What a measurement's file cannot say: where it belongs, and what its tool left out."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.measurements import Collective
from tco.case.sourced import AtLeastOne
from tco.case.training import TrainingPrecision
from tco.records import About, Entered, Key, Text


class ForWorkload(Entered):
    workload: Annotated[Key, About("Workload")]


class ForOffer(Entered):
    offer: Annotated[Key, About("Offer")]
    grade: Annotated[
        Literal["measured", "independent", "vendor_claim"],
        About("Grade", help="Choose vendor claim if the vendor ran it with nobody of yours watching."),
    ] = "measured"


class SoakAnswers(ForOffer):
    interval_s: Annotated[
        float | None,
        Field(gt=0, le=3600),
        About("Seconds between samples", help="The log has no times. Without this, its length is unknown."),
    ] = None


class TraceAnswers(ForWorkload):
    time_unit: Annotated[
        Literal["seconds", "milliseconds"] | None,
        About("Unit of the times", help="Without it, only the lengths are kept."),
    ] = None


class CollectiveAnswers(ForOffer):
    collective: Annotated[
        Collective | None, About("Collective", help="The program that was run, such as all_reduce_perf.")
    ] = None
    ranks: Annotated[AtLeastOne | None, About("Ranks", help="The accelerators that took part.")] = None
    hosts: Annotated[AtLeastOne | None, About("Hosts")] = None


class TrainingAnswers(ForWorkload, ForOffer):
    set: Annotated[AtLeastOne | None, About("Set of runs", help="By its number in the preview.")] = None
    benchmark: Annotated[Text | None, About("Benchmark or model")] = None
    accelerator: Annotated[Text | None, About("Accelerator")] = None
    accelerator_count: Annotated[AtLeastOne | None, About("Accelerators", help="In the whole system.")] = None
    use_speed: Annotated[
        bool,
        About("Size the fleet from this speed", help="Only if these runs trained the workload's own model."),
    ] = False
    training_precision: Annotated[
        TrainingPrecision | None, About("Precision of the speed", help="Needed if the runs do not state it.")
    ] = None
