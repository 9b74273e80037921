from core.api import jobs
from core.api.endpoint import Json
from core.api.shapes import Open, describe, shape
from core.models import Role
from procurement.legal.screened import screening_of
from procurement.legal.screening import service
from procurement.web.api import RFP, Endpoint
from tco.case.screening import Finding, Hit
from tco.screening.gate import OWNERSHIP, status

Screened = shape("RfpScreening", Open, parties=dict[str, list[Json]], limits=str)
Disposing = shape("Disposing", Finding, version=(str, None))


class RfpScreening(Endpoint, at=f"{RFP}screening/", name="screening"):
    @describe(Screened)
    def get(self, pk: int) -> Json:
        """The lists in force, and by offer each party with its state and its hits."""
        screening = screening_of(self.rfp())
        parties = {
            key: [party.model_dump(mode="json") | {"state": status(party)[0]} for party in parties]
            for key, parties in screening.parties.items()
        }
        return screening.model_dump(mode="json") | {"parties": parties, "limits": OWNERSHIP}

    @describe(jobs.JobShown, 202)
    def post(self, pk: int) -> Json:
        """Screen whatever is still waiting."""
        return jobs.accepted(self, service.screen_again(self.actor, self.rfp()))


class HitDispositions(Endpoint, at=f"{RFP}screening/<str:hit>/dispositions/", name="dispositions"):
    @describe(Hit, 201, takes=Disposing)
    def post(self, pk: int, hit: str) -> Json:
        """Legal only. Send the hit's `version`, and it is refused if the list has changed since."""
        rfp, body = self.rfp(Role.LEGAL), self.body()
        [decided] = service.dispose(self.actor, rfp, {hit: body.pop("version", None)}, body)
        return decided.model_dump(mode="json")


class PartyDispositions(Endpoint, at=f"{RFP}screening/party-dispositions/", name="party_dispositions"):
    @describe(list[Hit], 201, takes=shape("DisposingParty", Finding, party=str))
    def post(self, pk: int) -> object:
        """Legal only. One verdict for all the unreviewed matches of `party`."""
        rfp, body = self.rfp(Role.LEGAL), self.body()
        decided = service.dispose_party(self.actor, rfp, str(body.pop("party", "")), body)
        return [hit.model_dump(mode="json") for hit in decided]
