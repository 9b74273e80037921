"""Orders one workload's options, and says in a sentence who leads."""

import math
from collections import Counter
from collections.abc import Sequence

from tco.results import GATES, Option
from tco.wording import counted, listed, number

TIE = 1e-9


def cheaper(cost: float, other: float) -> bool:
    """Costs within one part in 10⁹ tie."""
    return cost < other and not math.isclose(cost, other, rel_tol=TIE)


def rankable_cost(option: Option) -> float | None:
    """None for an option that is incomplete, fails a gate or has no figure."""
    return option.value("cost_per_result") if option.complete and not option.gates_in("fail") else None


def ranked(options: list[Option]) -> list[Option]:
    """In the order given. Equal costs share a rank."""
    costs = [rankable_cost(option) for option in options]
    field = [cost for cost in costs if cost is not None]
    return [
        option.model_copy(
            update={"rank": None if cost is None else 1 + sum(cheaper(other, cost) for other in field)}
        )
        for option, cost in zip(options, costs, strict=True)
    ]


def names_of(options: Sequence[Option]) -> list[str]:
    """An offer that is tried at several sites is named with its site."""
    sites = Counter((option.offer, option.workload) for option in options)
    return [f"{o.offer} at {o.site}" if sites[o.offer, o.workload] > 1 else o.offer for o in options]


def headline(options: list[Option], currency: str) -> str:
    field = sorted(
        ((cost, option) for option in options if (cost := rankable_cost(option)) is not None),
        key=lambda pair: pair[0],
    )
    if not field:
        return _nobody(options)
    (cost, leader), *others = field
    name = f"{leader.offer} from {leader.vendor}{f' at {leader.site}' if leader.site else ''}"
    price = f"{currency} {number(cost)} per {leader.result_name}"
    if not others:
        return f"{name} is the only option that can be ranked, at {price}{_open(leader)}."
    next_cost, second = others[0]
    rival = second.offer if second.offer != leader.offer else f"the same offer at {second.site}"
    if not cheaper(cost, next_cost):
        return f"{name} ties with {rival} at {price}{_open(leader)}."
    lead = f"{number((1 - cost / next_cost) * 100, 3)}% " if cost > 0 else ""
    return f"{name} is cheapest at {price}, {lead}below {rival}{_open(leader)}."


def _open(leader: Option) -> str:
    parts = []
    for state in ("unknown", "conditional"):
        names = [GATES[name].lower() for name in leader.gates_in(state)]
        if len(names) > 3:
            parts.append(f"{len(names)} of its gates are {state}")
        elif names:
            parts.append(f"its {listed(names)} {'gate is' if len(names) == 1 else 'gates are'} {state}")
    return f"; this is provisional, as {listed(parts)}" if parts else ", and passes every gate"


def _nobody(options: list[Option]) -> str:
    if not options:
        return "There are no offers to compare yet."
    failed = [option for option in options if option.gates_in("fail")]
    others = [option for option in options if not option.gates_in("fail")]
    unpriced = sum(option.value("cost_per_result") is None for option in others)
    causes = {
        "with a failed gate": len(failed),
        "without evidence to size a fleet": unpriced,
        "with costs missing": len(others) - unpriced,
    }
    counts = listed(f"{counted(count, 'option')} {cause}" for cause, count in causes.items() if count)
    return f"Nothing can be ranked yet: {counts}."
