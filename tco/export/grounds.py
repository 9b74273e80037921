"""What a determination answers: who gets what, where and what for, and the effect of the rules on that.

Prices, dates and a rule's wording are left out. They count only where they change which rules apply.
"""

from collections.abc import Iterator

from tco.case import Case, Offer
from tco.case.export import Party
from tco.export.decision import Decision
from tco.export.transaction import Transaction
from tco.words import joined, say

Grounds = dict[str, str]
_RULE = "rule:"
_LABELS = {
    "vendor": say("The vendor"),
    "kind": say("The kind of offer"),
    "accelerator": say("The accelerator"),
    "units": say("The fixed quantity"),
    "eccn": say("The ECCN"),
    "destination": say("The destination"),
    "buyer": say("The buyer"),
    "buyer_country": say("The buyer's country"),
    "parent": say("The country of the buyer's ultimate parent"),
    "parties": say("The list of parties"),
    "end_use": say("The end use"),
    "remote_access": say("Remote access"),
    "flag": say("The flag"),
    "policy": say("The review policy"),
    "exception": say("The licence exception"),
}


def grounds_of(case: Case, offer: Offer, chip: str | None, deal: Transaction, decision: Decision) -> Grounds:
    facts = {
        "vendor": offer.vendor,
        "kind": offer.kind,
        "accelerator": chip or (offer.system and offer.system.accelerator),
        "units": offer.units,
        "eccn": deal.eccn,
        "destination": deal.destination,
        "buyer": case.buyer.name,
        "buyer_country": case.buyer.country,
        "parent": deal.parent_hq,
        "parties": joined(sorted(map(_party, offer.export.parties if offer.export else ())), "; "),
        "end_use": deal.end_use,
        "remote_access": joined(sorted(set(deal.remote_access_countries))),
        "flag": decision.label,
        "policy": decision.policy_label,
        "exception": decision.exception_label,
    }
    return {name: f"{value}" for name, value in facts.items() if value} | {
        f"{_RULE}{rule.id}": joined((rule.effect, rule.review_policy, rule.exception), " ")
        for rule in decision.fired
    }


def changes(before: Grounds, now: Grounds) -> Iterator[str]:
    """A sentence for each difference."""
    for name in (*_LABELS, *sorted((before.keys() | now.keys()) - _LABELS.keys())):
        old, new = before.get(name, ""), now.get(name, "")
        if old.casefold() == new.casefold():
            continue
        label, rule = _LABELS.get(name), name.removeprefix(_RULE)
        if label:
            yield say("{0} changed from {1} to {2}.", label, old or say("none"), new or say("none"))
        elif not old:
            yield say("The rule {0} has begun to apply.", rule)
        elif not new:
            yield say("The rule {0} has ceased to apply.", rule)
        else:
            yield say("The effect of the rule {0} has changed.", rule)


def _party(party: Party) -> str:
    details = filter(None, (party.role, party.country, party.parent, party.parent_country))
    return say("{0} ({1})", party.name, joined(details))
