"""What each party changed in an offer, and what that did to its cost per result."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from core.forms.versions import offer_changes
from procurement import evaluations
from procurement.intake.receipts.rounds import steps
from procurement.models import Rfp


def compared(rfp: Rfp) -> list[dict[str, Any]]:
    """`costs` come from the latest evaluation, and are None unless that is current."""
    found = steps(rfp)
    latest = evaluations.latest_finished(rfp) if found else None
    result = latest.result() if latest and evaluations.is_current(latest) else None
    rebids = result.rebids if result else None
    earlier = Counter[str]()
    rows = []
    for step in found:
        costs = [
            row.dump() | {"change_percent": None if row.change_share is None else 100 * row.change_share}
            for row in (rebids.rows if rebids else ())
            if (row.offer, row.step) == (step.key, earlier[step.key])
        ]
        earlier[step.key] += 1
        before, after = (one.spec | {"id": step.key} for one in (step.before, step.after))
        rows.append(
            {
                "offer": step.key,
                "round": step.after.round,
                "changed_by": step.after.party,
                "author": step.names,
                "from_revision": step.before.revision,
                "to_revision": step.after.revision,
                "changes": [asdict(one) for one in offer_changes(before, after, rfp.currency)],
                "costs": costs if rebids else None,
            }
        )
    return rows
