"""What the recommended offers pay in each fiscal year, against the budget."""

from collections import Counter
from collections.abc import Iterator

from reports.cells import Cells
from reports.document import Badge, Block, Cell, Heading, Number, Paragraph, Table
from reports.finance.cash import BY_PAYMENT, SPENT_AS, whole_amounts
from tco.analysis.cash import by_fiscal_year
from tco.findings.split import Mix, Spend
from tco.recommendation import awarded, recommended
from tco.words import joined, say


def blocks(cells: Cells) -> Iterator[Block]:
    rfp = cells.case.rfp
    if rfp.budget is None or not rfp.budget.years:
        return
    yield Heading(say("Against the budget"))
    if (order := _split_order(cells) or _whole_order(cells)) is None:
        yield Paragraph(
            say("The budget cannot be checked, as this evaluation does not price the award as it was made.")
            if cells.issued
            else say("The budget cannot be checked until every workload has a recommended offer.")
        )
        return
    names, spends = order
    paid = Counter[tuple[int, str]]()
    for spend in spends:
        paid.update(whole_amounts(spend))
    budgets = {entry.year: entry for entry in rfp.budget.years}
    rows: list[list[Cell]] = []
    for year in sorted({*budgets, *(year for year, _ in paid)}):
        for kind in ("capex", "opex"):
            spent, limit = paid[year, kind], getattr(budgets.get(year), kind, None)
            if spent or limit:
                amounts = (spent, limit, None if limit is None else limit - spent)
                shown = (Number(cells.whole_money(amount)) for amount in amounts)
                rows.append([say("{0} {1}", year, SPENT_AS[kind]), *shown, _standing(spent, limit)])
    columns = [say("Fiscal year"), say("Paid"), say("Budget"), say("Left"), say("Standing")]
    yield Table(columns, rows, say("Ordering {0}", joined(dict.fromkeys(names))), BY_PAYMENT)


Order = tuple[list[str], list[dict[int, Spend]]]
"""The names of what is ordered, and what is spent on it."""


def _split_order(cells: Cells) -> Order | None:
    award, split = cells.result.award, cells.result.split
    if not (award and award.mix and split):
        return None
    mix: Mix = getattr(split, award.mix)
    if not all(lot.spend for lot in mix.lots):
        return None
    taking_on = {min(mix.lots[0].spend): Spend(opex=mix.vendor_costs)}
    return [lot.offer for lot in mix.lots], [*(lot.spend for lot in mix.lots), taking_on]


def _whole_order(cells: Cells) -> Order | None:
    result, award = cells.result, cells.result.award
    wanted = [lot[0] for lot in award.lots] if award else [workload.id for workload in cells.case.workloads]
    found = [recommended(result, workload) for workload in wanted]
    options = [option for option in found if option and option.rank]
    if len(options) < len(wanted) or any(len(awarded(result, workload)) > 1 for workload in wanted):
        return None
    return list(map(cells.name, options)), [by_fiscal_year(cells.case.rfp, option) for option in options]


def _standing(paid: float, limit: float | None) -> Badge:
    if limit is None:
        return Badge("unknown", say("no budget"))
    return Badge("pass", say("within")) if paid <= limit else Badge("fail", say("over"))
