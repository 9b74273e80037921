"""Flag a hardware price that is far from the catalog's."""

from collections.abc import Sequence

from procurement.quotes.basis import DraftLine
from tco.case.rfp import Rfp
from tco.datasheets import SystemSheet

_FAR = 2.5
"""Allows for import taxes or a volume discount, and is well inside the 8 of a node taken for a GPU."""
_ANY_ACCELERATOR_USD = (3_000.0, 110_000.0)
_PAYBACK_YEARS = (0.25, 10)
_A_YEAR = {"year": 1, "month": 12, "hour": 8760, "used_hour": 8760}


def usd_rate(terms: Rfp, currency: str | None, typed_rate: float | None) -> float | None:
    rates = {code: rate.rate for code, rate in terms.fx.items()} | {terms.currency: 1.0}
    rate = rates.get(currency or "", typed_rate)
    if currency == "USD":
        return 1.0
    return rate / rates["USD"] if rate and "USD" in rates else None


def price_flag(
    line: DraftLine,
    usd: float,
    accelerator: str,
    accelerators: int,
    units: int,
    systems: Sequence[SystemSheet],
) -> str | None:
    if line.amount is None:
        return None
    shared_by = {"order": units * accelerators, "unit": accelerators, "accelerator": 1}[line.per]
    each = float(line.amount * line.quantity) * usd / shared_by
    listed = [
        price / system.accelerators
        for system in systems
        for price in (system.price_low_usd, system.price_high_usd)
        if price and system.accelerators and system.accelerator == accelerator
    ] or _ANY_ACCELERATOR_USD
    low, high = min(listed), max(listed)
    if line.every == "once":
        if low / _FAR <= each <= high * _FAR:
            return None
        return (
            f"It comes to USD {each:,.0f} an accelerator, far from the USD {low:,.0f} to {high:,.0f} "
            f"that such systems list at. "
            "Check whether the price is for one accelerator or a whole unit."
        )
    hourly = each * _A_YEAR[line.every] / 8760
    lowest, highest = low / 8760 / _PAYBACK_YEARS[1], high / 8760 / _PAYBACK_YEARS[0]
    if lowest <= hourly <= highest:
        return None
    return (
        f"It comes to USD {hourly:,.2f} an accelerator-hour, outside the USD {lowest:,.2f} to "
        f"{highest:,.2f} that the hardware's price suggests. "
        "Check whether the price is for one accelerator or a whole unit, and for one period or the "
        "whole term."
    )
