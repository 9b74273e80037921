from django.shortcuts import get_object_or_404

from catalog.prices.models import ListPrice
from core.api.endpoint import Json
from core.api.shapes import describe
from procurement.intake.prices.offers import draft
from procurement.records.access import EDITORS
from procurement.records.offers import add_offer
from procurement.web.api import RFP
from procurement.web.shown import OfferEndpoint, OfferShown


class OfferFromPrice(OfferEndpoint, at=f"{RFP}prices/<int:item>/offer/", name="offer_from_price"):
    @describe(OfferShown, 201, takes=Json)
    def post(self, pk: int, item: int) -> Json:
        """Make an offer of a catalog price. Any field of an offer in the body replaces the proposed one."""
        rfp, price = self.rfp(*EDITORS), get_object_or_404(ListPrice, pk=item)
        changes = self.body() if self.request.data else {}
        return self.show(add_offer(self.actor, rfp, draft(rfp, price) | changes))
