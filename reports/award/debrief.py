"""What one bidder is told. Each figure is one that no other bid could have changed.

So there is no rank, price to beat, chance of winning, cost score or total score. A cost score gives a rival's
price away under ratio scoring, and may under anchors that the buyer took from the bids.
"""

from collections.abc import Iterator, Sequence

from procurement.models.lots import Lot
from reports.award import acceptance
from reports.cells import Cells
from reports.document import Badge, Block, Callout, Cell, Facts, Heading, Number, Paragraph, Section, Table
from reports.shortlist import scores_of
from tco import numbers
from tco.case import Case
from tco.findings.scores import Earned
from tco.names import GateName
from tco.results import Option, Result
from tco.words import listed, say


def sections(case: Case, result: Result, vendor: str, lots: Sequence[Lot]) -> list[Section]:
    own = [option for option in result.options if option.vendor == vendor]
    won = [lot for lot in lots if lot.vendor == vendor]
    found = [Section("debrief", say("Debrief for {0}", vendor), _blocks(Cells(case, result), own, won))]
    if won:
        found.append(
            Section("acceptance", say("Acceptance test"), acceptance.blocks(case, _stated(result), won))
        )
    return found


def _stated(result: Result) -> Result:
    """Without an assumed pass rate, which the buyer may have taken from a rival's bid."""

    def stated(option: Option) -> Option:
        figures = dict(option.figures)
        if (rate := figures.get("quality_pass_rate")) and rate.grade == "assumed":
            del figures["quality_pass_rate"]
        return option.model_copy(update={"figures": figures})

    return result.model_copy(update={"options": tuple(map(stated, result.options))})


def _blocks(cells: Cells, own: list[Option], won: list[Lot]) -> Iterator[Block]:
    yield Paragraph.say(
        "This is how your offers were judged. Cost per result includes the buyer's own running costs. Ranks, "
        "cost scores and total scores are left out, because they could reveal another bid."
    )
    for option in own:
        lot = next((lot for lot in won if lot.option(cells.result) is option), None)
        yield Heading(say("{0} for {1}", cells.name(option), option.workload))
        if lot is None:
            yield Callout(say("This offer was not chosen."))
        else:
            units = "" if lot.units is None else say("Units awarded: {0}", lot.units)
            if lot.shared:
                fleet = [each for each in won if each.shared]
                units = say(
                    "Units awarded: {0}, as one fleet for {1}",
                    fleet[0].units,
                    listed(each.workload for each in fleet),
                )
            yield Callout(say("This offer was chosen."), units, "pass")
        yield Facts(
            [
                (say("Units for the whole workload"), cells.count(option, "units")),
                (say("Cost per {0}", option.result_name), cells.cost(option, "cost_per_result")),
            ]
        )
        # Legal's reasons and screening results are the buyer's own.
        rows: list[list[Cell]] = [
            [name.label, Badge(gate.state), "" if name == GateName.EXPORT else gate.reason]
            for name, gate in option.gates.items()
        ]
        yield Table([say("Gate"), say("Answer"), say("Why")], rows)
        yield from _points(cells, option)


def _earned(earned: Earned) -> Cell:
    if earned.basis == "unanswered":
        return say("Not answered")
    return Number(numbers.fixed(earned.low), note=say("partly answered") if earned.open else "")


def _points(cells: Cells, option: Option) -> Iterator[Block]:
    own, criteria = scores_of(cells.result, option.workload).get(option.key), cells.case.criteria
    if not (own and criteria):
        return
    rows: list[list[Cell]] = [
        [each.name, _earned(earned)]
        for each in criteria.items
        if (earned := own.points.get(each.id)) and each.measure != "cost_per_result"
    ]
    if rows:
        yield Table([say("Criterion"), say("Points out of 100")], rows)
