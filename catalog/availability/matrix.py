"""Systems against regions: the latest report for each, or else whether it merely has a list price."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Max
from django.utils import timezone

from catalog import current
from catalog.availability import regions
from catalog.availability.models import StockReport
from catalog.prices.models import ListPrice
from tco.case.sourced import Country
from tco.case.supply import ON_SALE, STALE_AFTER_DAYS, STATUSES
from tco.datasheets import find_accelerator
from tco.export.countries import country_names
from tco.records import Record, Text
from tco.words import say

LEVELS = {
    "in_stock": say("In stock"),
    "to_order": say("Can be reserved or ordered"),
    "unconfirmed": say("Only a list price, or a stale report"),
    "not_on_sale": say("Not on sale, or sold out"),
    "unknown": say("A cloud region, with nothing known"),
}
"""Best first. The map colours a country by its best."""
_LABELS = dict[str, str](STATUSES.items(), listed=say("List price only"))


class Filters(Record):
    accelerator: Text | None = None
    country: Country | None = None
    provider: Text | None = None


@dataclass(frozen=True)
class Place:
    country: str
    provider: str
    region: str
    """Empty for hardware that is delivered to the country."""
    note: str = field(default="", compare=False)

    @property
    def key(self) -> str:
        return regions.key_of(self.country, self.provider, self.region)

    @property
    def country_name(self) -> str:
        return country_names().get(self.country, self.country) or say("Country unknown")


@dataclass(frozen=True)
class Entry:
    place: Place
    system: str
    accelerator: str
    status: str
    """A report's, or `listed`."""
    observed: datetime.date
    stale: bool = False
    units: int | None = None
    lead_time_weeks: float | None = None
    report: int | None = None

    @property
    def column(self) -> str:
        return regions.key_of(self.accelerator, self.system)

    @property
    def label(self) -> str:
        return _LABELS[self.status]

    @property
    def level(self) -> str:
        if self.status == "listed" or (self.stale and self.status in ON_SALE):
            return "unconfirmed"
        if self.status not in ON_SALE or self.units == 0:
            return "not_on_sale"
        return "in_stock" if self.status == "in_stock" else "to_order"


@dataclass(frozen=True)
class Matrix:
    places: list[Place]
    entries: list[Entry]
    """Reports first."""

    @classmethod
    def today(cls) -> "Matrix":
        latest = {(entry.place.key, entry.column): entry for entry in (*_listed(), *_reported())}
        entries = sorted(latest.values(), key=lambda entry: (entry.report is None, entry.column))
        known = [Place(r.country, r.provider, r.name, r.note or "") for r in regions.current()]
        places = {place.key: place for place in (*(entry.place for entry in entries), *known)}
        return cls(sorted(places.values(), key=lambda place: (place.country_name, place.key)), entries)

    def narrowed(self, wanted: Filters) -> "Matrix":
        def fits(place: Place) -> bool:
            return wanted.country in (None, place.country) and wanted.provider in (None, place.provider)

        entries = [e for e in self.entries if fits(e.place) and wanted.accelerator in (None, e.accelerator)]
        return Matrix(list(filter(fits, self.places)), entries)

    def columns(self) -> list[Entry]:
        """One entry for each system."""
        return list({entry.column: entry for entry in self.entries}.values())

    def rows(self, columns: list[Entry]) -> list[tuple[Place, list[Entry | None]]]:
        cells = {(entry.place.key, entry.column): entry for entry in self.entries}
        return [(p, [cells.get((p.key, column.column)) for column in columns]) for p in self.places]

    def levels(self) -> dict[str, str]:
        """By country."""
        best = {place.country: "unknown" for place in self.places if place.country and place.region}
        for entry in sorted(self.entries, key=lambda entry: -list(LEVELS).index(entry.level)):
            if entry.place.country:
                best[entry.place.country] = entry.level
        return best


def _reported() -> Iterator[Entry]:
    """Oldest first."""
    today = timezone.localdate()
    reports = [(row.record(), row.pk) for row in StockReport.objects.all()]
    for seen, pk in sorted(reports, key=lambda report: report[0].observed):
        yield Entry(
            Place(seen.country or "", seen.provider, seen.region or ""),
            seen.system,
            seen.accelerator or "",
            seen.status,
            seen.observed,
            (today - seen.observed).days > STALE_AFTER_DAYS,
            seen.units,
            seen.lead_time_weeks,
            pk,
        )


def _listed() -> Iterator[Entry]:
    prices = ListPrice.objects.exclude(accelerator="").order_by()
    things = prices.values_list("country", "price_list__provider", "region", "instance", "accelerator")
    rows = list(things.annotate(day=Max("price_list__as_of")))
    known = current.accelerators()
    chips = {name: find_accelerator(name, known) for name in {row[4] for row in rows}}
    countries = {regions.key_of(r.provider, r.name): r.country for r in regions.current()}
    for country, provider, region, instance, accelerator, day in rows:
        place = Place(countries.get(regions.key_of(provider, region), country), provider, region)
        chip = chips[accelerator]
        yield Entry(place, instance, chip.id if chip else accelerator, "listed", day)
