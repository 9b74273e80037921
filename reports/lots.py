"""What an order gives to whom, as one table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reports.cells import numeral, share_cell
from reports.document import Cell, Number, Table, Text
from tco import numbers
from tco.findings.split import Share
from tco.words import joined, say

if TYPE_CHECKING:  # The command line loads no Django.
    from procurement.models.lots import Lot


def units_cell(lot: "Lot | Share") -> Cell:
    if not lot.shared:
        return numeral(lot.units)
    return Number(numbers.number(lot.units), note=say("one fleet")) if lot.units else Number(say("the same"))


def lots_table(lots: Sequence["Lot | Share"], currency: str) -> Table:
    costs = [lot.present_cost or 0 for lot in lots]
    split = any(lot.share < 1 for lot in lots)
    rows = (
        {
            say("Workload"): lot.workload,
            say("Offer"): Text(lot.offer, joined((lot.vendor, lot.site), " · "), strong=True),
            say("Units"): units_cell(lot),
            say("Share of demand"): share_cell(lot.share) if split else None,
            say("Present cost"): Number(numbers.whole_money(cost, currency)),
        }
        for lot, cost in zip(lots, numbers.add_up(costs, sum(costs)), strict=True)
    )
    return Table.of(rows)
