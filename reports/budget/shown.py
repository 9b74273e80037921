"""An estimate in words, for the page, the PDF and the terminal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from procurement.budget.answer import Estimate, WayBudget
from procurement.budget.assumptions import GUESS, TYPED, Assumed
from procurement.budget.flags import TITLES
from procurement.budget.indicative import WAYS
from procurement.budget.question import UNITS, Question
from procurement.intake.presets.library import MONTHS, TERMS, UPTIME, assumed_rows
from tco.names import CostCategory
from tco.numbers import counted, number, percent, quantity, short
from tco.words import country_name, joined, listed, say, spelled

_LEADS = {
    "own": say("Owning looks cheapest, at about {0} a year."),
    "reserve": say("Reserving looks cheapest, at about {0} a year."),
    "on_demand": say("Renting on demand looks cheapest, at about {0} a year."),
    "api": say("An API looks cheapest, at about {0} a year."),
}
_PRICES = {
    "cached_input_price": (say("Price of cached input"), "USD/M tokens"),
    "reserved_price": (say("Reserved price of an accelerator-hour"), "USD"),
}
"""Those that no field of the question holds."""


def roughly(value: float, digits: int = 2) -> float:
    return float(f"{value:.{digits}g}")


def amount(value: float, currency: str = "") -> str:
    """An estimate has two digits worth reading."""
    return joined((currency, short(roughly(value))), "\N{NO-BREAK SPACE}")


def yearly_range(low: float | None, high: float | None, currency: str) -> str:
    return "" if low is None or high is None else say("{0} to {1}", amount(low, currency), amount(high))


def asked(question: Question) -> str:
    volume = joined((short(question.volume), UNITS[question.unit]), " ")
    return joined((question.preset.title, question.model, volume, country_name(question.country)), " · ")


def _alone(found: Estimate) -> bool:
    return sum(way.yearly is not None for way in found.ways) == 1


def lead(found: Estimate) -> tuple[str, str]:
    if found.best is None:
        return say("The data gives no figure for this."), ""
    best = found.of(found.best)
    if _alone(found):
        message = say("Only one way can be priced. {0}: about {1} a year.")
        return message.format(WAYS[best.way], amount(best.yearly or 0, found.currency)), ""
    close = [
        WAYS[each.way]
        for each in found.ways
        if each is not best and each.yearly_low is not None and each.yearly_low < (best.yearly_high or 0)
    ]
    doubt = say("Its range overlaps with: {0}. Quotes will settle it.", listed(close)) if close else ""
    leanest = min((each for each in found.ways if each.yearly is not None), key=lambda each: each.yearly or 0)
    if leanest is not best and leanest.way == "own":
        doubt = joined(
            (doubt, say("Owning takes less cash in all, but costs more once you count paying up front.")), " "
        )
    return _LEADS[best.way].format(amount(best.yearly or 0, found.currency)), doubt


def context(question: Question, found: Estimate) -> dict[str, Any]:
    headline, doubt = lead(found)
    prices = dict.fromkeys(price for way in found.ways for price in way.prices)
    return {
        "asked": asked(question),
        "estimate": found,
        "headline": headline,
        "doubt": doubt,
        "ways": [_way(each, found) for each in found.ways],
        "per_result": say("Cost per {0}", found.result_name),
        "basis": say(
            "A year is the average cash over {0} months, and its range holds 8 outcomes in 10. The cost per "
            "result also counts the cost of money, and decides the cheapest.",
            number(found.months),
        ),
        "flags": [(TITLES[name], text) for name, text in found.flags.items()],
        "assumptions": [
            *map(_assumed, prices),
            *map(_assumed, found.assumptions),
            *_terms(question),
        ],
        "credits": list(
            dict.fromkeys(
                source
                for way in found.ways
                for source in way.sources
                if source not in (*(price.source for price in way.prices), *found.flags.values())
            )
        ),
    }


def as_text(question: Question, found: Estimate) -> str:
    shown = context(question, found)
    lines = [shown["asked"], "", f"{shown['headline']} {shown['doubt']}".strip(), ""]
    for way in shown["ways"]:
        figures = way["reason"] or (
            f"{way['yearly']} a year ({way['range']}), {way['upfront']} up front, "
            f"{way['per_result']} per {found.result_name}. {way['system']}"
        )
        lines.append(f"{way['name']:<10} {figures}")
    flags = [f"{title}: {text}" for title, text in shown["flags"]]
    return "\n".join(
        [*lines, "", *flags, "", "An estimate from public prices, not a quote. " + shown["basis"]]
    )


def _way(way: WayBudget, found: Estimate) -> dict[str, Any]:
    shown = {
        "id": way.way,
        "name": WAYS[way.way],
        "reason": way.reason,
        "best": way.way == found.best and not _alone(found),
    }
    if way.yearly is None or way.cost_per_result is None:
        return shown
    each, whole = roughly(way.cost_per_result, 3), sum(way.present_cost_by_category.values())
    parts = ((CostCategory(name), cost) for name, cost in way.present_cost_by_category.items() if cost)
    return shown | {
        "system": way.system,
        "yearly": amount(way.yearly, found.currency),
        "range": yearly_range(way.yearly_low, way.yearly_high, found.currency),
        "upfront": amount(way.upfront or 0, found.currency),
        "per_result": amount(each, found.currency) if each >= 1000 else quantity(each, found.currency, "", 3),
        "parts": joined(joined((name.label, percent(cost / whole, 2)), " ") for name, cost in parts),
    }


def _terms(question: Question) -> Iterator[dict[str, Any]]:
    spares = number(0) if question.trains else say("Enough for {0} uptime", percent(UPTIME))
    values = {
        "incoterm": question.incoterm or "FCA",
        "term_months": counted(question.term_months or MONTHS, "month"),
        "spare_units": spares if question.spare_units is None else number(question.spare_units),
    }
    for field, value in values.items():
        source = GUESS if getattr(question, field) is None else TYPED
        yield {
            "label": Question.about(field).label,
            "value": value,
            "grade": spelled("assumed"),
            "source": source,
        }


def preset_rows(question: Question) -> list[dict[str, Any]]:
    """What the kind of work brings with it, less what the question changes."""
    kept = tuple(each for each in question.preset.assumptions if getattr(question, each.path, None) is None)
    return [
        {
            "label": row["about"].label,
            "value": row["value"],
            "grade": spelled("assumed"),
            "source": row["source"],
        }
        for row in assumed_rows(replace(question.preset, assumptions=kept), TERMS)
    ]


def _assumed(each: Assumed) -> dict[str, Any]:
    if each.field in _PRICES:
        label, unit = _PRICES[each.field]
    else:
        label, unit = Question.about(each.field).label, Question.about(each.field).unit
    low, value, high = (quantity(end, unit, "USD", 3) for end in (each.low, each.value, each.high))
    return {
        "label": label,
        "value": value,
        "range": say("{0} to {1}", low, high) if each.low < each.high else "",
        "grade": spelled(each.grade),
        "source": each.source,
    }
