"""Recording where systems can be had."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from catalog import current
from catalog.access import AVAILABILITY
from catalog.availability import regions
from catalog.availability.facts import country_in
from catalog.availability.models import AddedRegion, StockReport
from catalog.prices.regions import provider_named
from core import audit
from core.forms.form import check_version
from core.models import User
from tco.case.supply import CloudRegion, Observation
from tco.datasheets import find_accelerator
from tco.export.countries import country_names
from tco.problems import BadInput
from tco.records import changed
from tco.supply.stock import same
from tco.words import say


@transaction.atomic
def add_report(actor: User, data: object) -> StockReport:
    AVAILABILITY.require(actor)
    row = StockReport.objects.create(spec=_completed(Observation.load(data)).dump(), added_by=actor)
    audit.record(actor, "availability.added", "catalog", row, after=row.spec)
    return row


@transaction.atomic
def change_report(actor: User, row: StockReport, data: object, version: int | None = None) -> StockReport:
    AVAILABILITY.require(actor)
    row = get_object_or_404(StockReport.objects.select_for_update(), pk=row.pk)
    check_version(version, row.version, row.spec)
    before, row.spec = row.spec, _completed(Observation.load(data)).dump()
    row.version += 1
    row.save()
    audit.record(actor, "availability.changed", "catalog", row, before, row.spec)
    return row


@transaction.atomic
def save_region(actor: User, data: object) -> AddedRegion:
    AVAILABILITY.require(actor)
    region = CloudRegion.load(data)
    _check_country(region.country)
    region = changed(region, provider=provider_named(region.provider))
    key = regions.key_of(region.provider, region.name)
    before = AddedRegion.objects.filter(key=key).values_list("spec", flat=True).first()
    row, _ = AddedRegion.objects.update_or_create(key=key, defaults={"spec": region.dump()})
    audit.record(actor, "region.saved", "catalog", row, before, row.spec)
    return row


@transaction.atomic
def remove(actor: User, row: StockReport | AddedRegion) -> None:
    """Evaluations that used it keep their own copy."""
    AVAILABILITY.require(actor)
    action = "availability.removed" if isinstance(row, StockReport) else "region.removed"
    audit.record(actor, action, "catalog", row, before=row.spec)
    row.delete()


def _check_country(code: str) -> None:
    if code not in country_names():
        raise BadInput(
            "country", say("{0} is not a country's ISO code. Write one such as MX, BR or GB.", code)
        )


def _completed(seen: Observation) -> Observation:
    """With the catalog's own names, and the country and accelerator that it already knows."""
    if seen.observed > timezone.localdate():
        raise BadInput(
            "observed", say("Is in the future. Give the day it was confirmed, and any wait as a lead time.")
        )
    provider = provider_named(seen.provider)
    known = country_in(regions.current(), provider, seen.region) if seen.region else ""
    if known and seen.country not in (None, known):
        cause = say("The catalog has {0} in {1}. Correct the country or the region.", seen.region, known)
        raise BadInput("country", cause)
    if not (country := seen.country or known):
        raise BadInput("country", say("Required, unless the catalog knows the cloud region."))
    _check_country(country)
    sheet = next((s for s in current.systems() if same(seen.system, s.id) or same(seen.system, s.name)), None)
    chip = find_accelerator(seen.accelerator or "", current.accelerators())
    accelerator = chip.id if chip else seen.accelerator
    if sheet and accelerator not in (None, sheet.accelerator):
        raise BadInput(
            "accelerator", say("{0} has {1}. Correct it, or leave it blank.", sheet.name, sheet.accelerator)
        )
    if not sheet and not accelerator:
        raise BadInput("accelerator", say("Required, unless the system is in the catalog."))
    system, accelerator = (sheet.id, sheet.accelerator) if sheet else (seen.system, accelerator)
    return changed(seen, provider=provider, country=country, system=system, accelerator=accelerator)
