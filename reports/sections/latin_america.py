"""The Latin America appendix: each offer across five countries, then each country with every offer."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reports.cells import NOT_KNOWN, Cells, grouped, section
from reports.document import Badge, Block, Bullets, Cell, Heading, Number, Paragraph, Table, Text
from reports.sections.landed import BASES, CAUTION, amount, marked, understated
from tco import numbers
from tco.case import Case, Offer
from tco.case.tariffs import LATIN_AMERICA, Hub
from tco.export.decision import outcome_label
from tco.export.standing import STATUSES
from tco.landed.findings import SETTLED, Destination, Total
from tco.landed.terms import shipping
from tco.numbers import counted
from tco.results import Option
from tco.supply.stock import same
from tco.words import joined, long_date, say

_INDICATIVE = say(
    "The quote gives no customs value, so its price stands in for one. Where that price already "
    "holds duties, amounts marked as about are too high."
)
_HUB = {
    "power_usd_kwh": say("Business power (USD/kWh)"),
    "voltage": say("Mains, single / three phase (V)"),
    "frequency_hz": say("Frequency (Hz)"),
    "altitude_m": say("Altitude (m)"),
    "carbon_g_kwh": say("Grid carbon (g CO2/kWh)"),
}


@dataclass(frozen=True)
class _Placed:
    """One option in one country."""

    cells: Cells
    option: Option
    offer: Offer
    place: Destination

    def flag(self, note: str = "") -> Badge:
        status = self.place.export_status
        outcome = outcome_label(self.place.export_outcome, unknown=self.place.export_state == "unknown")
        if status in (None, "undecided"):
            return Badge(self.place.export_state, outcome, note)
        return Badge(self.place.export_state, STATUSES[status], note or outcome)

    def licence(self) -> Cell:
        case = self.cells.case
        country = self.offer.region.country if self.offer.region else self.place.country
        stages = [each.stage_on(case.rfp.as_of) for each in case.legal.licences_for(self.offer.id, country)]
        return joined(dict.fromkeys(stages)) or Text(say("none on record"), muted=True)

    def cash(self) -> Cell:
        landed = self.option.landed
        if self._settled and landed:
            return Text(BASES[landed.basis], muted=True)
        return self._amount("cash")

    def cost(self) -> Cell:
        landed = self.option.landed
        if self._settled and landed and landed.basis == "in_lines":
            return Text(BASES[landed.basis], muted=True)
        return self._amount("price" if self._settled else "cost")

    def lead_time(self) -> Cell:
        schedule, days = self.option.schedule, self.place.customs_days
        if schedule is None or schedule.delivery is None:
            return NOT_KNOWN
        transit_days = shipping(self.offer).transit_days if self.offer.kind == "purchase" else None
        to_delivery = max(0, (schedule.delivery - self.cells.case.rfp.as_of).days)
        wait = self.place.licence_days
        lead = counted(to_delivery + (wait or 0) + (transit_days or 0), "day")
        if self.offer.kind != "purchase":
            return lead
        notes = [say("customs not assessed") if days is None else say("plus {0} in customs", days)]
        if wait != 0:
            notes.append(
                say("includes {0} for the licence", wait) if wait else say("licence wait not assessed")
            )
        return Text(lead, joined(notes, " · "))

    def regions(self) -> Cell:
        known = self.cells.case.facts.supply.regions_in(self.place.country)
        names = [region.name for region in known if same(region.provider, self.offer.vendor)]
        if self.offer.region and self.offer.region.country == self.place.country:
            names.insert(0, self.offer.region.name)
        return joined(dict.fromkeys(names)) or Text(say("none known"), muted=True)

    @property
    def _settled(self) -> bool:
        landed = self.option.landed
        return self.place.own and landed is not None and landed.basis in SETTLED and not landed.charges

    def _amount(self, name: Total) -> Cell:
        at_least = (bool(self.place.gaps) or understated(self.option)) and not self.place.indicative
        cell = amount(self.cells, self.option, self.place.figure(name), at_least=at_least)
        if not isinstance(cell, Number):
            return Text(say("undetermined"), muted=True)
        return replace(cell, text=say("about {0}", cell.text)) if self.place.indicative else cell


@section("latin-america", say("Latin America"), lambda option: option.destinations)
def build(cells: Cells) -> Iterator[Block]:
    yield Paragraph.say(
        "Each purchase is priced as if its first order were shipped to each country, with the same freight. "
        "A cloud or API offer stays in its region, and is priced over the horizon as if billed from abroad "
        "to a buyer in each country. Export flags are for counsel, and never say that a shipment is lawful."
    )
    placed = [
        [_Placed(cells, option, cells.offer_of(option), place) for place in found.countries]
        for _, options in cells.all_lots()
        for option in options
        if (found := option.destinations)
    ]
    yield Heading(say("The same offer in five countries"))
    yield from (_across(across) for across in placed if cells.in_full(across[0].option))
    if cells.in_print:
        yield from _side_by_side([across for across in placed if not cells.in_full(across[0].option)])
    yield Heading(say("Power, altitude and carbon"))
    yield _hubs(cells.case)
    for index, (country, name) in enumerate(LATIN_AMERICA.items()):
        yield Heading(name)
        yield from _country(cells, country, [across[index] for across in placed])
    yield Paragraph(CAUTION, small=True)


def _across(across: list[_Placed]) -> Table:
    first = across[0]
    purchase = first.offer.kind == "purchase"
    rows = (
        {
            say("Country"): Text(
                LATIN_AMERICA[each.place.country], say("as offered") if each.place.own else "", strong=True
            ),
            say("Export flag"): each.flag(),
            say("Cash at the border") if purchase else say("Taxes paid"): each.cash(),
            say("Cost after credits"): each.cost(),
            say("Lead time"): each.lead_time(),
            say("Provider's regions"): None if purchase else each.regions(),
        }
        for each in across
    )
    notes = [_INDICATIVE for each in across if each.place.indicative]
    notes += [gap for each in across for gap in each.place.gaps]
    caption = say("{0}, for {1}", first.cells.label(first.option), first.option.workload)
    return Table.of(rows, caption, joined(dict.fromkeys(notes), " "))


def _side_by_side(placed: list[list[_Placed]]) -> Iterator[Table]:
    """A row for each option. Each country's own part says which of them can clear."""
    for workload, own in grouped((across[0].option.workload, across) for across in placed).items():
        yield Table(
            (say("Offer"), *LATIN_AMERICA.values()),
            [(across[0].cells.offer(across[0].option), *(each.cost() for each in across)) for across in own],
            say("Cost after credits of the other offers, for {0}", workload),
            _INDICATIVE if any(each.place.indicative for across in own for each in across) else "",
        )


def _clearance(placed: list[_Placed]) -> Table:
    """Offers with the same flag, licence and wait in customs share a row."""
    alike: dict[tuple[Cell, Cell, str], dict[str, None]] = defaultdict(dict)
    for each in placed:
        lead = each.lead_time()
        days, customs = (lead, "") if isinstance(lead, str) else (lead.text, lead.note)
        answers = each.flag(each.place.export_reason), each.licence(), customs
        alike[answers][say("{0} ({1})", each.cells.name(each.option), days)] = None
    rows = [(Text(joined(led), customs), flag, held) for (flag, held, customs), led in alike.items()]
    columns = (say("Offers and their lead times"), say("Can it clear?"), say("Licence"))
    return Table(columns, rows, note=_unconfirmed(placed))


def _hubs(case: Case) -> Table:
    tariffs = (case.facts.imports.tariff(country) for country in LATIN_AMERICA)
    hubs = [tariff.hub if tariff else None for tariff in tariffs]
    return Table(
        (say("Hub"), *_HUB.values()),
        [
            (Text(name, hub.city if hub else "", strong=True), *(_figure(hub, field) for field in _HUB))
            for name, hub in zip(LATIN_AMERICA.values(), hubs, strict=True)
        ],
        note=joined(dict.fromkeys(hub.source for hub in hubs if hub), " "),
    )


def _figure(hub: Hub | None, field: str) -> Cell:
    if hub is None or (value := getattr(hub, field)) is None:
        return NOT_KNOWN
    note = say("unconfirmed") if field in hub.unconfirmed else ""
    return Text(value, note) if isinstance(value, str) else Number(numbers.number(value), note=note)


def _offers(placed: list[_Placed]) -> Table:
    rows = (
        {
            say("Offer"): each.cells.offer(each.option, each.option.workload),
            say("Can it clear?"): each.flag(each.place.export_reason),
            say("Licence"): each.licence(),
            say("Cost after credits"): each.cost(),
            say("Lead time"): each.lead_time(),
        }
        for each in placed
    )
    return Table.of(rows, note=_unconfirmed(placed))


def _country(cells: Cells, country: str, placed: list[_Placed]) -> Iterator[Block]:
    case = cells.case
    yield _clearance(placed) if cells.in_print else _offers(placed)
    if tariff := case.facts.imports.tariff(country):
        notices = {say("What the importer needs"): tariff.documents, say("Cautions"): tariff.cautions}
        for title, notes in notices.items():
            rows = [(note.text, marked(note.mark, note.source, note.unconfirmed)) for note in notes]
            yield Table((title, say("How well it is known")), rows, widths_percent=(60, 40))
        if tariff.duty_paid_doubt and any(each.offer.incoterm == "DDP" for each in placed):
            yield Bullets([tariff.duty_paid_doubt])
    yield _regions(case, country)


def _unconfirmed(placed: list[_Placed]) -> str:
    names = joined(dict.fromkeys(name for each in placed for name in each.place.unconfirmed))
    return say("Unconfirmed, wholly or in part: {0}.", names) if names else ""


def _regions(case: Case, country: str) -> Block:
    prices = [price for price in case.facts.imports.prices if price.country == country]
    rows: list[tuple[Cell, ...]] = [
        (
            Text(price.region, price.provider),
            price.accelerator,
            Number(numbers.money(price.per_accelerator_hour, price.currency)),
            Text(long_date(price.as_of), price.source),
        )
        for price in prices
    ]
    rows += [
        (Text(region.name, region.provider), NOT_KNOWN, Text(say("no list price"), muted=True), region.source)
        for region in case.facts.supply.regions_in(country)
        if not any(same(p.provider, region.provider) and same(p.region, region.name) for p in prices)
    ]
    if not rows:
        return Paragraph.say("The catalog knows no cloud region in this country.")
    columns = (say("Cloud region"), say("Accelerator"), say("Per accelerator-hour"), say("Source"))
    return Table(
        columns, rows, note=say("The lowest on-demand list prices, before tax. A price is not stock.")
    )
