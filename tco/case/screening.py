"""What screening found, and what legal made of it."""

import datetime
from typing import Annotated, Literal

from tco.records import About, Entered, LongText, Record
from tco.words import say

Verdict = Literal["different_party", "permitted", "confirmed"]
VERDICTS: dict[Verdict, str] = {
    "different_party": say("A different party"),
    "permitted": say("The same party, but the listing does not bar this deal"),
    "confirmed": say("The same party: do not proceed"),
}


class Finding(Entered):
    verdict: Annotated[Verdict, About("Disposition")]
    reasons: Annotated[LongText, About("Reasons", help="Everyone in this RFP can read them.")]


class Disposition(Record):
    verdict: Verdict
    reasons: str
    by: str
    on: datetime.date
    list_date: datetime.date

    @property
    def label(self) -> str:
        return VERDICTS[self.verdict]


class Hit(Record):
    id: str
    """The same on every edition of the list."""
    version: str
    """Changes with what the list says of the entry."""
    name: str
    matched: str
    """The name or alias that scored best."""
    score: float
    source: str
    countries: tuple[str, ...] = ()
    remarks: str = ""
    list_date: datetime.date
    aliases: tuple[str, ...] | None = None
    disposition: Disposition | None = None
    earlier: tuple[Disposition, ...] = ()
    """Those that no longer hold, newest first."""
    changes: tuple[str, ...] = ()
    """To the entry, since legal last decided on it."""


class ScreenedParty(Record):
    name: str
    role: str
    hits: tuple[Hit, ...] = ()
    screened: bool = False
    """Whether every list in force has been searched for it."""


class ListUsed(Record):
    family: Literal["csl", "sdn"]
    title: str
    date: datetime.date
    entries: int
    sha256: str
    warnings: tuple[str, ...] = ()


class Screening(Record):
    lists: tuple[ListUsed, ...] = ()
    parties: dict[str, tuple[ScreenedParty, ...]] = {}
    """By offer."""
