"""Contracts, on pages that know nothing of them."""

from collections.abc import Iterable
from typing import Any

from django import template

from contracts import sections
from contracts.models import Contract
from contracts.standing import Standing, visible_to
from core.models import User
from procurement.models import Rfp
from tco.case.senders import same_vendor
from tco.contract.records import OUTCOMES
from tco.numbers import percent
from tco.words import say

register = template.Library()


def _rows(contracts: Iterable[Contract]) -> list[dict[str, Any]]:
    rows = []
    for contract in contracts:
        if contract.replaced:
            continue
        standing = Standing(contract)
        found = standing.review
        theirs = sum(step.over_term for step in found.bridge if step.owner == "vendor")
        rows.append(
            {
                "contract": contract,
                "awarded": sections.figure(found, found.awarded),
                "forecast": sections.figure(found, found.forecast),
                "unit": found.result_name,
                "answer": sections.answer(found),
                "theirs": percent(theirs / found.awarded if found.forecast and found.awarded else None, 2),
                "outcomes": [OUTCOMES[each.outcome] for each in contract.verdicts.all()],
            }
        )
    return rows


@register.inclusion_tag("procurement/contracts/list.html")
def contracts_of(user: User) -> dict[str, Any]:
    return {"title": say("Contracts"), "rows": _rows(visible_to(user))}


@register.inclusion_tag("procurement/contracts/list.html")
def vendor_record(user: User, rfp: Rfp, vendor: str) -> dict[str, Any]:
    """Only from RFPs that the reader is a member of."""
    others = (each for each in visible_to(user).exclude(rfp=rfp) if same_vendor(vendor, each.vendor))
    return {"title": say("This vendor's record"), "rows": _rows(others)}
