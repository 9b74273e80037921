"""The lines that are priced per order, which an offer's lots pay once between them."""

from tco.analysis.cash import by_fiscal_year
from tco.analysis.changes import inputs_of
from tco.findings.split import Spend
from tco.money.credits import pro_rata, spread_over
from tco.operations import Value
from tco.results import Option
from tco.situation import Situation
from tco.split.problem import FREE, Pair


def order_cost(option: Option, situation: Situation) -> Pair:
    """What those lines come to."""
    if (values := _without_them(option, situation)) is None:
        return FREE
    present, capital = option.figures["present_cost"], option.figures["capital_cost"]
    return present.value - float(values[present.node]), capital.value - float(values[capital.node])


def spend(option: Option, situation: Situation, *, with_order: bool) -> dict[int, Spend]:
    if with_order or (values := _without_them(option, situation)) is None:
        return by_fiscal_year(situation.case.rfp, option)
    return by_fiscal_year(situation.case.rfp, option, lambda at: values[at].tolist())


def _without_them(option: Option, situation: Situation) -> list[Value] | None:
    """The trace's values with those lines free. None if there are none."""
    offer = situation.offer
    scaling = {*spread_over(offer), *pro_rata(offer)}
    per_order = {at for at, line in enumerate(offer.lines) if line.per == "order" and at not in scaling}
    prices = (node for node, _ in inputs_of(option).values() if "price" in node.roles)
    free = {node.key: 0.0 for node in prices if node.line in per_order}
    if not free:
        return None
    # A discount that is spread over the lines stays the same share of each.
    nodes = tuple(
        node.model_copy(update={"held": True}) if "discounted" in node.roles else node
        for node in option.trace.nodes
    )
    return option.trace.model_copy(update={"nodes": nodes}).replay(free, hold=True)
