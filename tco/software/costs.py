"""What porting and a second back end cost."""

from collections.abc import Iterator

from tco.expression import Expr
from tco.money.bill import Bill, Cost
from tco.names import CostCategory
from tco.software.effort import SOURCE, Move
from tco.words import say

_WEEKS_PER_YEAR = 52
_ENGINEER_USD, _ENGINEER_RANGE_USD = 200_000, (150_000, 350_000)
_NO_PRICE = say("Porting has no price. Give the workload's yearly cost of an engineer, or a rate for USD.")


def porting_costs(bill: Bill) -> Iterator[Cost]:
    move, notes = Move.of(bill.situation), bill.notes
    if move is None or not move.needed:
        return
    ports = not move.is_quoted(recurring=False)
    keeps_up = move.software.keeps_platform and not move.is_quoted(recurring=True)
    yearly = _engineer_cost(move)
    if yearly is None:
        if ports or keeps_up:
            notes.missing.append(CostCategory.MIGRATION)
            notes.warnings.append(_NO_PRICE)
        return
    if ports:
        price = bill.amount(say("Cost of porting"), move.weeks * yearly / _WEEKS_PER_YEAR, SOURCE)
        notes.figures["porting_cost"] = price
        paid = price * bill.months.only(0)
        yield bill.cost(CostCategory.MIGRATION, say("Porting the software"), paid, SOURCE)
    if keeps_up:
        upkeep = bill.amount(
            say("Yearly upkeep of a second platform"), move.effort("upkeep")[0] * yearly, SOURCE
        )
        notes.figures["upkeep_per_year"] = upkeep
        paid = upkeep / 12 * bill.months.running
        yield bill.cost(CostCategory.ENGINEERING, say("Upkeep of a second platform"), paid, SOURCE)


def _engineer_cost(move: Move) -> Expr | None:
    if (stated := move.inputs.maybe("engineer_cost")) is not None:
        return stated
    situation = move.situation
    if situation.currency != "USD" and "USD" not in situation.case.rfp.fx:
        return None
    source = say("Default, from SemiAnalysis ClusterMAX at second hand")
    assumed = move.inputs.priced_in("USD").usual("engineer_cost", _ENGINEER_USD, _ENGINEER_RANGE_USD, source)
    return situation.converted(assumed, "USD")
