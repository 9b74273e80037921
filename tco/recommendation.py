"""Which option a workload goes to. Every page and document asks here, so they name the same one."""

from collections.abc import Iterable

from tco.ranking import names_of
from tco.records import Record
from tco.results import Option, Result
from tco.scoring.findings import top_options
from tco.wording import listed, number

Key = tuple[str, str, str | None]
"""Workload, offer and site."""


class Awarded(Record):
    """Never stored with a result, which is older than its award. Whoever shows the result adds it."""

    lots: tuple[Key, ...]
    """Within a workload, the largest share first."""
    mix: str = ""
    """The split award that they come from."""


def key(option: Option) -> Key:
    return option.workload, option.offer, option.site


def with_award(result: Result, lots: Iterable[Key], mix: str = "") -> Result:
    return result.with_detail(Awarded(lots=tuple(lots), mix=mix))


def awarded(result: Result, workload: str) -> list[Option]:
    """Several if the workload is split."""
    award, options = result.detail(Awarded), {key(each): each for each in result.of_workload(workload)}
    return [options[lot] for lot in award.lots if lot in options] if award else []


def recommended(result: Result, workload: str) -> Option | None:
    """The awarded option once there is an award, else the top score, else the cheapest that is ranked.

    Of several with the top score, it is the cheapest. None if nothing can win, or the award left it out.
    """
    found = awarded(result, workload) if result.detail(Awarded) else top_options(result, workload)
    return found[0] if found else None


def recommended_first(result: Result, workload: str) -> list[Option]:
    """Then the others by cost, with the unranked ones last."""
    first = recommended(result, workload)
    return sorted(result.ranking(workload), key=lambda option: option is not first)


def verdict(result: Result, workload: str) -> str:
    """A sentence to go before the headline on cost, where an award or the criteria decide. Else nothing."""
    options, chosen = result.of_workload(workload), recommended(result, workload)
    names = {key(option): name for option, name in zip(options, names_of(options), strict=True)}
    if award := result.detail(Awarded):
        vendors = {key(option): f"{names[key(option)]} ({option.vendor})" for option in options}
        won = listed(vendors.get(lot, lot[1]) for lot in award.lots if lot[0] == workload)
        return f"Awarded to {won}." if won else "Nothing is awarded for this workload."
    cheapest = next((option for option in options if option.rank == 1), None)
    if chosen is cheapest:
        return ""
    if chosen is None:
        return "Your criteria rule out every option, so none is recommended."
    price = f"{result.currency} {number(chosen.value('cost_per_result'))} per {chosen.result_name}"
    return f"{names[key(chosen)]} from {chosen.vendor} is recommended on your criteria, at {price}."
