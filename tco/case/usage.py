"""What a cloud bill depends on beyond the hours of work."""

from typing import Annotated

from pydantic import Field

from tco.case.sourced import NonNegative, Sourced
from tco.numbers import number
from tco.records import About, optional, refuse, rule
from tco.words import say


class Period(Sourced):
    hours: Annotated[float, Field(gt=0, le=24), About("Hours a day", "hours", roles=("structure",))]
    relative_load: Annotated[
        NonNegative, About("Relative load", help="On any scale, such as 100 at the peak.")
    ]


class Usage(Sourced):
    daily_profile: tuple[Period, ...] = optional(
        "Load through the day",
        help="For inference. A cloud bills whole units in each period.",
        default=(),
        max_length=48,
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
