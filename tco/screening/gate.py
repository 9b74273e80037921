"""Screening's part in the export gate: whatever is unknown or undecided keeps it from passing."""

from collections.abc import Iterator, Sequence

from tco.case import Case, Offer
from tco.case.screening import ListUsed, ScreenedParty, Screening
from tco.checks import Check, State
from tco.screening.matcher import can_screen

OWNERSHIP = (
    "Only names are compared. Ownership is not checked, so a company that a listed party owns can be "
    "restricted without appearing here."
)
NO_LIST = "Restricted-party screening is unknown: no list is loaded."
CHECK = "screening"
STALE_DAYS = 30
ROLES = {
    "buyer": "Buyer",
    "vendor": "Vendor",
    "reseller": "Reseller",
    "consignee": "Consignee",
    "end_user": "End user",
    "parent": "Parent",
    "forwarder": "Forwarder",
    "other": "Other",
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
        return "fail", "Listed"
    if None in verdicts:
        return "conditional", "Possible match"
    if not party.screened or not can_screen(party.name):
        return "unknown", "Unknown"
    return "pass", "Reviewed" if verdicts else "No match"


def stale_lists(case: Case) -> Iterator[str]:
    for used in case.legal.screening.lists if case.legal.screening else ():
        if (case.rfp.as_of - used.date).days > STALE_DAYS:
            yield f"The screening list of {used.date} is over {STALE_DAYS} days old."


def screening_checks(lists: Sequence[ListUsed], parties: Sequence[ScreenedParty]) -> Iterator[Check]:
    problems = [check for party in parties for check in _problems(party)]
    if not lists:
        # A confirmation outlives its list.
        yield from (check for check in problems if check.state == "fail")
        # A gate's reason is that of its worst checks, so `unknown` here would hide a licence requirement.
        yield _check("conditional", NO_LIST, "Load the Consolidated Screening List.")
        return
    if all(used.family != "csl" for used in lists):
        reason = "Screening against the Entity List is unknown: only OFAC's SDN list is loaded."
        problems.append(_check("conditional", reason, "Load the Consolidated Screening List."))
    day = min(used.date for used in lists)
    reason = f"Screening against the list of {day} left no match open. Ownership is not checked."
    yield from problems or [Check.passed(reason)]


def _problems(party: ScreenedParty) -> Iterator[Check]:
    state, _ = status(party)
    if state == "fail":
        hit = next(hit for hit in party.hits if hit.disposition and hit.disposition.verdict == "confirmed")
        reason = f"Legal confirmed that {party.name} is a restricted party: {hit.name}, {hit.source}."
        yield _check("fail", reason, "Remove the party from the deal.")
    elif state == "conditional":
        hit = next(hit for hit in party.hits if not hit.disposition)
        reason = f"{party.name} may be a restricted party: {hit.name}, {hit.source}."
        yield _check("conditional", reason, "Ask legal to review each match.")
    elif state == "unknown":
        fix = "Wait for screening, then evaluate again."
        fix = fix if can_screen(party.name) else "Give the party's name in Latin letters."
        yield _check("conditional", f"The screening of {party.name} is unknown.", fix)


def _check(state: State, reason: str, fix: str) -> Check:
    return Check(state=state, reason=reason, fix=fix, owner="legal", name=CHECK)
