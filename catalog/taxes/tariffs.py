"""Each country's import taxes. `shipped` uses no database."""

from functools import cache

from catalog.builtin import seed
from tco.case.tariffs import Tariff


@cache
def shipped() -> dict[str, Tariff]:
    return {tariff.country: tariff for tariff in map(Tariff.load, seed("import_taxes.yaml"))}


def current() -> dict[str, Tariff]:
    from catalog.taxes.models import EditedTariff  # Django loads only for the web app.

    return shipped() | {row.country: Tariff.load(row.spec) for row in EditedTariff.objects.exclude(spec=None)}
