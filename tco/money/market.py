"""How the price of compute moves, and what a contract lets either side do about it."""

from dataclasses import replace

from tco.case.finance import STEEPEST_FALL
from tco.expression import Expr, least, most, step
from tco.money.months import Months
from tco.situation import Situation, remembered
from tco.words import say

SOURCE = say("Method: market risk")
PRICE_CHANGE_KEY = "rfp.price_change"
USUAL_REACH = 0.4
"""Either way, in a year. docs/uncertainty.md lists the moves that it rests on."""
_BOTH_WAYS = say(
    "Default. AWS cut H100 rent by up to 45% in June 2025, and SemiAnalysis's one-year H100 rate rose 38% "
    "from October 2025 to March 2026"
)
_DAYS_PER_YEAR = 365


@remembered
def price_change(situation: Situation) -> Expr:
    """A buyer's forecast keeps the market's range around it, unless it comes with a range of its own."""
    rfp, inputs = situation.case.rfp, situation.of_rfp
    stated = "price_change" in rfp.model_fields_set
    change = inputs("price_change") if stated else inputs.assumed("price_change", 0, _BOTH_WAYS)
    usual = max(rfp.price_change - USUAL_REACH, STEEPEST_FALL), rfp.price_change + USUAL_REACH
    return replace(change, node=change.node | {"between": change.node["between"] or usual})


@remembered
def price_level(situation: Situation, months: Months) -> Expr:
    """A row that is 1 in month 0."""
    level = (1 + price_change(situation)) ** (months.number / 12)
    return step(say("Market price, against the start"), level, "", SOURCE)


@remembered
def speed_level(situation: Situation, months: Months) -> Expr | None:
    """A row that is 1 in the first month of service. An API's gains reach the buyer only as its price."""
    gain = situation.of_rfp.maybe("speed_gain")
    if gain is None or situation.offer.kind == "api":
        return None
    level = (1 + gain) ** (most(months.number - 1, 0) / 12)
    return step(say("Speed, against the benchmark"), level, "", SOURCE)


@remembered
def repricing(situation: Situation) -> Expr | None:
    """What the quoted price is multiplied by at shipment. A vendor passes on a rise, and keeps a fall."""
    if (cap := situation.of_contract.maybe("repricing_cap")) is None:
        return None
    rfp = situation.case.rfp
    days = max(((situation.offer.delivery or rfp.start) - rfp.as_of).days, 0)
    wait = situation.of_offer.found(
        "days_to_ship",
        say("Days until delivery"),
        days,
        say("days"),
        SOURCE,
        "quoted",
        held=True,
        roles=("structure",),
    )
    market = (1 + price_change(situation)) ** (wait / _DAYS_PER_YEAR)
    return step(say("Price at shipment, against the quote"), least(most(market, 1), 1 + cap), "", SOURCE)
