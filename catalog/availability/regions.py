"""Cloud regions and their countries. `shipped` uses no database."""

from functools import cache

from catalog.builtin import seed
from tco.case.supply import CloudRegion


def key_of(*names: str | None) -> str:
    return " / ".join(" ".join((name or "").casefold().split()) for name in names)


@cache
def shipped() -> tuple[CloudRegion, ...]:
    rows = seed("regions.csv")
    return tuple(CloudRegion.load({name: value for name, value in row.items() if value}) for row in rows)


def current() -> tuple[CloudRegion, ...]:
    from catalog.availability.models import AddedRegion  # Django loads only for the web app.

    known = (*shipped(), *(row.record() for row in AddedRegion.objects.all()))
    return tuple({key_of(region.provider, region.name): region for region in known}.values())
