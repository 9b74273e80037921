"""What each round changed in an offer, and what that did to its cost per result."""

from dataclasses import asdict
from typing import Any

from core.forms.versions import offer_changes
from procurement import evaluations
from procurement.models import Rfp
from procurement.vendors.rounds import steps
from tco.rounds import Rebids


def compared(rfp: Rfp) -> list[dict[str, Any]]:
    """`costs` come from the latest evaluation, and are None unless that is current."""
    found = steps(rfp)
    latest = evaluations.latest_finished(rfp) if found else None
    result = latest.result() if latest and evaluations.shows_as_current(latest) else None
    rebids = result.detail(Rebids) if result else None
    return [
        {
            "offer": step.key,
            "round": step.next_round,
            "from_revision": step.before.number,
            "to_revision": step.after.number,
            "changes": [
                asdict(one) for one in offer_changes(step.before.spec, step.after.spec, rfp.currency)
            ],
            "costs": None
            if rebids is None
            else [
                row.dump() | {"change_percent": None if row.change_share is None else 100 * row.change_share}
                for row in rebids.rows
                if (row.offer, row.round) == (step.key, step.next_round)
            ],
        }
        for step in found
    ]
