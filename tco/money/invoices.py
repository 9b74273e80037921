"""The vendor's invoices, on the day that they are paid."""

from collections.abc import Iterator

from tco.expression import Expr, added, least, month_later, most
from tco.money.bill import Bill, Cost
from tco.money.cloud import egress_costs
from tco.money.financing import financing_costs, lease_end_costs
from tco.money.leaving import exit_costs
from tco.money.lines import line_costs
from tco.money.months import DAYS_PER_INVOICE_MONTH, months_to_pay
from tco.words import say


def invoiced_costs(bill: Bill) -> Iterator[Cost]:
    """A loan is drawn when the invoice is paid, so it waits too."""
    sources = (line_costs, egress_costs, exit_costs, financing_costs, lease_end_costs)
    costs = [cost for source in sources for cost in source(bill)]
    if not months_to_pay(bill.situation):
        yield from costs
        return
    for category, capital in dict.fromkeys((cost.category, cost.capital) for cost in costs):
        due = added(cost.monthly for cost in costs if (cost.category, cost.capital) == (category, capital))
        yield bill.cost(category, say("{0}, as paid", category.label), _paid(bill, due), capital=capital)


def _paid(bill: Bill, due: Expr) -> Expr:
    """Net 45 pays half of an invoice after one month and half after two."""
    wait_months = bill.situation.of_contract("net_days", held=True) / DAYS_PER_INVOICE_MONTH
    parts = []
    for months in range(months_to_pay(bill.situation) + 1):
        parts.append(due * most(1 + least(wait_months - months, months - wait_months), 0))
        due = month_later(due)
    return added(parts)
