"""Which parts of a case are its rules, and the record of when they were fixed and when the bids came."""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field

from tco.case.sourced import Digest
from tco.records import About, Entered, Key, canonical_json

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
    salt: Annotated[str, About("Salt", help="Hashed before the rules, and kept from vendors.")] = ""
    at: Annotated[AwareDatetime, About("Published")]
    by: Annotated[str, About("By")]
    reason: Annotated[str, About("Reason")] = ""
    rules: Annotated[dict[str, Any], About("The rules", help="The sections of the case that were locked.")]


class BidDeadline(Entered):
    round: Annotated[int, About("Round", help="Listed again when it was extended.")]
    at: Annotated[AwareDatetime, About("Set")]
    by: Annotated[str, About("By")]
    due: Annotated[AwareDatetime | None, About("Bids due")] = None
    sealed: Annotated[bool, About("Sealed until then")] = False
    reason: Annotated[str, About("Reason for the extension")] = ""


class Receipt(Entered):
    vendor: Annotated[str, About("Vendor")]
    number: Annotated[int, About("Number", help="Each vendor's receipts count from 1.")]
    round: Annotated[int, About("Round")]
    version: Annotated[int, About("Version of the rules that it answers")]
    at: Annotated[AwareDatetime, About("Received")]
    name: Annotated[str, About("File")]
    sha256: Digest


class ReceivedFile(Receipt):
    state: Annotated[FileState | None, About("What became of it")] = None
    offers: Annotated[tuple[Key, ...], About("Offers read from it")] = ()
    reason: Annotated[str, About("Reason for setting it aside")] = ""
    by: Annotated[str, About("Set aside by")] = ""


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
    became: Annotated[
        dict[str, Any] | None,
        About("The offer after this change", help="Left out where that is its next entry, or the offer now."),
    ] = None
    changed_by: Annotated[Party | None, About("Changed by")] = None
    author: Annotated[str, About("Author", help="The vendor's receipts, or the buyer's people.")] = ""


class History(Entered):
    versions: Annotated[tuple[IssuedRules, ...], Field(min_length=1), About("Versions of the rules")]
    deadlines: Annotated[tuple[BidDeadline, ...], About("Deadlines")] = ()
    receipts: Annotated[
        tuple[ReceivedFile, ...],
        About("Receipts", help="Those of a round that is still sealed are left out."),
    ] = ()
    first_seen: Annotated[AwareDatetime | None, About("When a bid could first be read")] = None
    standings: Annotated[tuple[Standing, ...], About("The rules that each offer stands under")] = ()
    earlier: Annotated[tuple[EarlierOffer, ...], About("Offers before each change")] = ()
    clarifications: Annotated[tuple[Clarified, ...], About("Answers to vendors' questions")] = ()
