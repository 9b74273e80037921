"""Freight, duties and taxes that the buyer bears."""

from collections.abc import Iterator

from tco.money.bill import Bill, Cost


def import_costs(bill: Bill) -> Iterator[Cost]:
    yield from ()
