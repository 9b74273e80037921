"""What failed units cost while they wait to be replaced."""

from collections.abc import Iterator

from tco.money.bill import Bill, Cost


def downtime_costs(bill: Bill) -> Iterator[Cost]:
    yield from ()
