"""A few shipped list prices, so that regions can be compared before any list is imported."""

import csv
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from django.apps import apps as installed_apps
from django.apps.registry import Apps

from catalog.prices.lists import columns

_SEEDS = Path(__file__).parent.parent / "seeds" / "list_prices.csv"


def seed(using: str = "default", apps: Apps = installed_apps, **signal: object) -> None:
    try:
        lists, prices = (apps.get_model("catalog", name) for name in ("PriceList", "ListPrice"))
    except LookupError:
        return  # migrated back to before the tables
    shipped = csv.DictReader(_SEEDS.read_text(encoding="utf-8").splitlines())
    for (provider, as_of, source), rows in groupby(shipped, itemgetter("provider", "as_of", "source")):
        price_list, is_new = lists.objects.using(using).get_or_create(
            provider=provider, as_of=as_of, sha256="", defaults={"source": source}
        )
        if is_new:
            listed = (
                {name: row[name] for name in ("instance", "accelerator", "region", "per_hour")}
                | {"accelerators": int(row["accelerators"]), "plan": "on_demand", "currency": "USD"}
                for row in rows
            )
            prices.objects.using(using).bulk_create(
                prices(price_list=price_list, **row) for row in columns(provider, listed)
            )
