"""The cheapest mix of offers, and what a second source costs."""

from collections.abc import Iterator

from reports import numbers
from reports.cells import Cells, numeral
from reports.document import (
    Badge,
    Block,
    Bullets,
    Callout,
    Cell,
    Heading,
    Number,
    Paragraph,
    Section,
    Table,
    Text,
)
from tco.checks import STATES
from tco.findings.split import Mix, Share, Split
from tco.recommendation import verdict

_OUT_OF_TIME = "The search stopped before it found an award, or showed that there is none."


def build(cells: Cells) -> Section | None:
    split = cells.result.split
    if split is None or len(split.unserved) == len(cells.case.workloads):
        return None
    return Section("split", "Split award", _blocks(cells, split))


def _blocks(cells: Cells, split: Split) -> Iterator[Block]:
    for workload in split.unserved:
        yield Callout(
            f"No offer is eligible for {workload}, so the awards below leave it out.", state="unknown"
        )
    cheapest = split.cheapest
    if cheapest.out_of_time:
        yield Callout(_OUT_OF_TIME, state="unknown")
    elif not cheapest.lots:
        yield Callout(
            "No award meets every limit.", "These cannot all hold:" if cheapest.conflict else "", "fail"
        )
        yield Bullets(cheapest.conflict or ["The eligible offers cannot carry the demand between them."])
    else:
        yield Callout(f"The cheapest award comes to {_total(cells, cheapest)}.", _second_source(cells, split))
        for workload in (each.id for each in cells.case.workloads):
            if decided := verdict(cells.result, workload):
                yield Paragraph(f"{workload}: {decided}")
        yield from _mix(cells, "The cheapest award", cheapest)
    if split.single.lots and split.single != cheapest:
        yield from _mix(cells, "The best award to one vendor", split.single)
    if split.dual.lots and split.dual != cheapest:
        share = numbers.percent(split.dual_share)
        yield from _mix(
            cells, f"With a second source, and at most {share} of a workload for one vendor", split.dual
        )
    yield Paragraph(
        "These awards are chosen on cost alone, among the offers that the criteria allow. "
        "Lots at one site fit it together. Lines priced per order count once for each offer. "
        "A limit that is not stated does not bind, and leaves its gate unknown.",
        small=True,
    )


def _total(cells: Cells, mix: Mix) -> str:
    return cells.whole_money(mix.present_cost)


def _second_source(cells: Cells, split: Split) -> str:
    price, single = split.second_source_price, split.single.present_cost
    if split.single.out_of_time or split.dual.out_of_time:
        return "The price of a second source was not found in time."
    if price is None or not single:
        return "No second source fits the limits." if single else "No single vendor can meet the limits."
    amount, share = cells.whole_money(abs(price)), numbers.percent(abs(price) / single)
    if price < 0:
        return f"A second source saves {amount}, or {share} of the best single award."
    return f"A second source costs {amount}, or {share} more than the best single award."


def _mix(cells: Cells, title: str, mix: Mix) -> Iterator[Block]:
    yield Heading(title, minor=True)
    parts = [*(lot.present_cost for lot in mix.lots), mix.vendor_costs]
    *costs, onboarding = (Number(cells.whole_money(part)) for part in numbers.add_up(parts, sum(parts)))
    rows = [_row(lot, cost) for lot, cost in zip(mix.lots, costs, strict=True)]
    if mix.vendor_costs:
        rows.append(["Taking the vendors on", "", "", "", "", onboarding])
    note = f"The search stopped early. The best award could be up to {numbers.percent(mix.gap)} cheaper."
    yield Table(
        ["Offer", "Workload", "Units", "Share of demand", "Gates", "Present cost"],
        rows,
        note=note if mix.gap else "",
        total=["Total", "", "", "", "", Number(_total(cells, mix))],
    )
    if len(mix.vendors) > 1:
        workloads = list(dict.fromkeys(lot.workload for lot in mix.lots))
        yield Table(
            ["If this vendor is lost", *workloads],
            [
                [v, *(Number(numbers.percent(mix.survives(v, name))) for name in workloads)]
                for v in mix.vendors
            ],
            "Demand that the rest can still carry at the peak",
            note="An on-demand offer is taken to grow as needed. Its availability gate says whether it can.",
        )


def _row(lot: Share, cost: Number) -> list[Cell]:
    return [
        Text(lot.offer, " · ".join(filter(None, (lot.vendor, lot.site))), strong=True),
        lot.workload,
        numeral(lot.units),
        Number(numbers.percent(lot.share)),
        Badge(max((gate.state for gate in lot.gates.values()), key=STATES.index)),
        cost,
    ]
