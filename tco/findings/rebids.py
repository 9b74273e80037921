"""What each change to an offer did to its cost per result."""

from tco.case.history import Party
from tco.records import Record
from tco.words import Said


class Rebid(Record):
    """One option, before and after one party's change."""

    offer: str
    workload: str
    site: str | None
    result_name: Said
    round: int
    step: int = 0
    """Counts the changes to its offer."""
    changed_by: Party | None = None
    before: float | None
    """None unless the cost is known in full."""
    after: float | None
    why_not: str = ""
    """Why a figure is missing."""

    @property
    def change_share(self) -> float | None:
        return self.after / self.before - 1 if self.before and self.after is not None else None


class Rebids(Record):
    rows: tuple[Rebid, ...]
