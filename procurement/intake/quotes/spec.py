"""The offer that a draft is saved as."""

from typing import Any

from catalog import current
from core.forms.versions import without
from procurement.intake.quotes.draft import Draft
from tco.case.response import QUESTIONS
from tco.datasheets import find_accelerator


def offer_spec(draft: Draft) -> dict[str, Any]:
    terms, before = draft.terms, draft.revised.spec if draft.revised else {}
    system = {key: getattr(terms, key) for key in ("catalog", "accelerator", "accelerators")}
    old = before.get("system", {})
    chip = find_accelerator(old.get("accelerator", ""), current.accelerators())
    same = (chip.id if chip else old.get("accelerator")) in (None, terms.accelerator)
    same &= old.get("accelerators") in (None, terms.accelerators)
    answered = draft.quote.response if draft.quote else None
    response = before.get("response")
    if answered is not None:
        response = {key: answered[key][:10_000] for key in QUESTIONS if key in answered} | {
            "source": draft.source.name[-200:],
            "grade": "vendor_claim",
            "documents": (response or {}).get("documents"),
        }
    contract = before.get("contract", {})
    if egress := next((line for line in draft.counted if line.egress_price is not None), None):
        contract = contract | {
            "egress_price": float(egress.egress_price or 0),
            "currency": egress.quoted.currency,
        }
    shipping = without(before.get("shipping", {}), ("taxes_in_lines",))
    is_cloud, on_demand = terms.kind == "cloud", draft.main and draft.main.every == "used_hour"
    was_fixed = before.get("units") == before.get("quoted_units")
    return before | {
        **{
            key: getattr(terms, key)
            for key in ("id", "vendor", "kind", "incoterm", "delivery", "valid_until")
        },
        "site": None if is_cloud else terms.site,
        "region": {"name": terms.region, "country": terms.country} if is_cloud else None,
        "system": (old if same else {}) | system,
        "units": terms.units if terms.fixed else None if was_fixed else before.get("units"),
        "quoted_units": None if on_demand else terms.units,
        "fewer_allowed": terms.fewer_allowed or None,
        "lines": draft.offer_lines,
        "included": [category for category in terms.included or () if category not in draft.priced] or None,
        "not_applicable": draft.not_applicable or None,
        "contract": contract or None,
        "shipping": shipping | ({"taxes_in_lines": True} if terms.taxes_in_lines else {}) or None,
        "response": response,
    }
