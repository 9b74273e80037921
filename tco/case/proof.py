"""An offer's proof of concept."""

from typing import Annotated

from tco.case.measurements import Soak
from tco.case.sourced import Sourced
from tco.records import About


class Proof(Sourced):
    soak: Annotated[Soak | None, About("Soak test", advanced=True)] = None
