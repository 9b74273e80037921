"""Packs devices into racks by power, peak, height and weight: first fit, hungriest first.

Racks that hold the same are kept as one group, so a million units cost no more than ten.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tco.case import Site
from tco.facility.footprint import Footprint, Order


class Size(NamedTuple):
    kw: float
    peak_kw: float
    height_u: float
    kg: float


@dataclass(frozen=True)
class Device:
    name: str
    size: Size
    """An unknown figure is 0 here, so the racks counted are the fewest that could do."""
    is_unit: bool
    cabinets: int = 0


@dataclass(frozen=True)
class Group:
    racks: int
    contents: tuple[tuple[Device, int], ...] = ()

    @property
    def places(self) -> int:
        return self.racks * max([1, *(device.cabinets for device, _ in self.contents)])

    @property
    def load(self) -> Size:
        return Size(*(sum(device.size[axis] * n for device, n in self.contents) for axis in range(4)))


def rack_room(site: Site) -> Size:
    """What one empty rack can take. A limit that the site doesn't state is infinite."""
    return Size(
        math.inf if site.usable_rack_kw is None else site.usable_rack_kw,
        math.inf if site.rack_peak_kw is None else site.rack_peak_kw,
        site.rack_units or math.inf,
        math.inf if site.floor_kg_m2 is None else site.floor_kg_m2 * site.rack_area_m2 - site.cabinet_kg,
    )


def devices(order: Order) -> Iterator[tuple[Device, int]]:
    footprint, system = order.footprint, order.footprint.system
    size = Size(footprint.kw or 0, footprint.peak_kw or 0, system.rack_units or 0, system.weight_kg or 0)
    yield Device(system.label, size, True, system.cabinets), order.units
    for gear, count in order.gear():
        yield Device(gear.name, Size(gear.kw, gear.kw, gear.rack_units, gear.weight_kg), False), count


def how_many(device: Device, room: Size, used: Sequence[float] = (0, 0, 0, 0)) -> int | None:
    """How many more of a device one rack takes. None when nothing known limits it."""
    counts = [
        math.floor(round(min((limit - taken) / size, 1e18), 9))
        for size, limit, taken in zip(device.size, room, used, strict=True)
        if size and limit != math.inf
    ]
    return max(0, min(counts)) if counts else None


def units_per_rack(site: Site, footprint: Footprint) -> float | None:
    """Without gear. None when nothing stated limits it."""
    unit, _ = next(devices(Order(footprint, 1)))
    return 1 / unit.cabinets if unit.cabinets else how_many(unit, rack_room(site))


def pack(site: Site, orders: Sequence[Order]) -> list[Group]:
    """A device that no rack can take gets one to itself; the limit that it breaks is checked apart."""
    room = rack_room(site)
    cabinets: list[Group] = []
    shared: list[Group] = []
    waiting = [item for order in orders for item in devices(order) if item[1]]
    for device, count in sorted(waiting, key=lambda item: item[0].size, reverse=True):
        if device.cabinets:
            cabinets.append(Group(count, ((device, 1),)))
            continue
        filled: list[Group] = []
        for group in shared:
            each = how_many(device, room, group.load)
            parts, count = _fill(group, device, count, count if each is None else each)
            filled += parts
        each = how_many(device, room)
        parts, _ = _fill(Group(count), device, count, count if each is None else max(each, 1))
        shared = filled + [group for group in parts if group.contents]
    return cabinets + shared


def _fill(group: Group, device: Device, count: int, each: int) -> tuple[list[Group], int]:
    """The group, split by how many of the device each rack took, and the number still to place."""
    if not count or not each:
        return [group], count
    placed = min(count, each * group.racks)
    full, rest = divmod(placed, each)
    parts = [
        Group(full, (*group.contents, (device, each))),
        Group(int(rest > 0), (*group.contents, (device, rest))),
        Group(group.racks - full - (rest > 0), group.contents),
    ]
    return [part for part in parts if part.racks], count - placed
