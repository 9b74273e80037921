"""One unit of an offer: a server, a rack or a cloud instance."""

from typing import Annotated

from pydantic import Field

from tco.case.sites import Celsius, Cooling, Metres, Millimetres, RackUnits, folded
from tco.case.sourced import NonNegative, Positive, Sourced
from tco.records import About, Share, Text, refuse, rule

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
        Positive | None, folded("Short power peak", "kW", "The most that the unit draws for a moment.")
    ] = None
    input_voltage: Annotated[
        Text | None, folded("Input voltage", help="Such as 200-240 VAC, or 415/480 VAC 3-phase.")
    ] = None
    own_racks: Annotated[
        Annotated[int, Field(ge=0, le=1_000)] | None,
        folded(
            "Rack places it takes as a cabinet of its own",
            "racks",
            "0 for a server. Left blank, a unit of 40 U or of 36 accelerators is one cabinet.",
        ),
    ] = None
    rack_units: Annotated[RackUnits | None, folded("Height in a rack", "U")] = None
    weight_kg: Annotated[Positive | None, folded("Weight", "kg")] = None
    width_mm: Annotated[Millimetres | None, folded("Cabinet width", "mm", "As it is moved in.")] = None
    height_mm: Annotated[Millimetres | None, folded("Cabinet height", "mm", "As it is moved in.")] = None
    clearance_mm: Annotated[Millimetres | None, folded("Clearance needed for service", "mm")] = None
    liquid_heat_share: Annotated[
        Share | None, folded("Heat taken by liquid", "share", "The rest goes into the room's air.")
    ] = None
    coolant_inlet_max_c: Annotated[Celsius | None, folded("Warmest coolant supply", "°C")] = None
    coolant_flow_l_min: Annotated[
        Positive | None, folded("Coolant flow", "L/min", "Cooler coolant needs less flow.")
    ] = None
    air_inlet_min_c: Annotated[Celsius | None, folded("Coldest air inlet", "°C")] = None
    air_inlet_max_c: Annotated[Celsius | None, folded("Warmest air inlet", "°C", "At sea level.")] = None
    derating_m_per_c: Annotated[
        Positive | None,
        folded("Climb that lowers it by 1 °C", "m", "Above 900 m. Its ASHRAE class's, unless given."),
    ] = None
    altitude_max_m: Annotated[Metres | None, folded("Highest altitude", "m")] = None
    figures_checked: Annotated[
        bool,
        folded("Unusual figures checked?", help="Accepts a power or weight that looks like a wrong unit."),
    ] = False

    @property
    def label(self) -> str:
        return self.name or f"{self.accelerators} × {self.accelerator}"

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
                    f"{kw:,g} kW is far too much for this unit. If that is in watts, write {kw / 1000:g}. "
                    "If it is right, mark the unusual figures as checked.",
                    name,
                )
        kg = self.weight_kg
        if kg and kg > MOST_KG_PER_ACCELERATOR * max(accelerators, 4) * max(self.cabinets, 1):
            raise refuse(
                f"{kg:,g} kg is too heavy. If that is in pounds, write {kg * KG_PER_POUND:.0f}. "
                "If it is right, mark the unusual figures as checked.",
                "weight_kg",
            )

    @rule
    def _described(self) -> None:
        for name in ("accelerator", "accelerators"):
            if self.catalog is None and getattr(self, name) is None:
                raise refuse("Required, unless you pick a system from the catalog.", name)
        for lower, higher in (
            ("idle_kw", "busy_kw"),
            ("busy_kw", "max_kw"),
            ("idle_kw", "max_kw"),
            ("max_kw", "transient_peak_kw"),
        ):
            low, high = getattr(self, lower), getattr(self, higher)
            if low is not None and high is not None and low > high:
                label = self.about(higher).label.lower()
                raise refuse(f"{low:g} kW is more than the {label} ({high:g} kW). Check both.", lower)
