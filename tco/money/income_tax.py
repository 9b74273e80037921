"""Income tax saved. An asset's price is paid once, as cash; depreciation only says when it is deducted."""

import math
from collections.abc import Iterator, Sequence

from tco.case.finance import IncomeTax
from tco.expression import Expr, added, least, total
from tco.inputs import Inputs
from tco.money.bill import Bill, Cost
from tco.money.financing import is_borrowed
from tco.names import CostCategory
from tco.words import say

SOURCE = say("Method: after tax")


def macrs_shares(years: int) -> list[float]:
    """Double declining balance from half a first year, then straight line once that is faster."""
    shares = [1 / years]
    for year in range(1, years + 1):
        left, years_left = 1 - math.fsum(shares), years + 0.5 - year
        shares.append(min(left, left * max(2 / years, 1 / years_left)))
    return shares


def tax_saved(bill: Bill, costs: Sequence[Cost]) -> Expr | None:
    """A row; None without a tax rate."""
    situation, tax = bill.situation, bill.situation.case.rfp.tax
    if tax is None:
        return None
    inputs, financing = situation.of_rfp.within(tax, "tax"), situation.offer.financing
    # The discount rate is an after-tax cost of capital, so it already holds the relief on interest.
    loan = financing is not None and financing.kind == "loan"
    counted = [cost for cost in costs if not (loan and cost.category == CostCategory.FINANCING)]
    deducted = [cost.monthly for cost in counted if not cost.capital or is_borrowed(cost)]
    if capital := [cost.monthly for cost in counted if cost.capital and not is_borrowed(cost)]:
        deducted.append(_depreciation(bill, added(capital), list(_shares(tax, inputs))))
    row = inputs("rate") * added([0 * bill.months.number, *deducted])
    return bill.amount(say("Income tax saved, by month"), row, SOURCE)


def _shares(tax: IncomeTax, inputs: Inputs) -> Iterator[Expr]:
    if tax.depreciation == "custom":
        for index, allowance in enumerate(tax.schedule):
            label = say("Written off in year {0}", index + 1)
            yield inputs.within(allowance, f"schedule.{index}")("share", label, held=True)
        return
    if tax.depreciation == "macrs":
        shares, source = macrs_shares(tax.years), say("MACRS over {0} years, half-year convention", tax.years)
    else:
        shares, source = [1 / tax.years] * tax.years, say("Straight line over {0} years", tax.years)
    for year, share in enumerate(shares, 1):
        label = say("Written off in year {0}", year)
        yield inputs.found(f"year.{year}", label, share, "share", source, "independent", held=True)


def _depreciation(bill: Bill, capital: Expr, shares: list[Expr]) -> Expr:
    """At each year's end. What is left is written off at the horizon, where a resale is taxed in full."""
    months, rows = bill.months, []
    for year in range(math.ceil(len(months.number.value) / 12)):
        spent = total(capital * months.between(12 * year, 12 * year + 11))
        when = (
            share * months.only(least(12 * (year + age), months.horizon))
            for age, share in enumerate(shares, 1)
        )
        rows.append(bill.amount(say("Capital spent in year {0}", year + 1), spent, SOURCE) * added(when))
    return bill.amount(say("Depreciation, by month"), added(rows), SOURCE)
