"""How often an offer's units fail, how soon they are replaced, and what the buyer can bear."""

from tco.case.sourced import NonNegative, Positive, PositiveShare, Sourced
from tco.records import optional, refuse, rule
from tco.words import say

HOURS_PER_YEAR = 8760


class Reliability(Sourced):
    failures_per_unit_year: Positive | None = optional(
        "Failures of one unit",
        "failures/year",
        "Those that take it out of service. Meta's 8-GPU servers failed 0.85 to 2.4 times a year.",
    )
    replacement_hours: Positive | None = optional(
        "Replacement time", "hours", "From a failure until the unit works again, customs included."
    )

    @rule
    def _mostly_working(self) -> None:
        if (self.failures_per_unit_year or 0) * (self.replacement_hours or 0) > HOURS_PER_YEAR:
            message = say(
                "A unit would spend longer in repair than at work. Check this and the failure rate."
            )
            raise refuse(message, "replacement_hours")


class Uptime(Sourced):
    target: PositiveShare | None = optional(
        "Availability target",
        "share",
        "The share of time with every needed unit working. It sizes spares where an offer states none.",
    )
    lost_result_price: NonNegative | None = optional(
        "Cost of a lost result",
        "{currency}",
        "For a million tokens, a run or a job. The bridge price, unless given.",
    )
    unless_stated: Reliability | None = optional(
        "Failures and replacement", help="Assumed for every offer that states none."
    )

    @rule
    def _reachable(self) -> None:
        if (self.target or 0) > 0.999999:
            raise refuse(
                say("No number of spares gives 100%. Write 0.999999 or less, such as 0.999."), "target"
            )
