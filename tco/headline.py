"""Who leads one workload, by how much, and how sure that is."""

from collections.abc import Iterator, Sequence

from tco.findings.analysis import Lot
from tco.market import FAR
from tco.operations import cheaper, round_down
from tco.ranking import names_of
from tco.results import Option
from tco.wording import counted, listed, number


def headline(options: Sequence[Option], currency: str, lot: Lot | None = None) -> str:
    field = _field(options)
    if not field:
        return _nobody(options)
    return f"{_lead(field, currency)} {how_sure(lot or Lot(), options, currency)}".strip()


def how_sure(lot: Lot, options: Sequence[Option], currency: str) -> str:
    """A share of draws would overstate a lead that a doubt outside the draws could overturn."""
    if doubts := open_doubts(options, currency):
        return " ".join(doubts)
    if lot.lead_holds is None or lot.rival is None:
        return ""
    rival, percent = options[lot.rival], int(round_down(lot.lead_holds * 100))
    alone = sum(option.offer == rival.offer for option in options) == 1
    name = rival.offer if alone else f"{rival.offer} ({rival.site})"
    if lot.too_close:
        return f"It is too close to call: it beats {name} in only {percent}% of simulated draws."
    if lot.lead_holds == 1:
        return "It is cheapest in every simulated draw."
    return f"It beats every other option in at least {percent}% of simulated draws."


def open_doubts(options: Sequence[Option], currency: str) -> list[str]:
    """A sentence for each that could change the winner, with the other winner."""
    if not (field := _field(options)):
        return []
    named = list(zip(options, names_of(options), strict=True))
    leader = field[0]
    return [*_unranked(named, leader, currency), *_burst(named, currency), *_prices(named, field)]


Named = Sequence[tuple[Option, str]]


def _cost(option: Option, doubt: str = "") -> float:
    """Its cost per result, if the doubt proved true."""
    found = (each.cost_per_result for each in option.doubts if each.topic == doubt)
    return next(found, option.cost_per_result)


def _field(options: Sequence[Option]) -> list[Option]:
    return sorted((option for option in options if option.rank), key=lambda option: option.rank or 0)


def _unranked(named: Named, leader: Option, currency: str) -> Iterator[str]:
    found = [
        (option, name)
        for option, name in named
        if option.rank is None and option.offer != leader.offer and option.priced
        if cheaper(_cost(option), _cost(leader))
    ]
    if not found:
        return
    # One that only lacks an answer is nearer to winning than one that fails a gate.
    option, name = min(found, key=lambda pair: (bool(pair[0].gates_in("fail")), _cost(pair[0])))
    price = f"{currency} {number(_cost(option))}"
    if failed := [gate.label.lower() for gate in option.gates_in("fail")]:
        yield f"{name} could win at {price}, but is not ranked, as it fails on {listed(failed)}."
    else:
        lacks = listed(each.label.lower() for each in (*option.missing, *option.unsaid))
        yield f"{name} could win at {price} or more, but is not ranked until it states this: {lacks}."
    if len(found) > 1:
        yield f"Unranked options that show a lower cost: {len(found)}."


def _burst(named: Named, currency: str) -> Iterator[str]:
    """The limit matters if it changes who is cheapest, among the ranked or among all that may yet be."""
    open_to_rank = [pair for pair in named if pair[0].priced and not pair[0].gates_in("fail")]
    for field in ([pair for pair in open_to_rank if pair[0].rank], open_to_rank):
        first = min((option for option, _ in field), key=_cost)
        option, name = min(field, key=lambda pair: _cost(pair[0], "opening_burst"))
        cost = _cost(option, "opening_burst")
        if option.offer != first.offer and cheaper(cost, _cost(first, "opening_burst")):
            yield "The first-token limit may bind only on a benchmark's opening burst."
            yield f"Without that limit, {name} wins at {currency} {number(cost)}."
            return


def _prices(named: Named, field: Sequence[Option]) -> Iterator[str]:
    leader, names = field[0], {id(option): name for option, name in named}
    rivals = [option for option in field if option.offer != leader.offer]
    if any(doubt.topic == "price" for doubt in leader.doubts):
        yield "Its price is far outside the market."
        if rivals:
            yield f"If that is a mistake, {names[id(rivals[0])]} may win."
    unchecked = any(doubt.topic == "unchecked_price" for doubt in leader.doubts)
    if unchecked and rivals and _cost(leader) * FAR < _cost(rivals[0]):
        yield "It costs far less than any rival, and with no rate to the dollar its price is not checked."
        yield f"If that is a mistake, {names[id(rivals[0])]} may win."
    if rivals and cheaper(_cost(rivals[0]), _cost(leader, "credit")):
        yield f"Its discount may be for another quantity, and without it {names[id(rivals[0])]} wins."
    for rival in rivals:
        if cheaper(_cost(rival, "price"), _cost(leader)):
            name = names[id(rival)]
            yield f"The price of {name} is far outside the market, and at a usual one it could win."
            return


def _lead(field: Sequence[Option], currency: str) -> str:
    leader, *others = field
    cost = _cost(leader)
    name = f"{leader.offer} from {leader.vendor}{f' at {leader.site}' if leader.site else ''}"
    price = f"{currency} {number(cost)} per {leader.result_name}"
    if not others:
        return f"{name} is the only option that can be ranked, at {price}{_open(leader)}."
    second = others[0]
    rival = second.offer if second.offer != leader.offer else f"the same offer at {second.site}"
    if second.rank == leader.rank:
        return f"{name} ties with {rival} at {price}{_open(leader)}."
    lead = f"{number((1 - cost / _cost(second)) * 100, 3)}% " if cost > 0 else ""
    return f"{name} is cheapest at {price}, {lead}below {rival}{_open(leader)}."


def _open(leader: Option) -> str:
    parts = []
    for state in ("unknown", "conditional"):
        names = [name.label.lower() for name in leader.gates_in(state)]
        if len(names) > 3:
            parts.append(f"{len(names)} of its gates are {state}")
        elif names:
            parts.append(f"its {listed(names)} {'gate is' if len(names) == 1 else 'gates are'} {state}")
    return f"; this is provisional, as {listed(parts)}" if parts else ", and passes every gate"


def _nobody(options: Sequence[Option]) -> str:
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
