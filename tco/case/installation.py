"""What an offer puts into the hall besides its units, and how they are set up."""

from typing import Annotated

from tco.case.sites import RackUnits
from tco.case.sourced import AtLeastOne, Positive, Sourced, Weeks
from tco.numbers import number
from tco.records import About, Text, in_thousands, optional, refuse, refused_if, rule
from tco.words import say

_WATTS = say("{0} kW is too much for one device. If that is in watts, write {1}.")
_KILOWATTS = say("{0} W is too little. If that is in kW, write {1}.")
GearKw = Annotated[Positive, refused_if(lambda kw: kw > 100, _WATTS, in_thousands)]
CapW = Annotated[Positive, refused_if(lambda w: w < 20, _KILOWATTS, lambda kw: number(kw * 1000, 6))]


class Gear(Sourced):
    """An air-cooled switch, storage shelf or head node."""

    shared_roles = ("site_work",)

    name: Annotated[Text, About("Device")]
    quantity: AtLeastOne = optional("How many", default=1)
    per_units: AtLeastOne | None = optional("For every", "units", "Leave it blank for the whole order.")
    kw: Annotated[GearKw, About("Rated power of one", "kW")]
    rack_units: Annotated[RackUnits, About("Height", "U")]
    weight_kg: Annotated[Positive, About("Weight", "kg")]


class Installation(Sourced):
    shared_roles = ("site_work",)

    weeks: Weeks | None = optional(
        "Time to install", "weeks", "From arrival to service. It delays the ready date."
    )
    gear: tuple[Gear, ...] = optional("Network and storage gear", default=(), max_length=20)
    no_gear: bool = optional(
        "Needs no other gear?", help="It is inside the units, or already in the hall.", default=False
    )
    power_cap_w: CapW | None = optional(
        "Power cap per accelerator",
        "W",
        "It counts only with evidence measured at this cap.",
        roles=("structure",),
    )
    capped_kw: Positive | None = optional(
        "Rated power of a capped unit", "kW", "Unless given, its rating less what the cap saves."
    )

    @rule
    def _agree(self) -> None:
        if self.capped_kw is not None and self.power_cap_w is None:
            raise refuse(say("Required with the rated power of a capped unit."), "power_cap_w")
        if self.gear and self.no_gear:
            raise refuse(say("Gear is listed above. Remove it, or this mark."), "no_gear")
