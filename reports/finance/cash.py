"""Cash by month and by fiscal year, and owning against renting."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from reports.cells import Cells, side_by_side
from reports.charts.chart import Axis, Chart, Line, Reference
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
        own, rent = cells.name(owned), cells.name(rented)
        yield Paragraph(
            say("In cash, owning {0} does not overtake renting {1} within the horizon.", own, rent)
            if month is None
            else say(
                "In cash, owning {0} overtakes renting {1} after {2} months.",
                own,
                rent,
                numbers.fixed(month, 1),
            )
        )
    if owned and metered:
        yield Paragraph(_break_even(cells, owned, metered))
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
    return Chart(
        say("Cumulative cash cost"),
        x=Axis(say("Month")),
        y=Axis(say("Paid so far ({0})", cells.currency), format=cells.whole_money),
        lines=[
            Line(
                cells.label(option),
                list(enumerate(accumulate(cash_flow(option)))),
                cells.colour(option),
                markers=False,
            )
            for option in options
        ],
        references=[] if month is None else [Reference(month, say("Owning overtakes"))],
    )


SPENT_AS = {"capex": say("capex"), "opex": say("opex"), "refunds": say("refunds"), "resale": say("resale")}


def whole_amounts(years: Mapping[int, Spend]) -> dict[tuple[int, str], int]:
    """By year and kind, rounded so that they add up."""
    parts = {(year, kind): amount for year, spend in years.items() for kind, amount in spend if amount}
    return dict(zip(parts, numbers.add_up(list(parts.values()), sum(parts.values())), strict=True))


def _table(
    cells: Cells, options: Sequence[Option], columns: list[list[int]], labels: list[str]
) -> list[list[Cell]]:
    """A row for each label, then the totals."""
    rows: list[list[Cell]] = [
        [label, *(Number(cells.whole_money(column[row])) for column in columns)]
        for row, label in enumerate(labels)
    ]
    totals = (
        Number(numbers.whole_money(sum(column), cells.currency, at_least=not option.complete))
        for option, column in zip(options, columns, strict=True)
    )
    return [*rows, ["Total", *totals]]


def _fiscal_years(cells: Cells, options: Sequence[Option]) -> Table:
    spends = [whole_amounts(by_fiscal_year(cells.case.rfp, option)) for option in options]
    used = {entry for spend in spends for entry in spend}
    entries = sorted(used, key=lambda entry: (entry[0], list(Spend.model_fields).index(entry[1])))
    amounts = [[spend.get(entry, 0) for entry in entries] for spend in spends]
    *rows, total = _table(
        cells, options, amounts, [say("{0} {1}", year, SPENT_AS[kind]) for year, kind in entries]
    )
    return Table(
        [say("Fiscal year"), *map(cells.label, options)], rows, say("Capex and opex"), BY_PAYMENT, total=total
    )


def _months(cells: Cells, options: Sequence[Option]) -> Table:
    flows = [cash_flow(option) for option in options]
    count = max(map(len, flows))
    labels = [
        say("{0}: {1}", month, f"{months_after(cells.case.rfp.start, month):%Y-%m}") for month in range(count)
    ]
    amounts = [[*numbers.add_up(flow, sum(flow)), *[0] * (count - len(flow))] for flow in flows]
    *rows, total = _table(cells, options, amounts, labels)
    note = say("Amounts are rounded so that each column adds up.")
    return Table(
        [say("Month"), *map(cells.label, options)], rows, say("Monthly cash flow"), note, total, folded=True
    )
