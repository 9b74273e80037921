"""What could stop a way, or move its figure, in a line each."""

from collections.abc import Iterator, Mapping

from procurement.budget.indicative import WAYS, Draft, Way
from tco.case import Case
from tco.names import CostCategory, GateName
from tco.numbers import number, percent
from tco.results import Option
from tco.words import say

TITLES = {
    "export": say("Export"),
    "power": say("Power"),
    "residency": say("Data residency"),
    "taxes": say("Taxes"),
    "currency": say("Currency"),
    "cache": "API",
    "speed": say("Speed"),
    "supply": say("Availability"),
}


def flags(draft: Draft, case: Case, chosen: Mapping[Way, Option]) -> Iterator[tuple[str, str]]:
    question = draft.question
    own = chosen.get("own")
    if option := own or next(iter(chosen.values()), None):
        reason = option.gates[GateName.EXPORT].checks[0].reason
        yield "export", say("{0}: {1}", WAYS[draft.offers[option.offer].way], reason)
    if question.currency is None and draft.currency != draft.local_currency:
        yield (
            "currency",
            say("No rate is known for {0}. Give one under the assumptions.", draft.local_currency),
        )
    sheet = case.facts.sheet_of(case.offer(own.offer).system) if own else None
    if own and sheet and sheet.max_kw:
        rated_kw = sheet.max_kw * (own.value("units") or 0)
        yield (
            "power",
            say("Owning needs {0} kW, at {1} kW a server.", number(rated_kw, 3), number(sheet.max_kw)),
        )
    if chosen.keys() - {"own"}:
        if draft.rented_in == question.country:
            yield "residency", say("Every way is priced to run in this country.")
        else:
            yield "residency", say("Rent and tokens are at US prices, so your data would leave the country.")
    tax = own.categories.get(CostCategory.TAX) if own else None
    if own and not draft.taxes_known and question.incoterm != "DDP":
        message = say(
            "This country's taxes are not known. Owning assumes {0} on import, and the rest has none."
        )
        yield "taxes", message.format(percent(draft.assumed["import_taxes"].value, 2))
    elif chosen and case.facts.imports.tariff(question.country) is None:
        yield "taxes", say("Sales taxes are not included.")
    elif own and tax and (goods := own.value("landed_goods")):
        message = say(
            "Import taxes that you do not recover add {0} to servers. Rent and tokens are taxed too."
        )
        yield "taxes", message.format(percent(tax.value / goods, 2))
    if "api" in chosen:
        paid = {price.field: price.value for price in draft.offers[chosen["api"].offer].prices}
        if paid.get("cached_input_price") == paid["input_price"]:
            yield (
                "cache",
                say(
                    "The API figure pays for repeated input in full. "
                    "A provider with a cache rate may cost far less."
                ),
            )
    if (rented := chosen.get("on_demand")) and (rented.value("units") or 0) > 1:
        yield "supply", say("No provider promises to have this much free on demand.")
    for each in chosen.values():
        if (speed := draft.offers[each.offer].speed) and speed.errors:
            yield "speed", speed.sources[0]
            break
