"""Whether each workload's software runs on each offer, and the work of moving it."""

from collections.abc import Iterator

from reports.cells import NO_FIGURE, Cells, numeral, section, side_by_side
from reports.document import Badge, Block, Bullets, Cell, Number, Paragraph, Row, Table, Text
from tco import numbers
from tco.case import Case
from tco.case.software import PLATFORMS, Effort
from tco.figures import FigureName
from tco.names import GateName
from tco.results import Option
from tco.software.gate import Portability, Work
from tco.software.ratings import STATUSES, Rated
from tco.words import joined, say

_MOST_UNRATED = 100


def _nothing_stated(case: Case) -> str:
    stated = any(workload.software for workload in case.workloads)
    return (
        "" if stated else say("No workload states its software, so porting is not assessed and adds no cost.")
    )


@section("software", say("Software"), nothing_stated=_nothing_stated)
def build(cells: Cells) -> Iterator[Block]:
    yield Paragraph.say(
        "Software written for one maker's chips takes work to run on another's. The weeks here are planning "
        "ranges unless you gave your own. A quoted one-off migration line replaces the cost of porting, and "
        "a recurring one replaces the upkeep of a second platform."
    )
    for workload, found in cells.lots_with(lambda option: option.portability):
        yield cells.heading(workload)
        if workload.software is None:
            yield Paragraph.say("Its software is not stated, so porting is not assessed and adds no cost.")
        else:
            yield Paragraph.say("It runs on {0} today.", PLATFORMS[workload.software.platform])
            yield Table.of(_row(cells, *each) for each in found)
        findings = [
            say("{0}: {1} {2}", cells.name(option), check.reason, check.fix)
            for option, _ in found
            for check in option.gates[GateName.SOFTWARE].checks
            if check.state != "pass" and (workload.software or check.name == "lock_in")
        ]
        if findings and not cells.in_print:  # The PDF has them among the gates.
            yield Bullets(findings)
        moves = {
            PLATFORMS[each.platform]: each
            for option, each in found
            if each.platform and each.work and cells.in_full(option)
        }
        for group in side_by_side(list(moves.items())):
            yield from _moves(dict(group))


def _row(cells: Cells, option: Option, found: Portability) -> Row:
    def price(name: FigureName, quoted: bool) -> Cell:
        return say("As quoted") if quoted else say("None") if found.weeks == 0 else cells.figure(option, name)

    weeks: Cell = NO_FIGURE if found.weeks is None else Number("0")
    if figure := option.figures.get("porting_weeks"):
        likely = _between(found.low_weeks, found.high_weeks)
        weeks = Number(numbers.number(figure.value), cells.at(option, figure.node), likely)
    return {
        say("Offer"): cells.offer(option, PLATFORMS[found.platform] if found.platform else ""),
        say("Gate"): Badge(option.gates[GateName.SOFTWARE].state),
        say("Engineer-weeks"): weeks,
        say("Delay, days"): numeral(found.delay_days),
        say("Porting"): price("porting_cost", found.porting_quoted),
        say("Upkeep a year"): price("upkeep_per_year", found.upkeep_quoted),
        say("Score"): cells.count(option, "software_score"),
    }


def _between(low: float | None, high: float | None) -> str:
    return say("{0} to {1}", numbers.number(low), numbers.number(high))


def _weeks(work: Work | Portability) -> tuple[Cell, Cell]:
    return numeral(work.weeks), Number(_between(work.low_weeks, work.high_weeks))


def _moves(moves: dict[str, Portability]) -> Iterator[Block]:
    rows = list(zip(*(found.libraries for found in moves.values()), strict=True))
    unrated = [row[0].packages[0] for row in rows if all(each.status == "unknown" for each in row)]
    rated = [row for row in rows if any(each.source for each in row)]
    yield Table(
        [say("Packages"), *moves],
        [
            [Text(joined(r[0].packages), "" if r[0].required else say("optional")), *map(_rating, r)]
            for r in rated
        ],
        caption=say("How each library is supported"),
        note=say("Packages that use no accelerator, or come with the framework, are left out."),
    )
    if unrated:
        more = " …" if len(unrated) > _MOST_UNRATED else ""
        yield Paragraph.say(
            "Not rated, and so not in the estimate: {0}{1}", joined(unrated[:_MOST_UNRATED]), more, small=True
        )
    for platform, found in moves.items():
        yield Table(
            [say("Work"), say("Count"), say("Engineer-weeks"), say("Range")],
            [[Effort.about(work.kind).label, numeral(work.count), *_weeks(work)] for work in found.work],
            caption=say("Moving to {0}", platform),
            total=[say("All"), "", *_weeks(found)],
        )


def _rating(rated: Rated) -> Cell:
    text, state = STATUSES[rated.status]
    source = rated.source and (
        say("Unconfirmed: {0}", rated.source) if rated.unconfirmed else say("Source: {0}", rated.source)
    )
    return Badge(state, text, joined((rated.route, source), " · "))
