"""What is next in an RFP, and whose turn it is."""

from dataclasses import dataclass

from core.models import Role
from tco.words import spelled

VENDORS = spelled("vendors")


@dataclass(frozen=True)
class Todo:
    title: str
    url: str
    turn: str = Role.PROCUREMENT
    """A role, or `VENDORS`."""
    detail: str = ""
    order: int = 50
    """Lower comes first. Moving on to the next stage is 90."""
