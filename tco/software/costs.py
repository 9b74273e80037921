"""What porting and a second back end cost."""

from collections.abc import Iterator

from tco.money.bill import Bill, Cost


def porting_costs(bill: Bill) -> Iterator[Cost]:
    yield from ()
