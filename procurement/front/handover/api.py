from typing import Annotated

from pydantic import Field

from core.api.endpoint import Json
from core.api.shapes import Page, describe, shape
from procurement.front.handover import service
from procurement.web.api import Endpoint
from tco.records import Entered, Text


class Handover(Entered):
    rfp: Annotated[int, Field(ge=1, le=10**9)]
    user: Text


class Handovers(Endpoint, at="handovers/", name="handovers"):
    @describe(Page(shape("LeaderlessRfp", rfp=int, stage=str, former_leads=list[str])))
    def get(self) -> Json:
        """For an administrator: the RFPs that have no procurement member left."""
        return self.page(
            service.leaderless(self.actor),
            lambda rfp: {"rfp": rfp.pk, "stage": rfp.stage, "former_leads": service.former_leads(rfp)},
        )

    @describe(takes=Handover)
    def post(self) -> None:
        service.leaderless(self.actor)  # so that anyone else is refused before their body is read
        asked = Handover.load(self.body())
        service.hand_over(self.actor, asked.rfp, asked.user)
