"""Finance's views: owning against renting, and where a cost per result comes from."""

from itertools import accumulate, zip_longest

import numpy as np

from tco.analysis.cash import cash_flow
from tco.analysis.changes import demand_of, new_values, scaling, share_served
from tco.case.analysis import WhatIf
from tco.names import CostCategory
from tco.results import Option
from tco.words import say

_DEMANDS_TRIED = 256
_MOST_DEMAND = 100


def overtaking_month(owned: Option, rented: Option) -> float | None:
    """When owning has cost less in cash for good, between two months' totals. None if it never does."""
    saved = zip_longest(cash_flow(rented), cash_flow(owned), fillvalue=0)
    ahead = list(accumulate(rent - own for rent, own in saved))
    if ahead[-1] < 0:
        return None
    last = max((month for month, amount in enumerate(ahead) if amount < 0), default=None)
    return 0 if last is None else last + ahead[last] / (ahead[last] - ahead[last + 1])


def break_even_busy_share(owned: Option, on_demand: Option) -> float | None:
    """How busy the owned fleet must be, on average, to cost less a result from then on. None if never.

    Rent rises a whole unit at a time, so the two can cross more than once. The last crossing counts.
    """
    busy = mean_busy_share(owned)
    if not busy:
        return None
    own, rent = (scaling(o, demand_of(o), "cost_per_result", hold=True) for o in (owned, on_demand))
    most = min(1 / busy, _MOST_DEMAND)
    # Past its capacity at the peak a fleet serves no more, and gets no busier.
    most *= share_served(owned, new_values(owned, WhatIf(demand=max(most, 1))))
    low, high = most / _DEMANDS_TRIED, most
    for zoom in range(3):
        tried = np.linspace(low, high, _DEMANDS_TRIED).tolist()
        dearer = np.flatnonzero(own(tried)[0] > rent(tried)[0])
        if not zoom and not dearer.size:
            return 0
        if dearer[-1] == _DEMANDS_TRIED - 1:
            return None
        low, high = tried[dearer[-1]], tried[dearer[-1] + 1]
    return high * busy


def mean_busy_share(option: Option) -> float:
    running = [share for share in option.trace.row(option.rows["busy_share"]) if share]
    return sum(running) / len(running) if running else 0


def from_hourly_price(option: Option) -> dict[str, float] | None:
    """Parts that add up to the cost per result, starting from the price of an accelerator-hour."""
    hardware = option.value("hardware_per_accelerator_hour")
    all_in = option.value("cost_per_accelerator_hour")
    accepted = option.value("results_per_accelerator_hour")
    if hardware is None or all_in is None or accepted is None:
        return None
    in_time, quality = option.value("attainment") or 1, option.value("quality_pass_rate") or 1
    answers = 1 - (option.value("reasoning_share") or 0)
    made = accepted / (in_time * quality * answers)
    reached = {
        say("Hardware or cloud rate, flat out"): hardware / made,
        say("Every other cost"): all_in / made,
        say("Tokens that come too late"): all_in / (made * in_time),
        say("Tokens that fail the quality check"): all_in / (accepted / answers),
        say("Reasoning tokens"): all_in / accepted,
        say("Idle and spare capacity"): option.cost_per_result,
    }
    parts = dict(zip(reached, np.diff([0, *reached.values()]).tolist(), strict=True))
    return {name: part for name, part in parts.items() if abs(part) > all_in / made * 1e-12}


def difference(first: Option, second: Option) -> dict[str, float]:
    """By category, what the second costs more a result. They serve the same demand."""
    results = first.figures["present_cost"].value / first.cost_per_result
    more = {name.label: _present(second, name) - _present(first, name) for name in CostCategory}
    return {label: amount / results for label, amount in more.items() if amount}


def _present(option: Option, category: CostCategory) -> float:
    return option.categories[category].value if category in option.categories else 0
