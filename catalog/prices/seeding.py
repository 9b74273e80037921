"""A few shipped list prices, so that regions can be compared before any list is imported."""

from itertools import groupby
from operator import itemgetter

from django.apps import apps as installed_apps
from django.apps.registry import Apps

from catalog import builtin
from catalog.prices.lists import columns


def seed(using: str = "default", apps: Apps = installed_apps, **signal: object) -> None:
    try:
        lists, prices = (apps.get_model("catalog", name) for name in ("PriceList", "ListPrice"))
    except LookupError:
        return  # migrated back to before the tables
    shipped = builtin.seed("list_prices.csv")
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
