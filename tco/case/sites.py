"""A place where bought hardware could run."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.sourced import (
    Count,
    Country,
    Currency,
    Money,
    NonNegative,
    Positive,
    PositiveShare,
    Sourced,
    Weeks,
)
from tco.records import About, Key, Text, refuse, rule

Cooling = Literal["air", "liquid"]
Waivable = Literal["short_peaks", "heat_rejection", "water", "door", "service_clearance"]

MOST_RACK_KW = 2_000
"""Twice the densest rack that has been announced."""


def _pue(value: float) -> float:
    if value < 1:
        raise refuse(f"A PUE is the site's power divided by the IT power, so it is 1 or more, not {value:g}.")
    if value > 5:
        raise refuse(f"A PUE of {value:g} is past any real site's. Write it as a ratio, such as 1.4.")
    return value


def _rack_kw(value: float) -> float:
    if value > MOST_RACK_KW:
        raise refuse(f"No rack takes {value:,g} kW. If that is in watts, write {value / 1000:g}.")
    return value


def _celsius(value: float) -> float:
    if value > 55:
        raise refuse(f"{value:g} °C is too hot. If that is in Fahrenheit, write {(value - 32) / 1.8:.0f}.")
    return value


def _millimetres(value: float) -> float:
    if value < 300:
        raise refuse(f"{value:g} mm is too small. Write millimetres: 1.2 m is 1200.")
    return value


def _phases(value: int) -> int:
    if value not in (1, 3):
        raise refuse(f"Must be 1 or 3, not {value}.")
    return value


RackKw = Annotated[NonNegative, AfterValidator(_rack_kw)]
Celsius = Annotated[float, Field(ge=-20), AfterValidator(_celsius)]
Millimetres = Annotated[float, Field(le=100_000), AfterValidator(_millimetres)]
Metres = Annotated[float, Field(ge=-500, le=6_000)]
RackUnits = Annotated[int, Field(ge=1, le=100)]


def folded(label: str, unit: str = "", help: str = "") -> About:
    return About(label, unit, help, advanced=True)


class Limits(Sourced):
    """What a site can give a new fleet, and so what a retrofit can change."""

    power_kw: Annotated[NonNegative | None, About("Contracted IT power", "kW")] = None
    rack_kw: Annotated[
        RackKw | None, About("Power per rack", "kW", "With one feed lost, if the fleet must outlast that.")
    ] = None
    cooling: Annotated[tuple[Cooling, ...] | None, About("Cooling available")] = None
    racks: Annotated[Count | None, folded("Free racks", "racks", "Or empty places for a rack.")] = None
    rack_units: Annotated[RackUnits | None, folded("Usable height of a rack", "U")] = None
    feeds: Annotated[Annotated[int, Field(ge=1, le=100)] | None, folded("Power feeds", "feeds")] = None
    feed_kw: Annotated[Positive | None, folded("Rating of each feed", "kW")] = None
    peak_kw: Annotated[
        NonNegative | None, folded("Short peak allowed", "kW", "For the new fleet as a whole.")
    ] = None
    rack_peak_kw: Annotated[RackKw | None, folded("Short peak allowed per rack", "kW")] = None
    voltage_v: Annotated[
        Annotated[float, Field(ge=90, le=1_000)] | None,
        folded("Voltage at the rack", "V", "Between phases, if there are three."),
    ] = None
    phases: Annotated[Annotated[int, AfterValidator(_phases)] | None, folded("Phases", help="1 or 3.")] = None
    air_kw: Annotated[NonNegative | None, folded("Free air cooling", "kW")] = None
    air_inlet_c: Annotated[Celsius | None, folded("Air temperature at the rack", "°C", "At its warmest.")] = (
        None
    )
    liquid_kw: Annotated[NonNegative | None, folded("Free liquid cooling", "kW")] = None
    coolant_supply_c: Annotated[Celsius | None, folded("Coolant supply temperature", "°C")] = None
    coolant_flow_l_min: Annotated[NonNegative | None, folded("Free coolant flow", "L/min")] = None
    heat_rejection_kw: Annotated[
        NonNegative | None, folded("Free heat rejection", "kW", "What the chillers or towers can still shed.")
    ] = None
    water_m3_day: Annotated[NonNegative | None, folded("Water available", "m³/day")] = None
    floor_kg_m2: Annotated[
        Positive | None, folded("Floor loading", "kg/m²", "250 lb/ft² is 1,221 kg/m².")
    ] = None
    door_width_mm: Annotated[Millimetres | None, folded("Narrowest door", "mm", "From dock to hall.")] = None
    door_height_mm: Annotated[Millimetres | None, folded("Lowest door", "mm", "From dock to hall.")] = None
    clearance_mm: Annotated[Millimetres | None, folded("Clearance in front of a rack", "mm")] = None

    def stated_limits(self) -> list[str]:
        names = (name for name in Limits.model_fields if name not in Sourced.model_fields)
        return [name for name in names if getattr(self, name) is not None]


# pydantic lists the last base's fields first, which puts these two above the limits in forms.
class _Work(Sourced):
    name: Annotated[Text, About("Work", help="Such as: add a liquid loop.")]
    price: Annotated[Money, Field(ge=0), About("Price", "{currency}", "Paid once, in the site's currency.")]
    weeks: Annotated[Weeks, About("Time it takes", "weeks")]


class _Place(Sourced):
    id: Annotated[Key, About("Short name", help="Such as qro. It names the site in reports.")]
    name: Annotated[Text | None, About("Full name")] = None
    country: Annotated[Country, About("Country")]


class Retrofit(Limits, _Work):
    """Priced work, with the limits that the site would have after it."""

    @rule
    def _changes_something(self) -> None:
        if not self.stated_limits():
            raise refuse("Give at least one limit as it would be after this work.", "power_kw")


class Site(Limits, _Place):
    pue: Annotated[
        Annotated[float, AfterValidator(_pue)] | None,
        About(
            "PUE",
            help="The site's total power divided by its IT power, such as 1.4.",
            roles=("at_least_one", "site_work"),
        ),
    ] = None
    energy_price: Annotated[
        NonNegative | None, About("Energy price", "{currency}/kWh", roles=("energy_price",))
    ] = None
    colo_price: Annotated[
        NonNegative | None,
        About("Colocation price", "{currency}/kW/month", "Per rated kW. Write 0 if space costs you nothing."),
    ] = None
    currency: Annotated[
        Currency | None, About("Currency of these prices", help="The RFP's, unless given.", advanced=True)
    ] = None
    demand_price: Annotated[
        NonNegative | None,
        folded("Demand charge", "{currency}/kW/month", "On the month's highest draw, cooling included."),
    ] = None
    carbon_g_kwh: Annotated[
        Annotated[float, Field(ge=0, le=2_000)] | None, folded("Grid carbon intensity", "g CO2/kWh")
    ] = None
    free_kw: Annotated[
        NonNegative | None, folded("Free IT power", "kW", "The part of the contract that nothing uses yet.")
    ] = None
    derating: Annotated[
        PositiveShare | None,
        folded(
            "Usable share of feed and rack ratings",
            "share",
            "Breakers often allow 80% for a steady load. Give 100% if your figures already allow for it.",
        ),
    ] = None
    redundant: Annotated[bool, folded("Must hold with one feed lost?")] = True
    altitude_m: Annotated[Metres | None, folded("Altitude", "m")] = None
    water_l_kwh: Annotated[
        Annotated[float, Field(ge=0, le=20)] | None,
        folded("Water used for cooling", "L/kWh", "Per kWh of IT power. Write 0 for a closed loop."),
    ] = None
    rack_area_m2: Annotated[
        Annotated[float, Field(ge=0.3, le=10)],
        folded("Floor that carries one rack", "m²", "600 × 1,200 mm, unless the load is spread wider."),
    ] = 0.72
    cabinet_kg: Annotated[
        Annotated[float, Field(ge=0, le=1_000)], folded("Weight of an empty rack", "kg")
    ] = 150
    no_limit_on: Annotated[
        tuple[Waivable, ...],
        folded("Confirmed not to limit this site", help="These checks pass on your word, and say so."),
    ] = ()
    figures_checked: Annotated[
        bool, folded("Unusual figures checked?", help="Confirms figures of 100,000 kW or more.")
    ] = False
    retrofits: Annotated[
        tuple[Retrofit, ...],
        Field(max_length=6),
        folded(
            "Possible retrofits",
            help="Give each limit as it would be after the work. An offer pays only for those that it needs.",
        ),
    ] = ()

    @property
    def usable_rack_kw(self) -> float | None:
        return None if self.rack_kw is None else self.rack_kw * (self.derating or 1)

    @rule
    def _limits_agree(self) -> None:
        if self.free_kw is not None and self.power_kw is not None and self.free_kw > self.power_kw:
            raise refuse(
                f"{self.free_kw:,g} kW is more than the contract ({self.power_kw:,g} kW). Check both.",
                "free_kw",
            )
        if self.liquid_kw and self.cooling is not None and "liquid" not in self.cooling:
            raise refuse("The site has no liquid cooling. Add it, or remove this figure.", "liquid_kw")
