"""What a determination answers: who gets what, where and what for, and the effect of the rules on that.

Prices, dates and a rule's wording are left out. They count only where they change which rules apply.
"""

from collections.abc import Iterator

from tco.case import Case, Offer
from tco.case.export import Party
from tco.export.decision import Decision
from tco.export.transaction import Transaction

Grounds = dict[str, str]
_RULE = "rule:"
_LABELS = {
    "vendor": "The vendor",
    "kind": "The kind of offer",
    "accelerator": "The accelerator",
    "units": "The fixed quantity",
    "eccn": "The ECCN",
    "destination": "The destination",
    "buyer": "The buyer",
    "buyer_country": "The buyer's country",
    "parent": "The country of the buyer's ultimate parent",
    "parties": "The list of parties",
    "end_use": "The end use",
    "remote_access": "Remote access",
    "flag": "The flag",
    "policy": "The review policy",
    "exception": "The licence exception",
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
        "parties": "; ".join(sorted(map(_party, offer.export.parties if offer.export else ()))),
        "end_use": deal.end_use,
        "remote_access": ", ".join(sorted(set(deal.remote_access_countries))),
        "flag": decision.label,
        "policy": decision.policy_label,
        "exception": decision.exception_label,
    }
    return {name: str(value) for name, value in facts.items() if value} | {
        f"{_RULE}{rule.id}": " ".join(filter(None, (rule.effect, rule.review_policy, rule.exception)))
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
            yield f"{label} changed from {old or 'none'} to {new or 'none'}."
        elif not old:
            yield f"The rule {rule} has begun to apply."
        elif not new:
            yield f"The rule {rule} has ceased to apply."
        else:
            yield f"The effect of the rule {rule} has changed."


def _party(party: Party) -> str:
    details = filter(None, (party.role, party.country, party.parent, party.parent_country))
    return f"{party.name} ({', '.join(details)})"
