"""SkyPilot's `vms.csv`: US dollars for an instance-hour, with no date and no provider's name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from formats.base import Reader
from formats.fields import printable
from formats.prices import instances
from formats.prices.listing import MAX_PRICE, NO_PRICE, Plan, Price, PriceList, trimmed
from formats.source import Source
from formats.tables import Row, Table, decimal_mark, find_table, read_decimal
from tco.problems import BadInput

_REQUIRED = ("InstanceType", "AcceleratorName", "AcceleratorCount", "Price", "Region")
_HEADERS = {name: (name,) for name in (*_REQUIRED, "SpotPrice", "AvailabilityZone", "Generation")}
_PLANS: tuple[Plan, ...] = ("on_demand", "spot")
_TPU_PLACEHOLDER = 700
"""Stands for every size of some TPUs in some regions, from one chip to hundreds."""


class _Listed(NamedTuple):
    instance: str
    accelerator: str
    accelerators: Decimal | None
    amounts: tuple[Decimal | None, Decimal | None]
    """By `_PLANS`."""
    region: str
    zone: str


def _table(source: Source) -> Table | None:
    table = find_table(source, _HEADERS, lambda found: "AcceleratorName" in found and len(found) >= 4)
    # Notes on the format name its columns too, but among sentences.
    return table if table and max(map(len, table.header.cells)) < 40 else None


def _read(source: Source) -> PriceList:
    table = _table(source)
    assert table
    if missing := [name for name in _REQUIRED if name not in table.columns]:
        raise BadInput(table.at(table.header), f"Has no {missing[0]} column. Save the list with all of them.")
    counts = Counter[str](rows=0, rows_with_extra_fields=0)
    regions = set[str]()
    rows = list(_rows(table, counts, regions))
    if not counts["rows"]:
        raise BadInput(source.name, "Has a header but no prices.")
    prices = _by_region(_prices(rows))
    warnings = []
    if unknown := sum(price.per_hour is None for price in prices):
        warnings.append(f"Prices that are unknown, each with its reason: {unknown} of {len(prices)}.")
    if not prices:
        warnings.append("No instance with accelerators is listed.")
    return PriceList(
        format="skypilot-vms",
        provider=instances.provider_of({row.instance or row.accelerator for row in rows}),
        prices=prices,
        counts={**counts, "regions": len(regions), **_counts([row for row in rows if row.accelerator])},
        warnings=tuple(warnings),
    )


def _rows(table: Table, counts: Counter[str], regions: set[str]) -> Iterator[_Listed]:
    """Those with accelerators, and the hosts that accelerators are added to."""
    width, columns = len(table.header.cells), table.columns
    identity = itemgetter(*(columns[name] for name in ("InstanceType", "AcceleratorName", "Region")))
    rest = ("AcceleratorCount", "Price", "SpotPrice", "AvailabilityZone")
    details = itemgetter(*(columns.get(name, width) for name in rest))
    takes_accelerators = cache(lambda name: instances.is_azure_n_series(name) or instances.gcp_host(name))
    number = _number_reader(table)
    for row in table.rows():
        if row.cells[0].startswith("```"):  # pasted from a chat
            continue
        counts["rows"] += 1
        cells = row.cells if len(row.cells) == width else _fitted(table, row, counts)
        instance, accelerator, region = identity(cells)
        regions.add(region)
        if not (accelerator or takes_accelerators(instance)):
            continue
        count, price, spot, zone = details([*cells, ""])
        if not region:
            raise BadInput(table.at(row, "Region"), "Names no region.")
        try:
            amounts = number(price), number(spot)
            yield _Listed(_name(instance), _name(accelerator), number(count), amounts, _name(region), zone)
        except ValueError as error:
            raise BadInput(table.at(row), str(error)) from None


@lru_cache(4096)
def _name(text: str) -> str:
    return printable(text[:100])


def _fitted(table: Table, row: Row, counts: Counter[str]) -> list[str]:
    width, cells = len(table.header.cells), list(row.cells)
    after = table.columns.get("Generation", len(cells)) + 1
    if len(cells) > max(width, after) and re.fullmatch(r"[Vv]\d", cells[after]):  # an unquoted V1,V2
        counts["rows_with_extra_fields"] += 1
        del cells[after]
    if any(cells[width:]):
        raise BadInput(table.at(row), "Has more cells than the header. Check for a stray separator.")
    if table.sheet.separator and any(table.header.cells[len(cells) :]):
        raise BadInput(table.at(row), "Has fewer cells than the header, so the file may be cut off.")
    return (cells + [""] * width)[:width]


def _number_reader(table: Table) -> Callable[[str], Decimal | None]:
    keys = ("AcceleratorCount", "Price", "SpotPrice")
    mark = decimal_mark(table.cell(row, key) for row in table.sheet.head for key in keys)
    mark = mark or (None if table.sheet.separator == ";" else ".")

    @cache
    def number(text: str) -> Decimal | None:
        if text.lower() in ("", "nan", "n/a", "none", "null", "-"):
            return None
        if mark == "." and len(text) < 12 and text.isascii() and text.replace(".", "", 1).isdigit():
            return trimmed(Decimal(text))
        if not 0 <= (value := read_decimal(text.removeprefix("$"), mark)) <= MAX_PRICE:
            raise ValueError(f"{text} cannot be a price or a count.")
        return trimmed(value)

    return number


def _prices(rows: list[_Listed]) -> Iterator[Price]:
    hosts: dict[tuple[Any, ...], list[_Listed]] = {}
    for row in rows:
        if not row.accelerator and (takes := instances.gcp_host(row.instance)):
            hosts.setdefault((*takes, row.region, row.zone), []).append(row)
    for row in rows:
        name, count = row.accelerator or None, float(row.accelerators or 0) or None
        if tpu := instances.tpu_slice(row.accelerator):
            yield from _tpu(row, *tpu)
        elif not row.instance:
            key = (row.accelerator.upper(), count, row.region, row.zone)
            yield from _with_hosts(row, count, hosts.get(key, []))
        elif row.accelerator or instances.is_azure_n_series(row.instance):
            name, count = instances.azure_size(row.instance) or (name, count)
            name = name and instances.board(row.instance, name)
            for plan, amount in zip(_PLANS, row.amounts, strict=True):
                yield Price(
                    row.instance, name, count, row.region, plan, amount or None, "" if amount else NO_PRICE
                )


def _tpu(row: _Listed, name: str, chips: float) -> Iterator[Price]:
    """A TPU's price includes its host."""
    for plan, amount in zip(_PLANS, row.amounts, strict=True):
        note = "" if amount else NO_PRICE
        if _TPU_PLACEHOLDER in (amount, row.amounts[0]):
            amount, note = None, "The list gives 700 for every size of this TPU, which is a placeholder."
        yield Price(row.accelerator, name, chips, row.region, plan, amount or None, note)


def _with_hosts(row: _Listed, count: float | None, hosts: list[_Listed]) -> Iterator[Price]:
    """Google lists accelerators apart from the machines that they cannot be rented without."""
    for index, (plan, amount) in enumerate(zip(_PLANS, row.amounts, strict=True)):
        if not hosts:
            note = f"Listed at {amount} without a host, whose price must be added." if amount else NO_PRICE
            name = f"{row.accelerators or '?'} × {row.accelerator}"
            yield Price(name, row.accelerator, count, row.region, plan, None, note)
        for host in hosts:
            total, hosting, note = None, host.amounts[index], NO_PRICE
            if amount and hosting:
                total, note = trimmed(amount + hosting), f"Accelerators {amount} plus host {hosting}."
            elif amount and hosting == 0 and host.instance.lower().startswith("a4-"):
                total, note = amount, "The list prices this host at 0, so this is the accelerators' price."
            elif amount:
                note = f"Listed at {amount} without a host, whose price must be added."
            name = instances.board(host.instance, row.accelerator)
            yield Price(host.instance, name, count, row.region, plan, total, note)


def _by_region(prices: Iterator[Price]) -> tuple[Price, ...]:
    """Of a region's zones, the dearest that has a price. An instance with no spot price has no spot entry."""
    kept: dict[tuple[Any, ...], Price] = {}
    for price in prices:
        if price.per_hour or price.plan != "spot":
            other = kept.setdefault(price[:5], price)
            if other is not price and (price.per_hour or 0) > (other.per_hour or 0):
                kept[price[:5]] = price
    return tuple(kept.values())


def _counts(rows: list[_Listed]) -> dict[str, int]:
    return {
        "accelerator_rows": len(rows),
        "tpu_rows": sum(row.accelerator.lower().startswith("tpu") for row in rows),
        "accelerator_rows_blank_price": sum(row.amounts[0] is None for row in rows),
        "accelerator_rows_zero_price": sum(row.amounts[0] == 0 for row in rows),
        "accelerator_rows_zero_spot": sum(row.amounts[1] == 0 for row in rows),
        "accelerator_rows_blank_instance_type": sum(not row.instance for row in rows),
        "fractional_gpu_rows": sum(0 < (row.accelerators or 0) < 1 for row in rows),
    }


READER = Reader("SkyPilot vms.csv", lambda source: _table(source) is not None, _read)
