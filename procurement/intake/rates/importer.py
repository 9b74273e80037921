import datetime
from typing import Annotated, Any, cast

from django.urls import reverse

from catalog.rates import edits
from core.models import User
from formats.finding import Found
from formats.rates.days import ExchangeRates, publisher_of
from procurement.intake.imports.base import Applied, Importer, Staged
from procurement.models.imports import ImportItem
from tco.problems import BadInput
from tco.records import About, Entered
from tco.words import say

_PROPOSED_HISTORY = datetime.timedelta(days=730)


class RatesWanted(Entered):
    since: Annotated[datetime.date | None, About("Keep the rates from", help="Leave it blank for all.")] = (
        None
    )


class RatesImporter(Importer):
    kind = ExchangeRates.kind
    noun = say("Exchange rates")
    questions = RatesWanted
    intro = say("The rates go into the catalog, which every RFP shares. No RFP's own rates change.")
    joins_loose_files = True

    def stage(self, found: Found) -> Staged:
        days = cast(ExchangeRates, found.reading).days
        first, last = days[0].date, days[-1].date
        source, base = publisher_of(found.reading.format)
        return Staged(
            summary=say("{0}, from {1} to {2}. Days: {3}.", source, first, last, len(days)),
            data={day.date.isoformat(): day.per_base for day in days},
            columns=(say("Currency"), say("For 1 {0} on {1}", base, last)),
            rows=list(days[-1].per_base.items()),
            hints={"since": (last - min(last - first, _PROPOSED_HISTORY)).isoformat()},
        )

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        return dict(item.hints)

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        since = answers.get("since", "")
        days = {datetime.date.fromisoformat(day): rates for day, rates in item.data.items() if day >= since}
        if not days:
            raise BadInput(
                "since", say("The file ends on {0}. Choose that day or an earlier one.", max(item.data))
            )
        added = edits.add_published(actor, *publisher_of(item.format), days, item.sha256)
        return Applied(say("The rates are in the catalog. New days: {0}.", added), reverse("catalog:rates"))
