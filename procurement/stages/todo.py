"""What is next in an RFP, and whose turn it is.

A subject adds to the list with a module `tasks` that has `def tasks(rfp: Rfp) -> Iterable[Task]`.
"""

from dataclasses import dataclass

from core import subjects
from core.models import Role
from procurement.models import Rfp

VENDORS = "vendors"


@dataclass(frozen=True)
class Task:
    title: str
    url: str
    turn: str = Role.PROCUREMENT
    """A role, or `VENDORS`."""
    detail: str = ""
    order: int = 50
    """Lower comes first. Moving on to the next stage is 90."""


def todo(rfp: Rfp) -> list[Task]:
    found = [task for module in subjects.modules("procurement", "tasks") for task in module.tasks(rfp)]
    return sorted(found, key=lambda task: task.order)
