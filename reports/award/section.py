"""What only an issued scorecard says: the award, who approved it when, and how delivery will be tested."""

from collections.abc import Iterator, Sequence

from procurement.models.lots import Lot, departures
from procurement.tender.signoff.awarded import with_lots
from procurement.tender.signoff.record import AwardRecord
from reports import numbers
from reports.award import acceptance
from reports.document import Block, Callout, Cell, Number, Paragraph, Section, Table, Text
from reports.scorecard import scorecard_sections
from reports.sections import history
from tco.case import Case
from tco.names import GateName
from tco.results import Result


def issued_sections(case: Case, result: Result, record: AwardRecord) -> list[Section]:
    awarded = with_lots(result, record.lots, record.mix)
    summary, *working = scorecard_sections(case, awarded, list(_approvals(record)))
    return [
        summary,
        Section("award", "Award and approvals", _blocks(case, result, record)),
        *working,
        Section("acceptance", "Acceptance test", acceptance.blocks(case, result, record.lots)),
    ]


def _approvals(record: AwardRecord) -> Iterator[tuple[str, Cell]]:
    yield from (
        (each.role.capitalize(), f"Approved by {each.name} on {each.at}.") for each in record.signoffs
    )
    if record.conditions:
        yield "Accepted conditions", str(len(record.conditions))
    if record.relaxed:
        yield "Approvals", "Relaxed rule: one person could sign for several roles."


def lots_table(lots: Sequence[Lot], currency: str) -> Table:
    rows: list[list[Cell]] = [
        [
            lot.workload,
            Text(lot.offer, " · ".join(filter(None, (lot.vendor, lot.site))), strong=True),
            Number(numbers.number(lot.units)),
            Number(numbers.percent(lot.share)),
            Number(numbers.whole_money(lot.present_cost, currency)),
        ]
        for lot in lots
    ]
    return Table(["Workload", "Offer", "Units", "Share of demand", "Present cost"], rows)


def _blocks(case: Case, result: Result, record: AwardRecord) -> Iterator[Block]:
    yield lots_table(record.lots, result.currency)
    if len(record.lots) > 1 and not record.mix:
        yield Paragraph("Each lot is priced as if it were the only order.", small=True)
    if departing := departures(result, record.lots):
        yield Callout(f"This is not the top score for {', '.join(departing)}.", record.reason, "conditional")
    elif record.reason:
        yield Paragraph(f"Procurement's reason: {record.reason}")
    if record.replaces:
        yield Paragraph(f"This award replaces that of proposal {record.replaces}.")
    if record.relaxed:
        yield Callout("Relaxed rule: one person could sign for several roles.", record.relaxed, "conditional")
    yield Table(
        ["Role", "Approved by", "When", "Comment"],
        [
            [each.role.capitalize(), Text(each.name, each.username), each.at, each.comment]
            for each in record.signoffs
        ],
        "Sign-offs",
    )
    if record.conditions:
        yield Table(
            ["Offer", "Gate", "Condition", "Accepted by"],
            [[Text(c.offer, c.workload), GateName(c.gate).label, c.reason, c.by] for c in record.conditions],
            "Accepted conditions",
        )
    if record.rejections:
        yield Table(
            ["Proposal", "Rejected by", "When", "Reason"],
            [
                [str(each.proposal), Text(each.name, each.role), each.at, each.comment]
                for each in record.rejections
            ],
            "Earlier rejections",
        )
    yield history.verdict(case)
    yield Paragraph(f"{record.by} awarded proposal {record.proposal} on {record.at}.", small=True)
    yield Paragraph(
        f"Each sign-off is on result {record.evaluation}, whose SHA-256 is {record.result_sha256}.",
        small=True,
    )
