"""Copies what this release ships into the database after every migration."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps

from catalog import builtin
from catalog.prices.lists import columns


def seed(using: str = "default", apps: Apps = installed_apps, **signal: object) -> None:
    try:
        sheets, lists, prices = (
            apps.get_model("catalog", name) for name in ("Sheet", "PriceList", "ListPrice")
        )
    except LookupError:
        return  # migrated back to before the tables
    rows = [
        sheets(kind=kind, key=sheet.id, position=position, shipped=sheet.dump())
        for kind, shipped in (("accelerator", builtin.accelerators()), ("system", builtin.systems()))
        for position, sheet in enumerate(shipped)
    ]
    sheets.objects.using(using).bulk_create(
        rows, update_conflicts=True, unique_fields=["kind", "key"], update_fields=["position", "shipped"]
    )
    # A few list prices, so that regions can be compared before any list is imported.
    by_list = groupby(builtin.seed("list_prices.csv"), itemgetter("provider", "as_of", "source"))
    for (provider, as_of, source), listed in by_list:
        price_list, is_new = lists.objects.using(using).get_or_create(
            provider=provider, as_of=as_of, sha256="", defaults={"source": source}
        )
        if is_new:
            rows = [prices(price_list=price_list, **row) for row in columns(provider, map(_price, listed))]
            prices.objects.using(using).bulk_create(rows)


def _price(row: dict[str, str]) -> dict[str, Any]:
    stated = {name: row[name] for name in ("instance", "accelerator", "region", "per_hour")}
    return stated | {"accelerators": int(row["accelerators"]), "plan": "on_demand", "currency": "USD"}
