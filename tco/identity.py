"""Whether a log comes from the accelerator that is offered."""

import re
from collections.abc import Sequence

from tco.case import System
from tco.datasheets import Accelerator, find_accelerator

_GENERIC = "amd radeon graphics"
"""What some drivers call every Instinct chip."""


def other_accelerator(logged: str | None, system: System, known: Sequence[Accelerator]) -> str | None:
    """The logged name, if it is not the offer's. One that the catalog lacks must contain the offer's."""
    if logged is None or logged.casefold() == _GENERIC:
        return None
    offered = find_accelerator(system.accelerator or "", known)
    if tested := find_accelerator(logged, known):
        return None if tested == offered else tested.name
    return None if _words(offered.name if offered else system.accelerator or "") <= _words(logged) else logged


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", name.casefold()))
