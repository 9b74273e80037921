"""SkyPilot's `vms.csv`: US dollars for an instance-hour, with no date and no provider's name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache, partial
from itertools import compress
from typing import Any, NamedTuple

from formats.fields import printable
from formats.prices import instances
from formats.prices.listing import MAX_PRICE, NO_PRICE, Plan, Price, PriceList, trimmed, without_placeholders
from formats.source import Source
from formats.tables import Grid, Row, Table, decimal_mark, find_table, is_blank, read_decimal
from tco.problems import BadInput
from tco.words import say

MAX_ROWS = 1_000_000

_REQUIRED = ("InstanceType", "AcceleratorName", "AcceleratorCount", "Price", "Region")
_HEADERS = {name: (name,) for name in (*_REQUIRED, "SpotPrice", "AvailabilityZone", "Generation")}
_PLANS: tuple[Plan, ...] = ("on_demand", "spot")
_TPU_PLACEHOLDER = 700
"""Stands for every size of some TPUs in some regions, from one chip to hundreds."""
_TPU_NOTE = say("The list gives 700 for every size of this TPU, which is a placeholder.")
_PLAIN = re.compile(r"[0-9]{1,11}(?:\.[0-9]{0,8})?").fullmatch
_VERSION = re.compile(r"[Vv]\d").fullmatch


class _Listed(NamedTuple):
    """The rows with accelerators, and the hosts that accelerators are added to, by column."""

    instances: list[str]
    accelerators: list[str]
    counts: list[float | None]
    regions: list[str]
    zones: list[str]
    on_demand: list[Decimal | None]
    spot: list[Decimal | None]


_Machine = tuple[str, str | None, float | None]
"""The start of a `Price`: the instance, its accelerator and their number."""
_Zonal = tuple[_Machine, str, Plan, Decimal | None, str]
"""A price in one zone, with its region and its note."""
_Amounts = tuple[Decimal | None, Decimal | None]
"""By `_PLANS`."""


def table_in(source: Source) -> Table | None:
    table = find_table(source, _HEADERS, lambda found: "AcceleratorName" in found and len(found) >= 4)
    # Notes on the format name its columns too, but among sentences.
    return table if table and max(map(len, table.header.cells)) < 40 else None


def read(table: Table) -> PriceList:
    if missing := [name for name in _REQUIRED if name not in table.columns]:
        raise BadInput(
            table.at(table.header), say("Has no {0} column. Save the list with all of them.", missing[0])
        )
    mended: list[int] = []
    columns = [column for name, column in table.columns.items() if name != "Generation"]
    grid = table.grid(columns, MAX_ROWS, partial(_fitted, table, mended))
    if not grid.numbers:
        raise BadInput(table.sheet.file, say("Has a header but no prices."))
    listed = _listed(table, grid)
    warnings: list[str] = []
    prices = without_placeholders(_by_region(_prices(listed)), warnings)
    if unknown := sum(price.per_hour is None for price in prices):
        warnings.append(
            say("Prices that are unknown, each with its reason: {0} of {1}.", unknown, len(prices))
        )
    if not prices:
        warnings.append(say("No instance with accelerators is listed."))
    machines = Counter(zip(listed.instances, listed.accelerators, listed.counts, strict=True))
    return PriceList(
        format="skypilot-vms",
        provider=instances.provider_of({instance or accelerator for instance, accelerator, _ in machines}),
        prices=prices,
        counts={
            "rows": len(grid.numbers),
            "rows_with_extra_fields": len(mended),
            "regions": len(set(grid.cells(table.columns["Region"]))),
            **_counts(listed, machines),
        },
        warnings=tuple(warnings),
    )


def _fitted(table: Table, mended: list[int], row: Row) -> list[str]:
    cells, width = row.cells, len(table.header.cells)
    after = table.columns.get("Generation", len(cells)) + 1
    if len(cells) > width and len(cells) > after and _VERSION(cells[after]):  # an unquoted V1,V2
        mended.append(row.number)
        del cells[after]
    return cells if len(cells) == width else table.fitted(row)


def _listed(table: Table, grid: Grid) -> _Listed:
    instance, accelerator, count, on_demand, region, spot, zone, _ = map(table.columns.get, _HEADERS)
    hosts = grid.parsed(instance, lambda name: instances.is_azure_n_series(name) or instances.gcp_host(name))
    grid = grid.where([name or host for name, host in zip(grid.cells(accelerator), hosts, strict=True)])
    number = _number_reader(table)
    return _Listed(
        grid.parsed(instance, _name),
        grid.parsed(accelerator, _name),
        grid.parsed(count, lambda text: float(number(text) or 0) or None),
        grid.parsed(region, _region),
        grid.cells(zone),
        grid.parsed(on_demand, number),
        grid.parsed(spot, number),
    )


def _name(text: str) -> str:
    return printable(text[:100])


def _region(text: str) -> str:
    if not text:
        raise ValueError(say("Names no region."))
    return _name(text)


def _number_reader(table: Table) -> Callable[[str], Decimal | None]:
    keys = ("AcceleratorCount", "Price", "SpotPrice")
    mark = decimal_mark(table.cell(row, key) for row in table.sheet.head for key in keys)
    mark = mark or (None if table.sheet.separator == ";" else ".")

    def number(text: str) -> Decimal | None:
        if mark == "." and _PLAIN(text):  # as `trimmed` would give it
            return Decimal(text.rstrip("0") if "." in text else text)
        if is_blank(text):
            return None
        if not 0 <= (value := read_decimal(text.removeprefix("$"), mark)) <= MAX_PRICE:
            raise ValueError(say("{0} cannot be a price or a count.", text))
        return trimmed(value)

    return number


def _prices(listed: _Listed) -> Iterator[_Zonal]:
    hosts, described, joined = _hosts(listed), cache(_described), set[object]()
    for instance, accelerator, count, region, zone, on_demand, spot in zip(*listed, strict=True):
        machine, is_tpu = described(instance, accelerator, count)
        if machine and is_tpu and on_demand == _TPU_PLACEHOLDER:
            yield machine, region, "on_demand", None, _TPU_NOTE
        elif machine:
            yield machine, region, "on_demand", on_demand or None, "" if on_demand else NO_PRICE
            if spot and not (is_tpu and spot == _TPU_PLACEHOLDER):
                yield machine, region, "spot", spot, ""
        elif not instance:
            found = hosts.get((accelerator.upper(), count, region, zone), [])
            if (key := (accelerator, count, region, on_demand, spot, *found)) not in joined:  # zones repeat
                joined.add(key)
                yield from _with_hosts(accelerator, count, region, (on_demand, spot), found)


def _described(instance: str, accelerator: str, count: float | None) -> tuple[_Machine | None, bool]:
    """The machine that a row prices whole, if it does, and whether it is a TPU, whose host is included."""
    if tpu := instances.tpu_slice(accelerator):
        return (accelerator, *tpu), True
    if not instance or not (accelerator or instances.is_azure_n_series(instance)):
        return None, False
    name, count = instances.azure_size(instance) or (accelerator, count)
    return (instance, instances.board(instance, name) or None, count), False


def _hosts(listed: _Listed) -> dict[tuple[Any, ...], list[tuple[str, _Amounts]]]:
    """By the accelerators that they take, their region and their zone."""
    hosts: dict[tuple[Any, ...], list[tuple[str, _Amounts]]] = {}
    if not all(listed.instances):
        for instance, accelerator, _, region, zone, on_demand, spot in zip(*listed, strict=True):
            if not accelerator and (takes := instances.gcp_host(instance)):
                hosts.setdefault((*takes, region, zone), []).append((instance, (on_demand, spot)))
    return hosts


def _with_hosts(
    accelerator: str, count: float | None, region: str, amounts: _Amounts, hosts: list[tuple[str, _Amounts]]
) -> Iterator[_Zonal]:
    """Google lists accelerators apart from the machines that they cannot be rented without."""
    alone = f"{f'{count:g}' if count else '?'} × {accelerator}"
    for instance, hostings in hosts or [(alone, (None, None))]:
        machine = instance, instances.board(instance, accelerator), count
        for plan, amount, hosting in zip(_PLANS, amounts, hostings, strict=True):
            if amount and hosting:
                note = say("Accelerators {0} plus host {1}.", amount, hosting)
                yield machine, region, plan, trimmed(amount + hosting), note
            elif amount and hosting == 0 and instance.lower().startswith("a4-"):
                note = say("The list prices this host at 0, so this is the accelerators' price.")
                yield machine, region, plan, amount, note
            elif plan != "spot":
                note = say("Listed at {0} without a host, whose price must be added.", amount)
                yield machine, region, plan, None, note if amount else NO_PRICE


def _by_region(prices: Iterator[_Zonal]) -> tuple[Price, ...]:
    """Of a region's zones, the dearest that has a price. An instance with no spot price has no spot entry."""
    kept: dict[tuple[Any, ...], _Zonal] = {}
    for price in prices:
        other = kept.setdefault(price[:3], price)
        if other is not price and price[3] and price[3] > (other[3] or 0):
            kept[price[:3]] = price
    return tuple([Price(*price[0] + price[1:]) for price in kept.values()])


def _counts(listed: _Listed, machines: Counter[tuple[str, str, float | None]]) -> dict[str, int]:
    def rows(test: Callable[[str, str, float], bool]) -> int:
        return sum(
            n for (instance, name, count), n in machines.items() if name and test(instance, name, count or 0)
        )

    on_demand, spot = (
        [amount for amount in compress(amounts, listed.accelerators) if not amount]
        for amounts in (listed.on_demand, listed.spot)
    )
    return {
        "accelerator_rows": rows(lambda *_: True),
        "tpu_rows": rows(lambda _, name, count: name.lower().startswith("tpu")),
        "accelerator_rows_blank_price": on_demand.count(None),
        "accelerator_rows_zero_price": len(on_demand) - on_demand.count(None),
        "accelerator_rows_zero_spot": len(spot) - spot.count(None),
        "accelerator_rows_blank_instance_type": rows(lambda instance, *_: not instance),
        "fractional_gpu_rows": rows(lambda _, name, count: 0 < count < 1),
    }
