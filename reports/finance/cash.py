"""Cash by month and by fiscal year, and owning against renting."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, zip_longest

from reports.cells import Cells, side_by_side
from reports.charts.chart import Axis, Chart, Line, Point, Reference
from reports.document import Block, Cell, Number, Paragraph, Table
from tco import numbers
from tco.analysis import ownership
from tco.analysis.cash import by_fiscal_year, cash_flow
from tco.findings.split import Spend
from tco.results import Option
from tco.timeline import months_after
from tco.words import say

_MOST_LINES = 6
BY_PAYMENT = say("By the day of payment, undiscounted. A month's running costs are paid at its end.")


def blocks(cells: Cells, options: list[Option]) -> Iterator[Block]:
    """`options` are best first."""
    ranked = [option for option in options if option.rank]
    owned = next((option for option in ranked if cells.offer_of(option).kind == "purchase"), None)
    rented = next((option for option in ranked if cells.offer_of(option).kind != "purchase"), None)
    metered = next((option for option in ranked if cells.offer_of(option).is_on_demand), None)
    month = ownership.overtaking_month(owned, rented) if owned and rented else None
    drawn = [o for at, o in enumerate(options) if at < _MOST_LINES or o is owned or o is rented]
    yield _cumulative(cells, drawn, month)
    if owned and rented:
        own, rent, after = cells.name(owned), cells.name(rented), numbers.fixed(month, 1)
        yield Paragraph(
            say("In cash, owning {0} does not overtake renting {1} within the horizon.", own, rent)
            if month is None
            else say("In cash, owning {0} overtakes renting {1} after {2} months.", own, rent, after)
        )
    if owned and metered:
        yield Paragraph(_break_even(cells, owned, metered))
    yield from tables(cells, options)


def tables(cells: Cells, options: Sequence[Option]) -> Iterator[Block]:
    for group in side_by_side(options):
        yield _fiscal_years(cells, group)
        yield _months(cells, group)


def _break_even(cells: Cells, owned: Option, metered: Option) -> str:
    share = ownership.break_even_busy_share(owned, metered)
    own, rent, now = cells.name(owned), cells.name(metered), numbers.percent(ownership.mean_busy_share(owned))
    if share is None:
        return say("However busy it is, {0} costs more a result than {1} on demand.", own, rent)
    if not share:
        return say("Even when it is nearly idle, {0} costs less a result than {1} on demand.", own, rent)
    even = numbers.percent(share)
    return say(
        "{0} breaks even with {1} when it is {2} busy. At your demand it is {3} busy.", own, rent, even, now
    )


def _cumulative(cells: Cells, options: list[Option], month: float | None) -> Chart:
    def paid(option: Option) -> list[Point]:
        return list(enumerate(accumulate(cash_flow(option))))

    return Chart(
        say("Cumulative cash cost"),
        x=Axis(say("Month")),
        y=Axis(say("Paid so far ({0})", cells.currency), format=cells.whole_money),
        lines=[Line(cells.label(each), paid(each), cells.colour(each), markers=False) for each in options],
        references=[] if month is None else [Reference(month, say("Owning overtakes"))],
    )


SPENT_AS = {"capex": say("capex"), "opex": say("opex"), "refunds": say("refunds"), "resale": say("resale")}


def whole_amounts(years: Mapping[int, Spend]) -> dict[tuple[int, str], int]:
    """By year and kind, rounded so that they add up."""
    parts = {(year, kind): amount for year, spend in years.items() for kind, amount in spend if amount}
    return dict(zip(parts, numbers.add_up(list(parts.values()), sum(parts.values())), strict=True))


def _table(
    cells: Cells, title: str, options: Sequence[Option], rows: dict[str, list[int]], caption: str, note: str
) -> Table:
    """`rows` has each option's amount, by label."""
    body: list[list[Cell]] = [
        [label, *(Number(cells.whole_money(x)) for x in row)] for label, row in rows.items()
    ]
    total: list[Cell] = [say("Total")]
    for at, option in enumerate(options):
        paid = sum(row[at] for row in rows.values())
        total.append(Number(numbers.whole_money(paid, cells.currency, at_least=not option.complete)))
    return Table([title, *map(cells.label, options)], body, caption, note, total)


def _fiscal_years(cells: Cells, options: Sequence[Option]) -> Table:
    spends = [whole_amounts(by_fiscal_year(cells.case.rfp, option)) for option in options]
    used = {entry for spend in spends for entry in spend}
    rows = {
        say("{0} {1}", year, SPENT_AS[kind]): [spend.get((year, kind), 0) for spend in spends]
        for year, kind in sorted(used, key=lambda entry: (entry[0], list(Spend.model_fields).index(entry[1])))
    }
    return _table(cells, say("Fiscal year"), options, rows, say("Capex and opex"), BY_PAYMENT)


def _months(cells: Cells, options: Sequence[Option]) -> Table:
    flows = (numbers.add_up(flow, sum(flow)) for flow in map(cash_flow, options))
    rows = {
        f"{month}: {months_after(cells.case.rfp.start, month):%Y-%m}": list(row)
        for month, row in enumerate(zip_longest(*flows, fillvalue=0))
    }
    note = say("Amounts are rounded so that each column adds up.")
    return replace(_table(cells, say("Month"), options, rows, say("Monthly cash flow"), note), folded=True)
