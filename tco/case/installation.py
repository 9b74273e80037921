"""What an offer puts into the hall besides its units, and how they are set up."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tco.case.sites import RackUnits
from tco.case.sourced import AtLeastOne, Positive, Sourced, Weeks
from tco.numbers import number
from tco.records import About, Text, refuse, rule
from tco.words import say


def _gear_kw(value: float) -> float:
    if value > 100:
        raise refuse(
            say(
                "{0} kW is too much for one device. If that is in watts, write {1}.",
                number(value, 6),
                number(value / 1000, 6),
            )
        )
    return value


def _cap_w(value: float) -> float:
    if value < 20:
        raise refuse(
            say(
                "{0} W is too little. If that is in kW, write {1}.", number(value, 6), number(value * 1000, 6)
            )
        )
    return value


class Gear(Sourced):
    """An air-cooled switch, storage shelf or head node."""

    shared_roles = ("site_work",)

    name: Annotated[Text, About("Device")]
    quantity: Annotated[AtLeastOne, About("How many")] = 1
    per_units: Annotated[
        AtLeastOne | None, About("For every", "units", "Leave it blank for the whole order.")
    ] = None
    kw: Annotated[Positive, AfterValidator(_gear_kw), About("Rated power of one", "kW")]
    rack_units: Annotated[RackUnits, About("Height", "U")]
    weight_kg: Annotated[Positive, About("Weight", "kg")]


class Installation(Sourced):
    shared_roles = ("site_work",)

    weeks: Annotated[
        Weeks | None, About("Time to install", "weeks", "From arrival to service. It delays the ready date.")
    ] = None
    gear: Annotated[tuple[Gear, ...], Field(max_length=20), About("Network and storage gear")] = ()
    no_gear: Annotated[
        bool, About("Needs no other gear?", help="It is inside the units, or already in the hall.")
    ] = False
    power_cap_w: Annotated[
        Annotated[Positive, AfterValidator(_cap_w)] | None,
        About(
            "Power cap per accelerator",
            "W",
            "It counts only with evidence measured at this cap.",
            roles=("structure",),
        ),
    ] = None
    capped_kw: Annotated[
        Positive | None,
        About("Rated power of a capped unit", "kW", "Unless given, its rating less what the cap saves."),
    ] = None

    @rule
    def _agree(self) -> None:
        if self.capped_kw is not None and self.power_cap_w is None:
            raise refuse(say("Required with the rated power of a capped unit."), "power_cap_w")
        if self.gear and self.no_gear:
            raise refuse(say("Gear is listed above. Remove it, or this mark."), "no_gear")
