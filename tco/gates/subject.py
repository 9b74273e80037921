"""What a gate is asked about."""

from dataclasses import dataclass

from tco.fleet import Sizing
from tco.situation import Notes, Situation
from tco.timeline import Timeline


@dataclass(frozen=True)
class Subject:
    situation: Situation
    sizing: Sizing
    timeline: Timeline
    notes: Notes
    """Holds the option's figures so far. A gate adds its own figures, warnings and details."""

    @property
    def units(self) -> int | None:
        return None if self.sizing.fleet is None else self.sizing.fleet.count
