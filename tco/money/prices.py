"""What one price line charges, in the RFP's currency, before any question of when."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from tco.case import Line
from tco.case.contracts import LineTerms
from tco.expression import Expr, added, at_most, choose, least, most, step
from tco.inputs import Inputs
from tco.money.credits import category_of, pro_rata, spread_over
from tco.money.months import SOURCE
from tco.names import CostCategory
from tco.situation import Situation, remembered
from tco.words import say, spelled

_EVERY = {
    "once": say("once"),
    "year": say("a year"),
    "month": say("a month"),
    "hour": say("an hour"),
    "used_hour": say("a used hour"),
}
_NO_TERMS = LineTerms()


@dataclass(frozen=True)
class Price:
    situation: Situation
    index: int
    line: Line
    share_off: Expr | None = None
    """What discounts on the whole order take off this line."""
    shared_by: Expr | None = None
    """The quoted units, where the line's amounts are for all of them and `line` is per unit."""

    @property
    def name(self) -> str:
        return say("Line {0}, {1}", self.index + 1, self.line.description or spelled(self.line.category))

    @property
    def category(self) -> CostCategory:
        return CostCategory(self.line.category)

    @property
    def terms(self) -> LineTerms:
        return self.line.terms or _NO_TERMS

    def term(self, field: str, *, held: bool = False) -> Expr | None:
        if getattr(self.terms, field) is None:
            return None
        label = say("{0}: {1}", self.name, self.terms.about(field).label.lower())
        return self._of_terms(field, label, held=held)

    def counted(self, units: Expr) -> Expr:
        """Units or unit-hours, in what the line is priced per."""
        return units * self.situation.accelerators_per_unit if self.line.per == "accelerator" else units

    def each(self, count: Expr | None = None) -> Expr:
        """The net price of one. With tiers, it is the average over `count`."""
        if self.terms.tiers and count is not None:
            average = self.of(count) / count
            return step(say("{0}: average price", self.name), average, self.situation.currency, SOURCE)
        return self._net(self._amount)

    def of(self, count: Expr) -> Expr:
        """The net price of `count`, through the tiers."""
        charge = self._amount * count
        if self.terms.tiers:
            charge += added(self._tier_change(index, count) for index in range(len(self.terms.tiers)))
        return self._net(charge)

    def stated(self, field: str) -> Expr | None:
        """A renewal or overage amount, which the discount and the tiers leave alone."""
        amount = self.term(field)
        return None if amount is None else self._converted(amount)

    def escalated(self, row: Expr, years: Expr) -> Expr:
        escalator = self.term("escalator")
        return row if escalator is None else row * (1 + escalator) ** years

    @cached_property
    def _of_line(self) -> Inputs:
        inputs = self.situation.of_offer.within(self.line, f"lines.{self.index}", line=self.index)
        return inputs.priced_in(self.line.currency)

    @cached_property
    def _of_terms(self) -> Inputs:
        return self._of_line.within(self.terms, "terms")

    @cached_property
    def _amount(self) -> Expr:
        per, every = spelled(self.line.per if self.shared_by is None else "order"), _EVERY[self.line.every]
        return self._of_line("amount", say("{0}: price per {1}, {2}", self.name, per, every))

    def _net(self, amount: Expr) -> Expr:
        discount = self.term("discount")
        net = self._converted(amount if discount is None else amount * (1 - discount))
        return net if self.share_off is None else net * (1 - self.share_off)

    def _converted(self, amount: Expr) -> Expr:
        price = self.situation.converted(amount, self.line.currency)
        if self.shared_by is not None:
            price /= self.shared_by
        if self.line.quantity == 1:
            return price
        return price * self._of_line("quantity", say("{0}: quantity", self.name), held=True)

    def _tier_change(self, index: int, count: Expr) -> Expr:
        tier = self._of_terms.within(self.terms.tiers[index], f"tiers.{index}")
        name = say("{0}, tier {1}", self.name, index + 1)
        first = tier("first", say("{0}: from", name), held=True)
        last = tier.maybe("last", say("{0}: to", name), held=True)
        if self.terms.graduated:
            priced = most((count if last is None else least(count, last)) - (first - 1), 0)
        else:
            priced = count * at_most(first, count)
            if last is not None:
                # Hours are not whole, so a tier runs until the next whole number starts.
                priced *= 1 - at_most(last + 1, count)
        return (tier("amount", say("{0}: price", name)) - self._amount) * priced


@remembered
def prices(situation: Situation) -> list[Price]:
    """A discount on the quoted order becomes a share off the lines that it discounts, so it scales."""
    offer, spread = situation.offer, spread_over(situation.offer)
    listed = [
        Price(situation, index, line.model_copy(update={"category": category_of(offer, line)}))
        for index, line in enumerate(offer.lines)
    ]
    for index in pro_rata(offer):
        line = listed[index].line.model_copy(update={"per": "unit"})
        listed[index] = Price(situation, index, line, shared_by=situation.of_offer("quoted_units", held=True))
    shares: dict[int, list[Expr]] = defaultdict(list)
    for credit, targets in spread.items():
        share = _share_off(listed[credit], [listed[index] for index in targets])
        for index in targets:
            shares[index].append(share)
    return [
        replace(price, share_off=added(shares[price.index])) if price.index in shares else price
        for price in listed
        if price.index not in spread
    ]


def _share_off(credit: Price, charges: list[Price]) -> Expr:
    situation = credit.situation
    units = situation.of_offer("quoted_units", held=True)
    amounts = (each.each() if each.line.per == "order" else each.of(each.counted(units)) for each in charges)
    label = say("{0}: what it discounts", credit.name)
    quoted = step(label, added(amounts), situation.currency, SOURCE, roles=("discounted",))
    share = choose(at_most(quoted, 0), 0, -credit.each() / quoted)
    return step(say("{0}: share off", credit.name), share, "share", SOURCE)
