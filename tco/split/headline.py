"""What to order for all the work, and for how much, in two sentences."""

from tco import numbers
from tco.findings.analysis import SURE_SHARE
from tco.findings.split import Mix, Share
from tco.findings.ways import Way
from tco.headline import open_doubts
from tco.operations import cheaper, round_down
from tco.results import Option, Result
from tco.words import joined, listed, say


def order_name(result: Result, mix: Mix) -> str:
    """Short enough for a table's cell."""
    shared = [lot for lot in mix.lots if lot.shared]
    parts = [say("One fleet of {0}", _offer(result, shared[0]))] if shared else []
    return joined(
        [
            *parts,
            *(say("{0} for {1}", _offer(result, lot), lot.workload) for lot in mix.lots if not lot.shared),
        ]
    )


def _offer(result: Result, lot: Share) -> str:
    alone = sum(each.offer == lot.offer for each in result.of_workload(lot.workload)) == 1
    return lot.offer if alone else say("{0} at {1}", lot.offer, lot.site)


def what_to_order(result: Result, mix: Mix) -> str:
    options, shared = {each.key: each for each in result.options}, [lot for lot in mix.lots if lot.shared]

    def bought(lot: Share) -> str:
        system = options[lot.key].system
        what = system if lot.units is None else say("{0} × {1}", lot.units, system)
        return say("{0} from {1} ({2})", what, lot.vendor, _offer(result, lot))

    parts = (
        [say("{0}, as one fleet for {1}", bought(shared[0]), listed(lot.workload for lot in shared))]
        if shared
        else []
    )
    parts += [say("{0} for {1}", bought(lot), lot.workload) for lot in mix.lots if not lot.shared]
    total = numbers.whole_money(mix.present_cost, result.currency)
    if result.award:
        left_out = listed(name for name in result.headlines if all(lot.workload != name for lot in mix.lots))
        awarded = say("Awarded: {0}. The present cost is {1}.", joined(parts, "; "), total)
        return joined((awarded, left_out and say("Nothing is awarded for {0}.", left_out)), " ")
    return say("Order {0}. The present cost is {1}.", joined(parts, "; "), total)


def against_the_rest(result: Result, mix: Mix) -> str:
    """The next best way, what splitting would save, and how sure the lead is."""
    ways = result.ways.found if result.ways else ()
    others = [way for way in ways if way.lots != mix.lots]
    said, cost = [], mix.present_cost or 0

    def gap(other: Mix) -> str:
        return numbers.whole_money(abs((other.present_cost or 0) - cost), result.currency)

    if others and {lot.workload for lot in mix.lots} == set(result.headlines):
        cheapest = min(others, key=lambda way: way.present_cost or 0)
        apart = next((way for way in others if not way.on_fleet), None)
        if cheaper(cheapest.present_cost or 0, cost):
            said.append(
                say(
                    "That is {0} more than the cheapest way: {1}.",
                    gap(cheapest),
                    order_name(result, cheapest),
                )
            )
        elif cheapest is apart:
            said.append(say("That is {0} less than the best offers for each workload apart.", gap(cheapest)))
        else:
            said.append(
                say(
                    "That is {0} less than the next best way: {1}.",
                    gap(cheapest),
                    order_name(result, cheapest),
                )
            )
    if result.award or not ways:
        return joined(said, " ")
    if ways[0].score is not None:
        said.append(say("It has the top score on your criteria."))
    elif (
        (split := result.split) and not split.unserved and cheaper(split.cheapest.present_cost or cost, cost)
    ):
        said.append(say("Splitting a workload between offers would save {0}.", gap(split.cheapest)))
    return joined([*said, _how_sure(result, ways[0]), still_open(mix)], " ")


def still_open(mix: Mix) -> str:
    names = (
        name.label.lower() for lot in mix.lots for name, gate in lot.gates.items() if gate.state != "pass"
    )
    return say("Gates still open: {0}.", gates) if (gates := listed(dict.fromkeys(names))) else ""


def _how_sure(result: Result, way: Way) -> str:
    def lower(fleet: Option) -> bool:
        return fleet.rank is None and fleet.priced and cheaper(fleet.cost_per_result, way.present_cost or 0)

    if unranked := listed(dict.fromkeys(each.offer for each in result.fleets if lower(each))):
        return say("A fleet of {0} shows a lower cost, but is not ranked.", unranked)
    if doubted := listed(
        name for name in result.headlines if open_doubts(result.of_workload(name), result.currency)
    ):
        return say("An open doubt on {0} could change this.", doubted)
    if way.spread is None or len(result.ways.found if result.ways else ()) < 2:
        return ""
    percent = int(round_down(way.spread.chance_cheapest * 100))
    if way.spread.chance_cheapest < SURE_SHARE:
        return say("It is cheapest in only {0}% of simulated draws.", percent)
    return say("It is cheapest in {0}% of simulated draws.", percent)


def why_none(result: Result) -> str:
    if unserved := listed(
        name for name in result.headlines if not any(o.rank for o in result.of_workload(name))
    ):
        return say("There is no total yet, as no offer is ranked for {0}.", unserved)
    return say(
        "There is no total, as no offers that the criteria allow fit the sites and the stock together."
    )
