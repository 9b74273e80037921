"""Cash by month and by fiscal year, and owning against renting."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from reports import numbers
from reports.cells import Cells, side_by_side
from reports.charts.chart import Axis, Chart, Line, Reference
from reports.document import Badge, Block, Cell, Heading, Number, Paragraph, Table
from tco.analysis import ownership
from tco.analysis.cash import Spend, by_fiscal_year, cash_flow
from tco.money.shortfall import is_on_demand
from tco.results import Option
from tco.timeline import months_after

_MOST_LINES = 6
_BY_PAYMENT = "By the day of payment, undiscounted. A month's running costs are paid at its end."


def blocks(cells: Cells, options: list[Option]) -> Iterator[Block]:
    """`options` are best first."""
    ranked = [option for option in options if option.rank]
    owned = next((option for option in ranked if cells.offer_of(option).kind == "purchase"), None)
    rented = next((option for option in ranked if cells.offer_of(option).kind != "purchase"), None)
    metered = next((option for option in ranked if is_on_demand(cells.offer_of(option))), None)
    month = ownership.overtaking_month(owned, rented) if owned and rented else None
    drawn = [o for at, o in enumerate(options) if at < _MOST_LINES or o is owned or o is rented]
    yield _cumulative(cells, drawn, month)
    if owned and rented:
        own, rent = cells.name(owned), cells.name(rented)
        yield Paragraph(
            f"In cash, owning {own} does not overtake renting {rent} within the horizon."
            if month is None
            else f"In cash, owning {own} overtakes renting {rent} after {numbers.fixed(month, 1)} months."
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
        return f"However busy it is, {own} costs more a result than {rent} on demand."
    even = numbers.percent(share)
    return f"{own} breaks even with {rent} when it is {even} busy. At your demand it is {now} busy."


def _cumulative(cells: Cells, options: list[Option], month: float | None) -> Chart:
    return Chart(
        "Cumulative cash cost",
        x=Axis("Month"),
        y=Axis(
            f"Paid so far ({cells.currency})", format=lambda value: numbers.whole_money(value, cells.currency)
        ),
        lines=[
            Line(
                cells.name(option),
                list(enumerate(accumulate(cash_flow(option)))),
                cells.colour(option),
                markers=False,
            )
            for option in options
        ],
        references=[] if month is None else [Reference("x", month, "Owning overtakes")],
    )


def _adding_up(cells: Cells, option: Option, parts: Sequence[float]) -> list[Cell]:
    """Each part, then their total."""
    rounded = numbers.add_up(parts, sum(parts))
    total = numbers.whole_money(sum(rounded), cells.currency, at_least=not option.complete)
    return [*(Number(numbers.whole_money(part, cells.currency)) for part in rounded), Number(total)]


def _table(
    cells: Cells, options: Sequence[Option], rows: list[list[float]], labels: list[str]
) -> list[list[Cell]]:
    columns = [_adding_up(cells, option, parts) for option, parts in zip(options, rows, strict=True)]
    return [[label, *(column[row] for column in columns)] for row, label in enumerate((*labels, "Total"))]


def _fiscal_years(cells: Cells, options: Sequence[Option]) -> Table:
    spends = [by_fiscal_year(cells.case.rfp, option) for option in options]
    entries = [
        (year, kind)
        for year in sorted({year for spend in spends for year in spend})
        for kind in ("capex", "opex", "refunds", "resale")
        if any(getattr(spend.get(year, Spend()), kind) for spend in spends)
    ]
    amounts = [[getattr(spend.get(year, Spend()), kind) for year, kind in entries] for spend in spends]
    *rows, total = _table(cells, options, amounts, [f"{year} {kind}" for year, kind in entries])
    return Table(["Fiscal year", *map(cells.name, options)], rows, "Capex and opex", _BY_PAYMENT, total=total)


def _months(cells: Cells, options: Sequence[Option]) -> Table:
    flows = [cash_flow(option) for option in options]
    count = max(map(len, flows))
    labels = [f"{month}: {months_after(cells.case.rfp.start, month):%Y-%m}" for month in range(count)]
    *rows, total = _table(cells, options, [[*flow, *[0] * (count - len(flow))] for flow in flows], labels)
    note = "Amounts are rounded so that each column adds up."
    return Table(["Month", *map(cells.name, options)], rows, "Monthly cash flow", note, total, folded=True)


def against_budget(cells: Cells) -> Iterator[Block]:
    rfp = cells.case.rfp
    if rfp.budget is None or not rfp.budget.years:
        return
    yield Heading("Against the budget")
    leaders = [options[0] for _, options in cells.lots()]
    if not all(leader.rank for leader in leaders):
        yield Paragraph("The budget cannot be checked until every workload has a ranked offer.")
        return
    spends = [by_fiscal_year(rfp, leader) for leader in leaders]
    budgets = {entry.year: entry for entry in rfp.budget.years}
    rows: list[list[Cell]] = []
    for year in sorted({*budgets, *(year for spend in spends for year in spend)}):
        for kind in ("capex", "opex"):
            paid = round(sum(getattr(spend.get(year, Spend()), kind) for spend in spends))
            limit = getattr(budgets.get(year), kind, None)
            if paid or limit:
                amounts = (paid, limit, None if limit is None else limit - paid)
                shown = (Number(numbers.whole_money(amount, cells.currency)) for amount in amounts)
                rows.append([f"{year} {kind}", *shown, _standing(paid, limit)])
    names = ", ".join(dict.fromkeys(map(cells.name, leaders)))
    yield Table(["Fiscal year", "Paid", "Budget", "Left", "Standing"], rows, f"Ordering {names}", _BY_PAYMENT)


def _standing(paid: float, limit: float | None) -> Badge:
    if limit is None:
        return Badge("unknown", "no budget")
    return Badge("pass", "within") if paid <= limit else Badge("fail", "over")
