"""An offer's proof of concept."""

from typing import Literal

from tco.case.measurements import Soak
from tco.case.response import Attachment
from tco.case.rfp import Day
from tco.case.sourced import AtLeastOne, Sourced
from tco.records import Entered, LongText, Text, advanced, hidden, optional, refuse, rule
from tco.words import say

ProofItem = Literal[
    "exact_system",
    "frozen_software",
    "acceptance_criteria",
    "production_lengths",
    "data_loading",
    "target_scale",
    "cold_start",
    "injected_failure",
    "soak",
    "second_review",
]


class ProofCheck(Entered):
    outcome: Literal["planned", "passed", "failed", "waived"] = optional("Outcome", default="planned")
    by: Text | None = optional("Checked by", help="A person or a team.")
    date: Day | None = optional("Date")
    note: LongText | None = optional("What was found", help="Or why the check is waived.")
    files: tuple[Attachment, ...] = hidden("Evidence", default=(), max_length=20)
    system: Text | None = hidden("System offered at the time", help="A change reopens the check.")

    @rule
    def _accounted_for(self) -> None:
        if self.outcome != "planned" and self.by is None:
            raise refuse(say("Name who checked or waived this."), "by")
        if self.outcome in ("failed", "waived") and self.note is None:
            raise refuse(say("Say why. The scorecard prints the reason."), "note")


class Proof(Sourced):
    accelerators_tested: AtLeastOne | None = optional(
        "Accelerators in the trial", help="The most that worked on one job."
    )
    soak: Soak | None = advanced("Soak test")
    checks: dict[ProofItem, ProofCheck] = hidden("Checklist", default={})
