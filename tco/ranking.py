"""Orders one workload's options."""

from collections import Counter
from collections.abc import Sequence

from tco.names import Lack, Omission
from tco.operations import cheaper
from tco.results import Option
from tco.words import listed, say


def rankable_cost(option: Option) -> float | None:
    """None for an option that is incomplete, fails a gate or has no figure."""
    return option.value("cost_per_result") if option.complete and not option.gates_in("fail") else None


def frankest(options: Sequence[Option], silent: Option, topic: Omission) -> int | None:
    """The position of the rival, with all its costs priced, that states the heaviest burden on a topic."""
    stating = (
        at
        for at, rival in enumerate(options)
        if topic in rival.stated and rival.offer != silent.offer and not rival.missing
    )
    return max(stating, key=lambda at: options[at].stated[topic], default=None)


def ranked(options: Sequence[Option]) -> list[Option]:
    """In the order given. Equal costs share a rank, and silence on what a rival states earns none."""
    judged = []
    for option in options:
        unsaid = tuple(topic for topic in option.silent if frankest(options, option, topic) is not None)
        judged.append(option.model_copy(update={"unsaid": unsaid}))
    return by_cost(judged)


def by_cost(judged: Sequence[Option]) -> list[Option]:
    costs = [rankable_cost(option) for option in judged]
    field = [cost for cost in costs if cost is not None]
    ranks = [None if cost is None else 1 + sum(cheaper(other, cost) for other in field) for cost in costs]
    return [option.model_copy(update={"rank": rank}) for option, rank in zip(judged, ranks, strict=True)]


def names_of(options: Sequence[Option]) -> list[str]:
    """An offer that is tried at several sites is named with its site."""
    sites = Counter((option.offer, option.workload) for option in options)
    return [
        say("{0} at {1}", o.offer, o.site) if sites[o.offer, o.workload] > 1 else o.offer for o in options
    ]


def unpriced(categories: Sequence[Lack]) -> str:
    return say("No price is given for {0}.", listed(name.label.lower() for name in categories))
