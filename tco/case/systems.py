"""One unit of an offer: a server, a rack or a cloud instance."""

from typing import Annotated

from pydantic import Field

from tco.case.sites import Celsius, Cooling, Metres, Millimetres, RackUnits, folded
from tco.case.sourced import NonNegative, Positive, Sourced
from tco.numbers import number, rounded
from tco.records import About, Share, Text, refuse, rule
from tco.words import say

MOST_KW_PER_ACCELERATOR = 20
"""The catalog's hungriest system takes 3.4."""
MOST_KG_PER_ACCELERATOR = 32
"""The catalog's systems weigh 15 to 22 kg for each accelerator and cabinet, which is 33 to 48 lb."""
KG_PER_POUND = 0.45359237


class System(Sourced):
    shared_roles = ("site_work",)

    catalog: Annotated[
        Text | None, About("Catalog system", help="Its published figures fill in whatever you leave blank.")
    ] = None
    name: Annotated[Text | None, About("Name")] = None
    accelerator: Annotated[Text | None, About("Accelerator", help="Such as b200 or h100-sxm.")] = None
    accelerators: Annotated[
        Annotated[int, Field(ge=1, le=100_000)] | None, About("Accelerators per unit", roles=("structure",))
    ] = None
    cooling: Annotated[Cooling | None, About("Cooling")] = None
    max_kw: Annotated[
        Positive | None,
        About("Rated power", "kW", "Of the whole unit, not the chips alone.", roles=("unit_power",)),
    ] = None
    busy_kw: Annotated[Positive | None, About("Power drawn when busy", "kW", roles=("unit_power",))] = None
    idle_kw: Annotated[NonNegative | None, About("Power drawn when idle", "kW", roles=("unit_power",))] = None
    transient_peak_kw: Annotated[
        Positive | None,
        folded(say("Short power peak"), "kW", say("The most that the unit draws for a moment.")),
    ] = None
    input_voltage: Annotated[
        Text | None, folded(say("Input voltage"), help=say("Such as 200-240 VAC, or 415/480 VAC 3-phase."))
    ] = None
    own_racks: Annotated[
        Annotated[int, Field(ge=0, le=1_000)] | None,
        folded(
            say("Rack places it takes as a cabinet of its own"),
            "racks",
            say("0 for a server. Left blank, a unit of 40 U or of 36 accelerators is one cabinet."),
        ),
    ] = None
    rack_units: Annotated[RackUnits | None, folded(say("Height in a rack"), "U")] = None
    weight_kg: Annotated[Positive | None, folded(say("Weight"), "kg")] = None
    width_mm: Annotated[Millimetres | None, folded(say("Cabinet width"), "mm", say("As it is moved in."))] = (
        None
    )
    height_mm: Annotated[
        Millimetres | None, folded(say("Cabinet height"), "mm", say("As it is moved in."))
    ] = None
    clearance_mm: Annotated[Millimetres | None, folded(say("Clearance needed for service"), "mm")] = None
    liquid_heat_share: Annotated[
        Share | None, folded(say("Heat taken by liquid"), "share", say("The rest goes into the room's air."))
    ] = None
    coolant_inlet_max_c: Annotated[Celsius | None, folded(say("Warmest coolant supply"), "°C")] = None
    coolant_flow_l_min: Annotated[
        Positive | None, folded(say("Coolant flow"), "L/min", say("Cooler coolant needs less flow."))
    ] = None
    air_inlet_min_c: Annotated[Celsius | None, folded(say("Coldest air inlet"), "°C")] = None
    air_inlet_max_c: Annotated[
        Celsius | None, folded(say("Warmest air inlet"), "°C", say("At sea level."))
    ] = None
    derating_m_per_c: Annotated[
        Positive | None,
        folded(
            say("Climb that lowers it by 1 °C"), "m", say("Above 900 m. Its ASHRAE class's, unless given.")
        ),
    ] = None
    altitude_max_m: Annotated[Metres | None, folded(say("Highest altitude"), "m")] = None
    figures_checked: Annotated[
        bool,
        folded(
            say("Unusual figures checked?"),
            help=say("Accepts a power or weight that looks like a wrong unit."),
        ),
    ] = False

    @property
    def label(self) -> str:
        return self.name or say("{0} × {1}", self.accelerators, self.accelerator)

    @property
    def cabinets(self) -> int:
        """The rack places that one unit takes whole. 0 for a server, which shares a rack."""
        if self.own_racks is not None:
            return self.own_racks
        return int(self.rack_units >= 40 if self.rack_units else (self.accelerators or 0) >= 36)

    @rule
    def _plausible(self) -> None:
        if self.figures_checked:
            return
        # A catalog system is checked again once its count is filled in.
        accelerators = self.accelerators or 200
        for name in ("max_kw", "busy_kw", "idle_kw", "transient_peak_kw"):
            kw = getattr(self, name)
            if kw is not None and kw > MOST_KW_PER_ACCELERATOR * accelerators:
                raise refuse(
                    say(
                        "{0} kW is far too much for this unit. If that is in watts, write {1}. If it "
                        "is right, mark the unusual figures as checked.",
                        number(kw, 6),
                        number(kw / 1000, 6),
                    ),
                    name,
                )
        kg = self.weight_kg
        if kg and kg > MOST_KG_PER_ACCELERATOR * max(accelerators, 4) * max(self.cabinets, 1):
            raise refuse(
                say(
                    "{0} kg is too heavy. If that is in pounds, write {1}. If it is right, mark the "
                    "unusual figures as checked.",
                    number(kg, 6),
                    rounded(kg * KG_PER_POUND),
                ),
                "weight_kg",
            )

    @rule
    def _described(self) -> None:
        for name in ("accelerator", "accelerators"):
            if self.catalog is None and getattr(self, name) is None:
                raise refuse(say("Required, unless you pick a system from the catalog."), name)
        for lower, higher in (
            ("idle_kw", "busy_kw"),
            ("busy_kw", "max_kw"),
            ("idle_kw", "max_kw"),
            ("max_kw", "transient_peak_kw"),
        ):
            low, high = getattr(self, lower), getattr(self, higher)
            if low is not None and high is not None and low > high:
                label = self.about(higher).label.lower()
                raise refuse(
                    say(
                        "{0} kW is more than the {1} ({2} kW). Check both.",
                        number(low, 6),
                        label,
                        number(high, 6),
                    ),
                    lower,
                )
