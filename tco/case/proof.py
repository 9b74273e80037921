"""An offer's proof of concept."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.measurements import Soak
from tco.case.response import Attachment
from tco.case.rfp import Day
from tco.case.sourced import AtLeastOne, Sourced
from tco.records import About, Entered, LongText, Text, refuse, rule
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
    outcome: Annotated[Literal["planned", "passed", "failed", "waived"], About("Outcome")] = "planned"
    by: Annotated[Text | None, About("Checked by", help="A person or a team.")] = None
    date: Annotated[Day | None, About("Date")] = None
    note: Annotated[LongText | None, About("What was found", help="Or why the check is waived.")] = None
    files: Annotated[tuple[Attachment, ...], Field(max_length=20), About("Evidence", hidden=True)] = ()
    system: Annotated[
        Text | None, About("System offered at the time", help="A change reopens the check.", hidden=True)
    ] = None

    @rule
    def _accounted_for(self) -> None:
        if self.outcome != "planned" and self.by is None:
            raise refuse(say("Name who checked or waived this."), "by")
        if self.outcome in ("failed", "waived") and self.note is None:
            raise refuse(say("Say why. The scorecard prints the reason."), "note")


class Proof(Sourced):
    accelerators_tested: Annotated[
        AtLeastOne | None, About("Accelerators in the trial", help="The most that worked on one job.")
    ] = None
    soak: Annotated[Soak | None, About("Soak test", advanced=True)] = None
    checks: Annotated[dict[ProofItem, ProofCheck], About("Checklist", hidden=True)] = {}
