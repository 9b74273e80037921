"""An RFP and an offer as the API gives them, whichever subject made them."""

from functools import cached_property

from catalog import current
from core.api.endpoint import Json
from core.api.shapes import Meta, shape
from core.models import Role
from procurement.models import Offer, Rfp, Stage
from procurement.records import access, offers, rfps
from procurement.web.api import Endpoint
from tco import case

RfpShown = shape(
    "RfpShown", rfps.Terms, id=int, title=str, meta=shape("RfpMeta", Meta, role=Role, stage=Stage)
)


class RfpEndpoint(Endpoint):
    def show(self, rfp: Rfp) -> Json:
        role = getattr(rfp, "role", None) or access.role_in(self.actor, rfp)
        meta = {"url": self.url("rfp", rfp.pk), "version": rfp.version, "role": role, "stage": rfp.stage}
        return {"id": rfp.pk, "title": rfp.title, **rfp.terms, "meta": meta}


RecordMeta = shape("RecordMeta", Meta, queries=list[str])


OfferShown = shape("OfferShown", case.Offer, meta=shape("OfferMeta", RecordMeta, withdrawn=bool))


class OfferEndpoint(Endpoint):
    def show(self, offer: Offer) -> Json:
        url = self.url("offer", offer.rfp_id, offer.key)
        meta = {"url": url, "version": offer.version, "withdrawn": offer.withdrawn}
        return {**offer.spec, "meta": meta | {"queries": offers.queries_about(offer, self._facts)}}

    @cached_property
    def _facts(self) -> case.Facts:
        return current.hardware()
