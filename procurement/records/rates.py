"""The rates that an RFP's prices need. It keeps its own copy, so a later import changes no result."""

from collections.abc import Iterator
from typing import Any

from catalog.rates.lookup import Quote, Rates
from core import audit
from procurement.models import Rfp


def currencies_in(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from [value] if key == "currency" and isinstance(value, str) else currencies_in(value)
    elif isinstance(data, list):
        for value in data:
            yield from currencies_in(value)


def as_rate(quote: Quote) -> dict[str, Any]:
    """A `tco.case.rfp.Rate`."""
    return {"rate": float(f"{quote.rate:.10g}"), "date": quote.date.isoformat(), "source": quote.source[:500]}


def take_missing(rfp: Rfp, data: dict[str, Any]) -> bool:
    """Inside `locked`: copy the fresh catalog rates that the case `data` lacks. False if there were none."""
    held = rfp.spec.get("fx", {})
    priced = [data.get(section) for section in ("sites", "workloads", "offers")]
    if not (missing := sorted(set(currencies_in(priced)) - {rfp.currency, *held})):
        return False
    day = rfp.record().as_of
    rates = Rates.on(day)
    quotes = (rates.quote(currency, rfp.currency) for currency in missing)
    if taken := {quote.currency: as_rate(quote) for quote in quotes if quote and not quote.stale_on(day)}:
        before = rfp.terms
        rfp.spec, rfp.version = rfp.spec | {"fx": held | taken}, rfp.version + 1
        rfp.save(update_fields=["spec", "version"])
        audit.record(None, "rfp.changed", rfp.scope, rfp, before, rfp.terms)
    return bool(taken)
