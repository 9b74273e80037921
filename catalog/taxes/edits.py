"""Changing a country's import taxes. The audit trail keeps every version."""

from django.db import transaction
from django.utils import timezone

from catalog.access import TAXES
from catalog.taxes import tariffs
from catalog.taxes.models import EditedTariff
from core import audit
from core.forms.form import Stale
from core.models import User
from tco.case.tariffs import Tariff
from tco.problems import BadInput
from tco.words import say


@transaction.atomic
def save(actor: User, country: str | None, data: object, version: int | None = None) -> Tariff:
    """Without a `country` it adds one."""
    TAXES.require(actor)
    tariff = Tariff.load(data)
    if country not in (None, tariff.country):
        raise BadInput("country", say("These are the taxes of {0}. Add another country on its own.", country))
    if tariff.checked > timezone.localdate():
        raise BadInput("checked", say("Is in the future. Give the day that the rates were last checked."))
    row = _locked(tariff.country)
    before = tariffs.current().get(tariff.country)
    if country is None and before:
        raise BadInput("country", say("The catalog already has {0}. Edit it instead.", tariff.country))
    if country and version not in (None, row.version):
        raise Stale(before.dump() if before else {}, row.version)
    # One that is set back to the shipped rates follows later releases again.
    _write(actor, row, before, None if tariff == tariffs.shipped().get(tariff.country) else tariff)
    return tariff


@transaction.atomic
def reset(actor: User, country: str) -> None:
    """Back to the shipped rates, or to none. Evaluations keep their own copy."""
    TAXES.require(actor)
    row = _locked(country)
    if row.spec is None:
        raise BadInput("", say("These are the shipped rates already."))
    _write(actor, row, Tariff.load(row.spec), None)


def version_of(country: str | None) -> int:
    return EditedTariff.objects.filter(country=country or "").values_list("version", flat=True).first() or 0


def _locked(country: str) -> EditedTariff:
    return EditedTariff.objects.select_for_update().get_or_create(country=country)[0]


def _write(actor: User, row: EditedTariff, before: Tariff | None, edited: Tariff | None) -> None:
    after = edited or tariffs.shipped().get(row.country)
    if after == before:
        return
    row.spec = edited.dump() if edited else None
    row.version += 1
    row.save()
    audit.record(actor, "taxes.changed", "catalog", row, before and before.dump(), after and after.dump())
