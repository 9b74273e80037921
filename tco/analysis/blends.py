"""The ways to reserve a base from a vendor and buy the rest on demand, each as an offer."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from tco.analysis.break_even import binds
from tco.case import Line, Offer
from tco.case.contracts import Contract
from tco.money.credits import lump_sums
from tco.results import Option
from tco.situation import Situation


@dataclass(frozen=True)
class Blend:
    reserved: int
    on_demand: int
    """The positions of the options that the two prices come from."""
    place: Situation
    """With the blended offer."""
    term_months: int
    renewed: bool
    least_units: int
    most_units: int | None


def blends(places: Sequence[Situation], options: Sequence[Option]) -> Iterator[list[Blend]]:
    """One list for each system that a vendor sells both ways in one region."""
    groups: dict[Hashable, list[int]] = {}
    for at, place in enumerate(places):
        if place.offer.kind == "cloud":
            groups.setdefault(_goods(place), []).append(at)
    for group in groups.values():
        free = [at for at in group if options[at].rank and not binds(places[at].offer)]
        cheapest = min(free, key=lambda at: options[at].cost_per_result, default=None)
        found: list[Blend] = []
        for at in group:
            offer = places[at].offer
            if offer.reserved_units:
                found += _terms(places[at], at, at, ())
            elif offer.is_reservation and not offer.is_on_demand and cheapest is not None:
                found += _terms(places[at], at, cheapest, _burst_lines(offer, places[cheapest].offer))
        if found:
            yield found


def without_base(place: Situation) -> Situation:
    """An offer that has a burst price, with nothing reserved."""
    offer = place.offer
    assert offer.contract is not None
    contract = offer.contract.model_copy(update={"reserved_units": None, "may_sublet": False})
    lines = tuple(line for line in offer.lines if not line.is_rent)
    changes = {"lines": lines, "contract": contract, "units": None}
    return replace(place, offer=offer.model_copy(update=changes))


def _goods(place: Situation) -> Hashable:
    chip = place.accelerator.id if place.accelerator else place.system.accelerator
    return place.offer.vendor.casefold(), (place.place or "").casefold(), chip, place.system.accelerators


def _burst_lines(reserved: Offer, on_demand: Offer) -> tuple[Line, ...]:
    """A licence that only the on-demand offer meters is part of the price of its hours."""
    metered = {line.category for line in reserved.lines if line.every == "used_hour"}
    return tuple(
        line.model_copy(update={"category": "hardware"})
        for line in on_demand.lines
        if line.every == "used_hour" and line.category not in metered
    )


def _terms(place: Situation, at: int, on_demand: int, burst: tuple[Line, ...]) -> Iterator[Blend]:
    """Only a quoted term has a price. One that ends early is renewed as quoted, or gives way to on demand."""
    offer, horizon = place.offer, place.case.rfp.months
    stated = [line.terms for line in offer.lines if line.is_rent and line.terms]
    term = min((each.term_months for each in stated if each.term_months), default=horizon)
    least, most = _sizes(offer)
    contract = (offer.contract or Contract()).model_copy(update={"reserved_units": least})
    ways = {False: offer.lines if term >= horizon else tuple(map(_lapsing, offer.lines))}
    if term < horizon and any(each.renewal_amount is not None for each in stated):
        ways[True] = offer.lines
    for renewed, lines in ways.items():
        blended = offer.model_copy(update={"lines": (*lines, *burst), "contract": contract, "units": None})
        yield Blend(at, on_demand, replace(place, offer=blended), term, renewed, least, most)


def _sizes(offer: Offer) -> tuple[int, int | None]:
    """The smallest and the largest base that the quote has a price for."""
    if offer.reserved_units:
        if any(line.is_rent and line.is_charge and line.per != "order" for line in offer.lines):
            return max(min(offer.minimum_units, offer.reserved_units), 1), offer.units
        return offer.reserved_units, offer.reserved_units
    if fixed := offer.units or (offer.quoted_units if lump_sums(offer) else None):
        return fixed, fixed
    return max(offer.minimum_units, 1), None


def _lapsing(line: Line) -> Line:
    if not (line.is_rent and line.terms):
        return line
    return line.model_copy(update={"terms": line.terms.model_copy(update={"renewal_amount": None})})
