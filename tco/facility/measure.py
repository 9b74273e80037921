"""One comparison of what a fleet needs with what a site has."""

from collections.abc import Collection
from dataclasses import dataclass

from tco.case import Site, System
from tco.checks import State
from tco.numbers import number
from tco.records import Record
from tco.words import say

_LIMITS = {
    "power": (say("Contracted power"), "kW"),
    "free": (say("Free power"), "kW"),
    "feeds": (say("Power on all feeds"), "kW"),
    "feed_lost": (say("Power with one feed lost"), "kW"),
    "peak": (say("Short power peak"), "kW"),
    "air": (say("Heat into the air"), "kW"),
    "liquid": (say("Heat into the liquid"), "kW"),
    "coolant_flow": (say("Coolant flow"), "L/min"),
    "heat_rejection": (say("Heat rejection"), "kW"),
    "water": (say("Water"), say("m³/day")),
    "racks": (say("Racks"), say("racks")),
    "cooling": (say("Kind of cooling"), ""),
    "rack_power": (say("Power of one unit in a rack"), "kW"),
    "rack_peak": (say("Short peak of one unit in a rack"), "kW"),
    "rack_height": (say("Height of one unit in a rack"), "U"),
    "floor": (say("Floor load of one unit in its rack"), "kg/m²"),
    "voltage": (say("Voltage and phase"), "V"),
    "air_inlet": (say("Air temperature"), "°C"),
    "cold_air": (say("Coldest air"), "°C"),
    "altitude": (say("Altitude"), "m"),
    "coolant_supply": (say("Coolant temperature"), "°C"),
    "door_width": (say("Width through the door"), "mm"),
    "door_height": (say("Height through the door"), "mm"),
    "clearance": (say("Service clearance"), "mm"),
}
"""The label and unit of each."""


@dataclass(frozen=True)
class Measure:
    name: str
    needed: float | None
    available: float | None
    """Where something is blank, `needed` is the least and `available` the most that it could be."""
    fix: str
    site_blanks: tuple[str, ...] = ()
    system_blanks: tuple[str, ...] = ()
    note: str = ""
    verdict: State | None = None
    """For a check that is not a comparison of two numbers. `note` then gives the reason."""

    @property
    def label(self) -> str:
        return _LIMITS[self.name][0]

    @property
    def unit(self) -> str:
        return _LIMITS[self.name][1]

    @property
    def state(self) -> State:
        if self.verdict:
            return self.verdict
        if self.needed is None or self.available is None:
            return "unknown"
        if round(self.needed - self.available, 9) > 0:
            return "fail"
        return "unknown" if self.site_blanks or self.system_blanks else "pass"

    @property
    def unstated(self) -> tuple[str, ...]:
        if self.state != "unknown":
            return ()
        return (*labels(Site, self.site_blanks), *labels(System, self.system_blanks))

    @property
    def needed_at_least(self) -> bool:
        """A blank could raise a load or a count, but not a temperature or an altitude."""
        if self.name == "racks":
            return bool({*self.site_blanks, *self.system_blanks} - {"racks"})
        return bool(self.system_blanks) and self.unit not in ("°C", "m")

    @property
    def reason(self) -> str:
        """Why it fails, or what its condition is."""
        if self.needed is None or self.available is None:
            return self.note
        needed, available, excess = (
            say("{0} {1}", number(value, 5), self.unit)
            for value in (self.needed, self.available, self.needed - self.available)
        )
        message = say("{0}: {1} against a limit of {2}, over by {3}. {4}")
        return message.format(self.label, needed, available, excess, self.note).strip()


def labels(record: type[Record], fields: Collection[str]) -> list[str]:
    """In the order of the record's form."""
    return [record.about(name).label for name in record.model_fields if name in fields]


def blanks(record: Record, *fields: str) -> tuple[str, ...]:
    return tuple(name for name in fields if getattr(record, name) is None)
