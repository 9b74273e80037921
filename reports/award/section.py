"""What only an issued scorecard says: the award, who approved it when, and how delivery will be tested."""

from collections.abc import Iterator, Sequence

from procurement.models.lots import Lot, departures
from procurement.tender.signoff.awarded import with_lots
from procurement.tender.signoff.record import AwardRecord
from reports.award import acceptance
from reports.document import Block, Callout, Cell, Number, Paragraph, Section, Table, Text
from reports.scorecard import scorecard_sections
from reports.sections import history
from tco import numbers
from tco.case import Case
from tco.names import GateName
from tco.results import Result
from tco.words import joined, say, titled


def issued_sections(case: Case, result: Result, record: AwardRecord) -> list[Section]:
    awarded = with_lots(result, record.lots, record.mix)
    summary, *working = scorecard_sections(case, awarded, list(_approvals(record)))
    return [
        summary,
        Section("award", say("Award and approvals"), _blocks(case, result, record)),
        *working,
        Section("acceptance", say("Acceptance test"), acceptance.blocks(case, result, record.lots)),
    ]


def _approvals(record: AwardRecord) -> Iterator[tuple[str, Cell]]:
    yield from (
        (titled(each.role), say("Approved by {0} on {1}.", each.name, each.at)) for each in record.signoffs
    )
    if record.conditions:
        yield say("Accepted conditions"), str(len(record.conditions))
    if record.relaxed:
        yield say("Approvals"), say("Relaxed rule: one person could sign for several roles.")


def lots_table(lots: Sequence[Lot], currency: str) -> Table:
    rows: list[list[Cell]] = [
        [
            lot.workload,
            Text(lot.offer, joined((lot.vendor, lot.site), " · "), strong=True),
            Number(numbers.number(lot.units)),
            Number(numbers.percent(lot.share)),
            Number(numbers.whole_money(lot.present_cost, currency)),
        ]
        for lot in lots
    ]
    return Table(
        [say("Workload"), say("Offer"), say("Units"), say("Share of demand"), say("Present cost")], rows
    )


def _blocks(case: Case, result: Result, record: AwardRecord) -> Iterator[Block]:
    yield lots_table(record.lots, result.currency)
    if len(record.lots) > 1 and not record.mix:
        yield Paragraph(say("Each lot is priced as if it were the only order."), small=True)
    if departing := departures(result, record.lots):
        yield Callout(
            say("This is not the top score for {0}.", joined(departing)), record.reason, "conditional"
        )
    elif record.reason:
        yield Paragraph(say("Procurement's reason: {0}", record.reason))
    if record.replaces:
        yield Paragraph(say("This award replaces that of proposal {0}.", record.replaces))
    if record.relaxed:
        yield Callout(
            say("Relaxed rule: one person could sign for several roles."), record.relaxed, "conditional"
        )
    yield Table(
        [say("Role"), say("Approved by"), say("When"), say("Comment")],
        [
            [titled(each.role), Text(each.name, each.username), each.at, each.comment]
            for each in record.signoffs
        ],
        say("Sign-offs"),
    )
    if record.conditions:
        yield Table(
            [say("Offer"), say("Gate"), say("Condition"), say("Accepted by")],
            [[Text(c.offer, c.workload), GateName(c.gate).label, c.reason, c.by] for c in record.conditions],
            say("Accepted conditions"),
        )
    if record.rejections:
        yield Table(
            [say("Proposal"), say("Rejected by"), say("When"), say("Reason")],
            [
                [str(each.proposal), Text(each.name, each.role), each.at, each.comment]
                for each in record.rejections
            ],
            say("Earlier rejections"),
        )
    yield history.verdict(case)
    yield Paragraph(
        say("{0} awarded proposal {1} on {2}.", record.by, record.proposal, record.at), small=True
    )
    yield Paragraph(
        say("Each sign-off is on result {0}, whose SHA-256 is {1}.", record.evaluation, record.result_sha256),
        small=True,
    )
