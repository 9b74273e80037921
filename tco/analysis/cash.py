"""What is paid, and when. Every cash total is a sum of these rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from tco.case import Rfp
from tco.case.budget import Budget
from tco.records import Record
from tco.results import Option
from tco.timeline import months_after

Rows = Callable[[int], Sequence[float]]
"""Gives the months of a node in an option's trace."""
_NOISE = 1e-6


class Spend(Record):
    capex: float = 0
    opex: float = 0
    refunds: float = 0
    """Such as a rebate. Like resale it is negative, and frees no budget."""
    resale: float = 0


def _paid(option: Option, row: Rows) -> dict[str, Sequence[float]]:
    # Results of method 2 hold the floor for lateness among their months, though nobody is paid it.
    return {name: row(at) for name, at in option.monthly_costs.items() if name != "lateness_floor"}


def cash_flow(option: Option) -> tuple[float, ...]:
    """What is paid in each month, less what comes back."""
    rows = _paid(option, option.trace.row).values()
    return tuple(map(sum, zip(*rows, strict=True))) or option.trace.row(option.rows["cost"])


def by_fiscal_year(rfp: Rfp, option: Option, row: Rows | None = None) -> dict[int, Spend]:
    """By the day of payment: month m is paid m months after the start."""
    row, first_month = row or option.trace.row, (rfp.budget or Budget()).first_month
    paid, years = _paid(option, row), defaultdict[int, dict[str, float]](lambda: defaultdict(float))
    resale = paid.pop("residual", None)
    for month, capital in enumerate(row(option.rows["capital"])):
        day, amounts = months_after(rfp.start, month), [each[month] for each in paid.values()]
        capex = max(capital, 0)
        opex = max(sum(amount for amount in amounts if amount > 0) - capex, 0)
        parts = {"capex": capex, "opex": opex, "refunds": sum(amounts) - capex - opex}
        spend = years[day.year + (1 < first_month <= day.month)]
        for kind, amount in (parts | {"resale": resale[month] if resale else 0}).items():
            spend[kind] += amount if abs(amount) > _NOISE else 0
    return {year: Spend(**spend) for year, spend in years.items()}
