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
from tco.numbers import number, rounded
from tco.records import About, Key, Text, refuse, rule
from tco.words import say

Cooling = Literal["air", "liquid"]
Waivable = Literal["short_peaks", "heat_rejection", "water", "door", "service_clearance"]

MOST_RACK_KW = 2_000
"""Twice the densest rack that has been announced."""


def _pue(value: float) -> float:
    if value < 1:
        raise refuse(
            say(
                "A PUE is the site's power divided by the IT power, so it is 1 or more, not {0}.",
                number(value, 6),
            )
        )
    if value > 5:
        raise refuse(
            say("A PUE of {0} is past any real site's. Write it as a ratio, such as 1.4.", number(value, 6))
        )
    return value


def _rack_kw(value: float) -> float:
    if value > MOST_RACK_KW:
        raise refuse(
            say(
                "No rack takes {0} kW. If that is in watts, write {1}.",
                number(value, 6),
                number(value / 1000, 6),
            )
        )
    return value


def _celsius(value: float) -> float:
    if value > 55:
        raise refuse(
            say(
                "{0} °C is too hot. If that is in Fahrenheit, write {1}.",
                number(value, 6),
                rounded((value - 32) / 1.8),
            )
        )
    return value


def _millimetres(value: float) -> float:
    if value < 300:
        raise refuse(say("{0} mm is too small. Write millimetres: 1.2 m is 1200.", number(value, 6)))
    return value


def _phases(value: int) -> int:
    if value not in (1, 3):
        raise refuse(say("Must be 1 or 3, not {0}.", value))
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
    racks: Annotated[Count | None, folded(say("Free racks"), "racks", say("Or empty places for a rack."))] = (
        None
    )
    rack_units: Annotated[RackUnits | None, folded(say("Usable height of a rack"), "U")] = None
    feeds: Annotated[Annotated[int, Field(ge=1, le=100)] | None, folded(say("Power feeds"), "feeds")] = None
    feed_kw: Annotated[Positive | None, folded(say("Rating of each feed"), "kW")] = None
    peak_kw: Annotated[
        NonNegative | None, folded(say("Short peak allowed"), "kW", say("For the new fleet as a whole."))
    ] = None
    rack_peak_kw: Annotated[RackKw | None, folded(say("Short peak allowed per rack"), "kW")] = None
    voltage_v: Annotated[
        Annotated[float, Field(ge=90, le=1_000)] | None,
        folded(say("Voltage at the rack"), "V", say("Between phases, if there are three.")),
    ] = None
    phases: Annotated[
        Annotated[int, AfterValidator(_phases)] | None, folded(say("Phases"), help=say("1 or 3."))
    ] = None
    air_kw: Annotated[NonNegative | None, folded(say("Free air cooling"), "kW")] = None
    air_inlet_c: Annotated[
        Celsius | None, folded(say("Air temperature at the rack"), "°C", say("At its warmest."))
    ] = None
    liquid_kw: Annotated[NonNegative | None, folded(say("Free liquid cooling"), "kW")] = None
    coolant_supply_c: Annotated[Celsius | None, folded(say("Coolant supply temperature"), "°C")] = None
    coolant_flow_l_min: Annotated[NonNegative | None, folded(say("Free coolant flow"), "L/min")] = None
    heat_rejection_kw: Annotated[
        NonNegative | None,
        folded(say("Free heat rejection"), "kW", say("What the chillers or towers can still shed.")),
    ] = None
    water_m3_day: Annotated[NonNegative | None, folded(say("Water available"), "m³/day")] = None
    floor_kg_m2: Annotated[
        Positive | None, folded(say("Floor loading"), "kg/m²", say("250 lb/ft² is 1,221 kg/m²."))
    ] = None
    door_width_mm: Annotated[
        Millimetres | None, folded(say("Narrowest door"), "mm", say("From dock to hall."))
    ] = None
    door_height_mm: Annotated[
        Millimetres | None, folded(say("Lowest door"), "mm", say("From dock to hall."))
    ] = None
    clearance_mm: Annotated[Millimetres | None, folded(say("Clearance in front of a rack"), "mm")] = None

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
            raise refuse(say("Give at least one limit as it would be after this work."), "power_kw")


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
        folded(
            say("Demand charge"), "{currency}/kW/month", say("On the month's highest draw, cooling included.")
        ),
    ] = None
    carbon_g_kwh: Annotated[
        Annotated[float, Field(ge=0, le=2_000)] | None, folded(say("Grid carbon intensity"), "g CO2/kWh")
    ] = None
    free_kw: Annotated[
        NonNegative | None,
        folded(say("Free IT power"), "kW", say("The part of the contract that nothing uses yet.")),
    ] = None
    derating: Annotated[
        PositiveShare | None,
        folded(
            say("Usable share of feed and rack ratings"),
            "share",
            say(
                "Breakers often allow 80% for a steady load. Give 100% if your figures already allow for it."
            ),
        ),
    ] = None
    redundant: Annotated[bool, folded(say("Must hold with one feed lost?"))] = True
    altitude_m: Annotated[Metres | None, folded(say("Altitude"), "m")] = None
    water_l_kwh: Annotated[
        Annotated[float, Field(ge=0, le=20)] | None,
        folded(
            say("Water used for cooling"), "L/kWh", say("Per kWh of IT power. Write 0 for a closed loop.")
        ),
    ] = None
    rack_area_m2: Annotated[
        Annotated[float, Field(ge=0.3, le=10)],
        folded(
            say("Floor that carries one rack"), "m²", say("600 × 1,200 mm, unless the load is spread wider.")
        ),
    ] = 0.72
    cabinet_kg: Annotated[
        Annotated[float, Field(ge=0, le=1_000)], folded(say("Weight of an empty rack"), "kg")
    ] = 150
    no_limit_on: Annotated[
        tuple[Waivable, ...],
        folded(
            say("Confirmed not to limit this site"), help=say("These checks pass on your word, and say so.")
        ),
    ] = ()
    figures_checked: Annotated[
        bool, folded(say("Unusual figures checked?"), help=say("Confirms figures of 100,000 kW or more."))
    ] = False
    retrofits: Annotated[
        tuple[Retrofit, ...],
        Field(max_length=6),
        folded(
            say("Possible retrofits"),
            help=say(
                "Give each limit as it would be after the work. An offer pays only for those that it needs."
            ),
        ),
    ] = ()

    @property
    def usable_rack_kw(self) -> float | None:
        return None if self.rack_kw is None else self.rack_kw * (self.derating or 1)

    @rule
    def _limits_agree(self) -> None:
        if self.free_kw is not None and self.power_kw is not None and self.free_kw > self.power_kw:
            raise refuse(
                say(
                    "{0} kW is more than the contract ({1} kW). Check both.",
                    number(self.free_kw, 6),
                    number(self.power_kw, 6),
                ),
                "free_kw",
            )
        if self.liquid_kw and self.cooling is not None and "liquid" not in self.cooling:
            raise refuse(say("The site has no liquid cooling. Add it, or remove this figure."), "liquid_kw")
