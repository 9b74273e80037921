"""What the facility gate stores about an option, for reports and for split awards."""

from collections.abc import Sequence

from tco.case import Site
from tco.case.sites import Retrofit
from tco.checks import State
from tco.facility.fit import most_units
from tco.facility.footprint import Footprint, Order
from tco.facility.measure import Measure
from tco.facility.packing import Group, pack, units_per_rack
from tco.records import Record
from tco.words import Said


class Comparison(Record):
    name: Said
    label: Said
    state: State
    unit: Said
    needed: float | None
    available: float | None
    note: Said
    needed_at_least: bool
    unstated: tuple[Said, ...]
    """The labels of the blanks that leave it unknown."""


class Mounted(Record):
    name: Said
    count: int
    height_u: int | None
    """Of one."""
    is_unit: bool


class Racks(Record):
    """Racks that hold the same. Power and weight are one rack's, its cabinet included."""

    count: int
    own_cabinet: bool
    width: int
    """In rack places."""
    contents: tuple[Mounted, ...]
    kw: float | None
    kg: float | None


class PerUnit(Record):
    """One unit without gear, which `Footprint.gear` lists. None is unknown."""

    kw: float | None
    air_kw: float | None
    liquid_kw: float | None
    racks: float | None


class Hosting(Record):
    site: Site
    """With its limits as they stand after `retrofits`."""
    retrofits: tuple[Retrofit, ...]
    footprint: Footprint
    per_unit: PerUnit
    units: int | None
    most_units: int | None
    """By the stated limits alone. None when none of them limits the count."""
    binding: tuple[Said, ...]
    """The labels of the limits that one more unit would break."""
    comparisons: tuple[Comparison, ...]
    racks: tuple[Racks, ...]
    """Empty when the fleet has no size, or nothing stated says how many units share a rack."""

    @property
    def all_known(self) -> bool:
        return all(each.state != "unknown" for each in self.comparisons)


def hosting(
    site: Site,
    retrofits: tuple[Retrofit, ...],
    footprint: Footprint,
    units: int | None,
    found: Sequence[Measure],
) -> Hosting:
    order = Order(footprint, units or 1)
    most, binding = most_units(site, order)
    each = units_per_rack(site, footprint)
    groups = pack(site, [order]) if units and each is not None else []
    return Hosting(
        site=site.model_copy(update={"retrofits": (), "inputs": {}}),
        retrofits=retrofits,
        footprint=footprint,
        per_unit=PerUnit(
            kw=footprint.kw,
            air_kw=footprint.air_kw,
            liquid_kw=footprint.liquid_kw,
            racks=1 / each if each else None,
        ),
        units=units,
        most_units=most,
        binding=tuple(measure.label for measure in binding),
        comparisons=tuple(Comparison.model_validate(measure, from_attributes=True) for measure in found),
        racks=tuple(_racks(site, footprint, group) for group in groups),
    )


def _racks(site: Site, footprint: Footprint, group: Group) -> Racks:
    own_cabinet = any(device.cabinets for device, _ in group.contents)
    has_unit = any(device.is_unit for device, _ in group.contents)
    kg = group.load.kg + (0 if own_cabinet else site.cabinet_kg)
    return Racks(
        count=group.racks,
        own_cabinet=own_cabinet,
        width=group.places // group.racks,
        contents=tuple(
            Mounted(name=each.name, count=n, height_u=int(each.size.height_u) or None, is_unit=each.is_unit)
            for each, n in group.contents
        ),
        kw=None if has_unit and footprint.kw is None else group.load.kw,
        kg=None if has_unit and footprint.system.weight_kg is None else kg,
    )
