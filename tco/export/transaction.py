"""One shipment as the rules see it, and whether a rule's conditions hold for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from tco.case.export_rules import Eccn, EndUse, Item, Rule, RulePack, words
from tco.case.sourced import NonNegative
from tco.export.classification import STRICTEST_FIRST, Chip, classify, listed_as, names_eccn
from tco.export.countries import country_names, memberships
from tco.records import Text, advanced, optional
from tco.words import say

Code = Annotated[Text, AfterValidator(str.upper)]
"""Not checked here: a country that nobody knows is an undetermined answer, not an error."""
Codes = Annotated[tuple[Code, ...], Field(max_length=250)]


class Transaction(Chip):
    eccn: Eccn | None = optional("ECCN", help="Worked out from TPP and density, unless given.")
    destination: Code | None = optional("Destination")
    parent_hq: Code | None = optional("Country of the buyer's ultimate parent")
    recipient_hqs: Codes = advanced("Countries of consignees, end users and their parents", default=())
    other_hqs: Codes = advanced("Countries of other parties and their parents", default=())
    remote_access_countries: Codes = advanced("Countries of remote users", default=())
    end_use: EndUse | None = advanced("End use")
    d5_customer_aggregate_tpp: NonNegative | None = advanced("Capacity for D:5 or Macau customers", "TPP")
    dram_gb_s: NonNegative | None = advanced("Memory bandwidth", "GB/s")
    files_743_10_reports: bool | None = advanced("Monthly reports filed?")
    shipped_from_us: bool | None = advanced("Shipped from the United States?")
    certifications_made: bool | None = advanced("Certifications made?")
    approved_entity: bool | None = advanced("Is the recipient an approved entity?")
    vendor_notice: bool | None = advanced("Under a licence letter to the vendor?")
    customer_checks_shown: bool | None = advanced("Has the data centre shown how it checks its customers?")

    @property
    def not_for_datacentres(self) -> bool:
        return not self.datacentre

    @property
    def customer_checks_refused(self) -> bool | None:
        return None if self.customer_checks_shown is None else not self.customer_checks_shown


_CIRCUMSTANCES = {
    "files_743_10_reports": say("whether monthly reports will be filed"),
    "shipped_from_us": say("whether it ships from the United States"),
    "certifications_made": say("whether the certifications are made"),
    "approved_entity": say("whether the recipient is an approved entity"),
    "vendor_notice": say("whether the chip is under a licence letter to the vendor"),
    "customer_checks_refused": say("whether the data centre shows its customer checks"),
}


@dataclass(frozen=True)
class Matcher:
    pack: RulePack
    deal: Transaction
    _groups: dict[str, set[str]] = field(default_factory=dict)

    @cached_property
    def _by_figures(self) -> tuple[Item, ...]:
        return classify(self.pack, self.deal).items

    @cached_property
    def _by_eccn(self) -> tuple[Item, ...] | None:
        return listed_as(self.pack, self.deal.eccn, self.deal.date) if self.deal.eccn else None

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """What the item may be. Figures settle an ECCN's open tier, and overrule only a milder one."""
        listed, figures = self._by_eccn, self._by_figures
        if listed is None or self.understated:
            return figures
        return tuple(item for item in listed if item in figures) or listed

    @property
    def understated(self) -> bool:
        rank, listed = STRICTEST_FIRST.index, self._by_eccn
        return listed is not None and rank(self._by_figures[-1]) < rank(listed[0]) and listed != ("hbm",)

    @property
    def item_missing(self) -> list[str]:
        if self.deal.tpp is None:
            return [say("the ECCN or TPP")]
        return list(classify(self.pack, self.deal).missing)

    @property
    def recipients(self) -> list[str]:
        return [*filter(None, [self.deal.parent_hq]), *self.deal.recipient_hqs]

    def parties_in(self, places: str | None) -> list[str]:
        return [code for code in (*self.recipients, *self.deal.other_hqs) if self.within(code, places)]

    def within(self, country: str | None, places: str | None) -> bool:
        if country is None:
            return False
        if country not in self._groups:
            self._groups[country] = memberships(self.pack, country, self.deal.date)
        return bool(self._groups[country] & words(places))

    def is_destination(self, country: str) -> bool:
        return self.within(country, self.deal.destination) or self.within(self.deal.destination, country)

    def gaps(self) -> Iterator[str]:
        """What every answer needs."""
        deal = self.deal
        if not self.pack.rules:
            yield say("the export rules")
        if deal.destination is None:
            yield say("the destination")
        if deal.parent_hq is None:
            yield say("the country of the buyer's ultimate parent")
        for code in (deal.destination, *self.recipients, *deal.other_hqs, *deal.remote_access_countries):
            if code and code not in country_names():
                yield say("a known two-letter country code in place of {0}", code)
        if deal.eccn is None and len(self.items) > 1 and "other_chip" in self.items:
            yield from self.item_missing

    def lacks(self, rule: Rule) -> list[str] | None:
        """The facts still needed to tell whether the rule fires, or None if it is known not to."""
        lacking = []
        for holds, names in self._conditions(rule):
            if holds is False:
                return None
            lacking += names if holds is None else []
        return lacking

    def _conditions(self, rule: Rule) -> Iterator[tuple[bool | None, list[str]]]:
        deal = self.deal
        if rule.destinations:
            yield self.within(deal.destination, rule.destinations), []
        if rule.except_destinations:
            yield not self.within(deal.destination, rule.except_destinations), []
        if rule.parties:
            yield bool(self.parties_in(rule.parties)), []
        if rule.recipients:
            yield any(self.within(code, rule.recipients) for code in self.recipients), []
        if rule.remote_users:
            yield any(self.within(code, rule.remote_users) for code in deal.remote_access_countries), []
        if rule.items:
            # An uncontrolled item with no TPP is not a chip at all.
            inside = {item in rule.items for item in self.items}
            is_chip = self.items != ("other_chip",) or bool(deal.tpp)
            yield (inside.pop() and is_chip, []) if len(inside) == 1 else (None, self.item_missing)
        if rule.eccns:
            yield bool(deal.eccn and names_eccn(rule.eccns, deal.eccn)), []
        if rule.end_uses:
            yield deal.end_use and deal.end_use in rule.end_uses, [say("the end use")]
        if rule.aggregate_tpp_over is not None:
            given = deal.d5_customer_aggregate_tpp
            over = None if given is None else given > rule.aggregate_tpp_over
            yield over, [say("the capacity given to customers from D:5 or Macau")]
        for value, below, name in (
            (deal.tpp, rule.tpp_below, say("the TPP")),
            (deal.dram_gb_s, rule.dram_gb_s_below, say("the memory bandwidth")),
        ):
            if below is not None:
                yield None if value is None else value < below, [name]
        for name in rule.requires:
            yield getattr(deal, name), [_CIRCUMSTANCES.get(name, name)]
