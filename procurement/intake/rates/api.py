from typing import Annotated

from pydantic import Field

from core.api.endpoint import Json
from core.api.shapes import describe, shape
from core.forms.kinds import Printable
from procurement.intake.rates.service import take_rates
from procurement.records.access import EVALUATORS
from procurement.web.api import RFP, Endpoint
from tco import case
from tco.records import Entered

Rates = shape("RfpRates", fx=case.Rfp.model_fields["fx"].annotation)


Currencies = shape(
    "Currencies", Entered, currencies=Annotated[list[Printable], Field(min_length=1, max_length=200)]
)


class TakeRates(Endpoint, at=f"{RFP}rates/", name="rates"):
    @describe(Rates, takes=Currencies)
    def post(self, pk: int) -> Json:
        """Copy the catalog's rates for these currencies into the RFP. Answers with all its rates."""
        rfp, asked = self.rfp(*EVALUATORS), self.read(Currencies)
        return {"fx": take_rates(self.actor, rfp, asked.currencies).spec["fx"]}
