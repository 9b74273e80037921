"""What is paid, and when. Every cash total is a sum of these rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from tco.case import Rfp
from tco.case.finance import Budget
from tco.findings.split import Spend
from tco.names import CostCategory
from tco.results import Option
from tco.timeline import months_after

Rows = Callable[[int], Sequence[float]]
"""Gives the months of a node in an option's trace."""
_NOISE = 1e-6


def cash_flow(option: Option) -> tuple[float, ...]:
    """What is paid in each month, less what comes back."""
    rows = map(option.trace.row, option.monthly_costs.values())
    return tuple(map(sum, zip(*rows, strict=True))) or option.trace.row(option.rows["cost"])


def by_fiscal_year(rfp: Rfp, option: Option, row: Rows | None = None) -> dict[int, Spend]:
    """By the day of payment: month m is paid m months after the start."""
    row, first_month = row or option.trace.row, (rfp.budget or Budget()).first_month
    paid = {name: row(at) for name, at in option.monthly_costs.items()}
    years = defaultdict[int, dict[str, float]](lambda: defaultdict(float))
    resale = paid.pop(CostCategory.RESIDUAL, None)
    for month, capital in enumerate(row(option.rows["capital"])):
        day, amounts = months_after(rfp.start, month), [each[month] for each in paid.values()]
        capex = max(capital, 0)
        opex = max(sum(amount for amount in amounts if amount > 0) - capex, 0)
        parts = {"capex": capex, "opex": opex, "refunds": sum(amounts) - capex - opex}
        spend = years[day.year + (1 < first_month <= day.month)]
        for kind, amount in (parts | {"resale": resale[month] if resale else 0}).items():
            spend[kind] += amount if abs(amount) > _NOISE else 0
    return {year: Spend(**spend) for year, spend in years.items()}
