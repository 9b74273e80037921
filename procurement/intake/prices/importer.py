from typing import Any, cast

from django.urls import reverse

from catalog.prices import lists
from catalog.prices.models import Plan
from core.models import User
from formats.finding import Found
from formats.prices.listing import Price, PriceList, plain_price
from procurement.intake.imports.base import Applied, Importer, Staged
from procurement.models.imports import ImportItem
from tco.problems import BadInput


class PriceListImporter(Importer):
    kind = PriceList.kind
    noun = "Cloud price list"
    questions = lists.Listing
    intro = "The prices go into the catalog, which every RFP shares. Import public list prices only."
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        reading = cast(PriceList, found.reading)
        if not (prices := reading.prices):
            raise BadInput(found.name, "Lists no instance with accelerators.")
        return Staged(
            summary=f"Prices: {len(prices)}. Regions: {len({price.region for price in prices})}.",
            data=list(map(plain_price, prices)),
            columns=("Instance", "Accelerators", "Region", "Plan", "An hour", "Note"),
            rows=list(map(_row, prices)),
            hints={"provider": reading.provider},
        )

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        provider = item.hints["provider"]
        return {"source": item.name[-200:]} | ({"provider": provider} if provider else {})

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        added = lists.add_list(actor, lists.Listing.load(answers), item.sha256, item.data)
        message = f"The list {added} is in the catalog. Prices that hold on its date: {added.prices.count()}."
        return Applied(message, f"{reverse('catalog:prices')}?list={added.pk}")


def _row(price: Price) -> list[str]:
    return [
        price.instance,
        f"{price.accelerators:g} × {price.accelerator}" if price.accelerator and price.accelerators else "–",
        price.region,
        Plan(price.plan).label,
        f"{price.per_hour} {price.currency}" if price.per_hour else "unknown",
        price.note,
    ]
