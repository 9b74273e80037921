"""What an RFP requires of security and support, and each vendor's answers."""

import hashlib
from typing import Annotated, Literal

from tco.case.response import Attachment
from tco.case.sourced import Sourced
from tco.records import (
    About,
    Entered,
    Key,
    LongText,
    LongWording,
    Text,
    Wording,
    hidden,
    optional,
    refuse,
    repeated,
)
from tco.words import say

Area = Literal["security", "support"]
Meets = Literal["yes", "partly", "no"]


class Requirement(Entered):
    id: Annotated[Key, About("Short name", help="Such as tenancy. Answers are kept under it.")]
    area: Annotated[Area, About("Area")]
    title: Annotated[Wording, About("Title")]
    question: Annotated[
        LongWording,
        About("Question", help="Word it so that yes is what you want. Rewording reopens its answers."),
    ]
    kind: Literal["mandatory", "scored"] = optional(
        "Kind", help="An offer that misses a mandatory one fails.", default="scored"
    )
    weight: float = optional("Weight", help="Among its area's scored ones.", default=1, gt=0, le=100)
    applies_to: tuple[Literal["purchase", "cloud", "api"], ...] = optional(
        "Only for these kinds of offer", help="Tick none to ask it of every offer.", default=()
    )

    @property
    def wording(self) -> str:
        """Names the question's text, so that an answer to another question is never taken for this one's."""
        return "w" + hashlib.sha256(" ".join(self.question.split()).encode()).hexdigest()[:8]

    def is_asked_of(self, kind: str) -> bool:
        return not self.applies_to or kind in self.applies_to


def named_once(requirements: tuple[Requirement, ...]) -> tuple[Requirement, ...]:
    ids = [requirement.id for requirement in requirements]
    if index := repeated(ids):
        raise refuse(
            say("There is already a requirement called {0}. Choose another name.", ids[index]), f"{index}.id"
        )
    return requirements


class Answer(Sourced):
    meets: Annotated[Meets, About("Does the offer meet it?")]
    note: LongText | None = optional("The vendor's answer", help="With the clause or page.")
    files: tuple[Attachment, ...] = hidden("Evidence", default=(), max_length=20)
    wording: Text | None = hidden("Wording of the question at the time")
