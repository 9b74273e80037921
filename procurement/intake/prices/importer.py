from typing import Any, cast

from django.urls import reverse

from catalog.prices import lists
from catalog.prices.models import Plan
from core.models import User
from formats.finding import Found
from formats.prices.listing import Price, PriceList, plain_price
from procurement.intake.imports.base import Applied, Importer, Staged
from procurement.models.imports import ImportItem
from tco.numbers import number
from tco.problems import BadInput
from tco.words import say


class PriceListImporter(Importer):
    kind = PriceList.kind
    noun = say("Cloud price list")
    questions = lists.Listing
    intro = say("The prices go into the catalog, which every RFP shares. Import public list prices only.")
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        reading = cast(PriceList, found.reading)
        if not (prices := reading.prices):
            raise BadInput(found.name, say("Lists no instance with accelerators."))
        return Staged(
            summary=say("Prices: {0}. Regions: {1}.", len(prices), len({price.region for price in prices})),
            data=list(map(plain_price, prices)),
            columns=(
                say("Instance"),
                say("Accelerators"),
                say("Region"),
                say("Plan"),
                say("An hour"),
                say("Note"),
            ),
            rows=list(map(_row, prices)),
            hints={"provider": reading.provider},
        )

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        provider = item.hints["provider"]
        return {"source": item.name[-200:]} | ({"provider": provider} if provider else {})

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        added = lists.add_list(actor, lists.Listing.load(answers), item.sha256, item.data)
        message = say(
            "The list {0} is in the catalog. Prices that hold on its date: {1}.", added, added.prices.count()
        )
        return Applied(message, f"{reverse('catalog:prices')}?list={added.pk}")


def _row(price: Price) -> list[str]:
    counted = price.accelerator and price.accelerators
    chips = number(price.accelerators, 6) + f" × {price.accelerator}" if counted else "–"
    hourly = say("{0} {1}", price.per_hour, price.currency) if price.per_hour else say("unknown")
    return [price.instance, chips, price.region, Plan(price.plan).label, hourly, price.note]
