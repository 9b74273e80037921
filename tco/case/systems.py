"""One unit of an offer: a server, a rack or a cloud instance."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tco.case.sites import Cooling
from tco.case.sourced import NonNegative, Positive, Sourced
from tco.records import About, Text, refuse


class System(Sourced):
    catalog: Annotated[
        Text | None, About("Catalog system", help="Its published figures fill in whatever you leave blank.")
    ] = None
    name: Annotated[Text | None, About("Name")] = None
    accelerator: Annotated[Text | None, About("Accelerator", help="Such as b200 or h100-sxm.")] = None
    accelerators: Annotated[
        Annotated[int, Field(ge=1, le=100_000)] | None, About("Accelerators per unit")
    ] = None
    cooling: Annotated[Cooling | None, About("Cooling")] = None
    max_kw: Annotated[
        Positive | None, About("Rated power", "kW", "Of the whole unit, not the chips alone.")
    ] = None
    busy_kw: Annotated[Positive | None, About("Power drawn when busy", "kW")] = None
    idle_kw: Annotated[NonNegative | None, About("Power drawn when idle", "kW")] = None

    @model_validator(mode="after")
    def _described(self) -> Self:
        for name in ("accelerator", "accelerators"):
            if self.catalog is None and getattr(self, name) is None:
                raise refuse("Required, unless you pick a system from the catalog.", name)
        for lower, higher in (("idle_kw", "busy_kw"), ("busy_kw", "max_kw"), ("idle_kw", "max_kw")):
            low, high = getattr(self, lower), getattr(self, higher)
            if low is not None and high is not None and low > high:
                label = self.about(higher).label.lower()
                raise refuse(f"{low:g} kW is more than the {label} ({high:g} kW). Check both.", lower)
        return self
