"""Which parts of a case are its rules, and the record of when they were fixed and when the bids came."""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field

from tco.case.sourced import Digest
from tco.records import About, Entered, Key, canonical_json, optional

RULE_SECTIONS = ("rfp", "buyer", "sourcing", "workloads", "requirements", "criteria")
NOT_RULES = ("language", "as_of", "fx", "budget", "analysis", "source", "grade", "inputs")
"""Terms that follow the calendar, the market or finance's planning, and notes on the terms' sources."""
FileState = Literal["imported", "replaced", "set_aside", "waiting"]
Party = Literal["vendor", "buyer"]


def rules_in(data: dict[str, Any]) -> dict[str, Any]:
    """What bids are judged by, out of a case's data."""
    return {name: data[name] for name in RULE_SECTIONS if data.get(name)} | {
        "rfp": {name: value for name, value in data["rfp"].items() if name not in NOT_RULES},
        "workloads": sorted(data.get("workloads", ()), key=lambda workload: workload["id"]),
    }


def rules_digest(rules: dict[str, Any], salt: str = "") -> str:
    return hashlib.sha256((salt + canonical_json(rules)).encode()).hexdigest()


class IssuedRules(Entered):
    version: Annotated[int, About("Version", help="1 is what was issued. Later ones are amendments.")]
    sha256: Digest
    salt: str = optional("Salt", help="Hashed before the rules, and kept from vendors.", default="")
    at: Annotated[AwareDatetime, About("Published")]
    by: Annotated[str, About("By")]
    reason: str = optional("Reason", default="")
    rules: Annotated[dict[str, Any], About("The rules", help="The sections of the case that were locked.")]


class BidDeadline(Entered):
    round: Annotated[int, About("Round", help="Listed again when it was extended.")]
    at: Annotated[AwareDatetime, About("Set")]
    by: Annotated[str, About("By")]
    due: AwareDatetime | None = optional("Bids due")
    sealed: bool = optional("Sealed until then", default=False)
    reason: str = optional("Reason for the extension", default="")


class Receipt(Entered):
    vendor: Annotated[str, About("Vendor")]
    number: Annotated[int, About("Number", help="Each vendor's receipts count from 1.")]
    round: Annotated[int, About("Round")]
    version: Annotated[int, About("Version of the rules that it answers")]
    at: Annotated[AwareDatetime, About("Received")]
    name: Annotated[str, About("File")]
    sha256: Digest


class ReceivedFile(Receipt):
    state: FileState | None = optional("What became of it")
    offers: tuple[Key, ...] = optional("Offers read from it", default=())
    reason: str = optional("Reason for setting it aside", default="")
    by: str = optional("Set aside by", default="")


class Clarified(Entered):
    at: Annotated[AwareDatetime, About("Published")]
    question: Annotated[str, About("Question", help="As every vendor saw it.")]
    answer: Annotated[str, About("Answer")]


class Standing(Entered):
    offer: Annotated[Key, About("Offer")]
    version: Annotated[int, About("Version of the rules that it stands under")]
    basis: Annotated[str, About("How that is known")]


class EarlierOffer(Entered):
    round: Annotated[int, About("Round")]
    next_round: Annotated[int, About("Round in which it was revised")]
    terms: Annotated[dict[str, Any], About("The offer as it stood", help="In the shape of any offer.")]
    became: dict[str, Any] | None = optional(
        "The offer after this change", help="Left out where that is its next entry, or the offer now."
    )
    changed_by: Party | None = optional("Changed by")
    author: str = optional("Author", help="The vendor's receipts, or the buyer's people.", default="")


class History(Entered):
    versions: Annotated[tuple[IssuedRules, ...], Field(min_length=1), About("Versions of the rules")]
    deadlines: tuple[BidDeadline, ...] = optional("Deadlines", default=())
    receipts: tuple[ReceivedFile, ...] = optional(
        "Receipts", help="Those of a round that is still sealed are left out.", default=()
    )
    first_seen: AwareDatetime | None = optional("When a bid could first be read")
    standings: tuple[Standing, ...] = optional("The rules that each offer stands under", default=())
    earlier: tuple[EarlierOffer, ...] = optional("Offers before each change", default=())
    clarifications: tuple[Clarified, ...] = optional("Answers to vendors' questions", default=())
