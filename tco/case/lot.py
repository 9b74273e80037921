"""What every kind of workload has."""

from typing import Annotated

from pydantic import Field

from tco.case.reliability import Uptime
from tco.case.shapes import ModelShape
from tco.case.software import Software
from tco.case.sourced import NonNegative, Sourced
from tco.numbers import number
from tco.records import About, Key, Text, advanced, optional, refuse, rule
from tco.words import say


class Period(Sourced):
    hours: Annotated[float, Field(gt=0, le=24), About("Hours a day", "hours", roles=("structure",))]
    relative_load: Annotated[
        NonNegative, About("Relative load", help="On any scale, such as 100 at the peak.")
    ]


class Usage(Sourced):
    daily_profile: Annotated[tuple[Period, ...], Field(max_length=48)] = optional(
        "Load through the day",
        help="For inference, from midnight. A cloud bills whole units in each period.",
        default=(),
    )
    utc_offset_hours: float | None = optional(
        "Time zone of the profile",
        "hours from UTC",
        "Such as -6. For workloads that share a fleet.",
        ge=-12,
        le=14,
    )
    egress_gb_per_result: NonNegative | None = optional(
        "Data sent out", "GB/result", "For each million tokens, run or job."
    )

    @rule
    def _whole_day(self) -> None:
        hours = sum(period.hours for period in self.daily_profile)
        if self.daily_profile and abs(hours - 24) > 1e-6:
            raise refuse(
                say("The hours add up to {0}. They must add up to 24.", number(hours, 6)), "daily_profile"
            )
        if self.daily_profile and not any(period.relative_load for period in self.daily_profile):
            raise refuse(say("At least one period must have a load."), "daily_profile")


PeakToMean = Annotated[float, Field(ge=1, le=1000)]


class BaseWorkload(Sourced):
    id: Annotated[Key, About("Short name", help="Such as chat. It names the workload in reports.")]
    usage: Usage | None = advanced("Daily profile and egress")
    apart: bool = advanced(
        "Keep it apart", help="It never shares a fleet with other workloads.", default=False
    )
    software: Software | None = advanced("Software to carry over")
    uptime: Uptime | None = advanced("Availability and downtime")


class ModelWorkload(BaseWorkload):
    model: Annotated[Text, About("Model", help="Such as Llama 3.3 70B Instruct.")]
    shape: ModelShape | None = advanced(
        "Model shape", help="From its config.json. Common open models are built in."
    )
