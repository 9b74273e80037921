"""What making a site fit costs."""

from collections.abc import Iterator

from tco.money.bill import Bill, Cost


def retrofit_costs(bill: Bill) -> Iterator[Cost]:
    yield from ()
