"""One workload's options, worked out and ranked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tco.case import Case, Workload
from tco.problems import BadInput
from tco.ranking import ranked
from tco.results import Option
from tco.situation import Situation, situations


def options_for(
    case: Case,
    workload: Workload,
    work: Callable[[Situation], Option],
    starting: Callable[[int], object] | None = None,
) -> list[Option]:
    """In the case's order. `starting` hears each offer's position."""
    field: list[Option] = []
    for index, offer in enumerate(case.offers):
        if starting:
            starting(index)
        with in_offer(index):
            field += map(work, situations(case, offer, workload))
    return ranked(field)


@contextmanager
def in_offer(index: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise error.within(f"offers.{index}") from None
