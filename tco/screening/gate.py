"""Screening's part in the export gate: whatever is unknown or undecided keeps it from passing."""

from collections.abc import Iterator, Sequence
from functools import partial

from tco.case import Case, Offer
from tco.case.screening import ListUsed, ScreenedParty, Screening
from tco.checks import Check, State
from tco.screening.matcher import can_screen
from tco.words import say

OWNERSHIP = say(
    "Only names are compared. Ownership is not checked, so a company that a listed party owns can "
    "be restricted without appearing here."
)
NO_LIST = say("Restricted-party screening is unknown: no list is loaded.")
CHECK = "screening"
STALE_DAYS = 30
ROLES = {
    "buyer": say("Buyer"),
    "vendor": say("Vendor"),
    "reseller": say("Reseller"),
    "consignee": say("Consignee"),
    "end_user": say("End user"),
    "parent": say("Parent"),
    "forwarder": say("Forwarder"),
    "other": say("Other"),
}


def parties_of(offer: Offer, buyer: str | None) -> dict[str, str]:
    """Each name to screen, with its first role."""
    named = [(offer.vendor, "vendor"), (buyer, "buyer")]
    for party in offer.export.parties if offer.export else ():
        named += [(party.name, party.role), (party.parent, "parent")]
    roles: dict[str, str] = {}
    for name, role in named:
        if name:
            roles.setdefault(name, role)
    return roles


def screened_parties(case: Case, offer: Offer) -> list[ScreenedParty]:
    """By the offer's own parties, so that one added to a case file after screening counts as unscreened."""
    found = {party.name: party for party in (case.legal.screening or Screening()).parties.get(offer.id, ())}
    roles = parties_of(offer, case.buyer.name)
    return [found.get(name) or ScreenedParty(name=name, role=role) for name, role in roles.items()]


def status(party: ScreenedParty) -> tuple[State, str]:
    verdicts = {hit.disposition.verdict if hit.disposition else None for hit in party.hits}
    if "confirmed" in verdicts:
        return "fail", say("Listed")
    if None in verdicts:
        return "conditional", say("Possible match")
    if not party.screened or not can_screen(party.name):
        return "unknown", say("Unknown")
    return "pass", say("Reviewed") if verdicts else say("No match")


def stale_lists(case: Case) -> Iterator[str]:
    for used in case.legal.screening.lists if case.legal.screening else ():
        if (case.rfp.as_of - used.date).days > STALE_DAYS:
            yield say("The screening list of {0} is over {1} days old.", used.date, STALE_DAYS)


def screening_checks(lists: Sequence[ListUsed], parties: Sequence[ScreenedParty]) -> Iterator[Check]:
    problems = [check for party in parties for check in _problems(party)]
    if not lists:
        # A confirmation outlives its list.
        yield from (check for check in problems if check.state == "fail")
        # A gate's reason is that of its worst checks, so `unknown` here would hide a licence requirement.
        yield _check("conditional", NO_LIST, say("Load the Consolidated Screening List."))
        return
    if all(used.family != "csl" for used in lists):
        reason = say("Screening against the Entity List is unknown: only OFAC's SDN list is loaded.")
        problems.append(_check("conditional", reason, say("Load the Consolidated Screening List.")))
    day = min(used.date for used in lists)
    reason = say("Screening against the list of {0} left no match open. Ownership is not checked.", day)
    yield from problems or [Check.passed(reason)]


def _problems(party: ScreenedParty) -> Iterator[Check]:
    state, _ = status(party)
    if state == "fail":
        hit = next(hit for hit in party.hits if hit.disposition and hit.disposition.verdict == "confirmed")
        reason = say(
            "Legal confirmed that {0} is a restricted party: {1}, {2}.", party.name, hit.name, hit.source
        )
        yield _check("fail", reason, say("Remove the party from the deal."))
    elif state == "conditional":
        hit = next(hit for hit in party.hits if not hit.disposition)
        reason = say("{0} may be a restricted party: {1}, {2}.", party.name, hit.name, hit.source)
        yield _check("conditional", reason, say("Ask legal to review each match."))
    elif state == "unknown":
        fix = say("Wait for screening, then evaluate again.")
        fix = fix if can_screen(party.name) else say("Give the party's name in Latin letters.")
        yield _check("conditional", say("The screening of {0} is unknown.", party.name), fix)


_check = partial(Check.of, owner="legal", name=CHECK)
