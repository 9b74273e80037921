"""For an auditor: were the rules fixed before the bids were seen?"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise

from core.forms.changes import Change
from core.forms.versions import offer_changes, rule_changes
from reports import numbers
from reports.cells import Cells, mark, numeral
from reports.document import Badge, Block, Callout, Cell, Heading, Number, Paragraph, Section, Table, Text
from tco.case import Case
from tco.case.history import History, IssuedRules, ReceivedFile, rules_digest, rules_in
from tco.findings.rebids import Rebid

_PARTIES = {"vendor": "The vendor", "buyer": "The buyer", None: "Not recorded"}


def build(cells: Cells) -> Section | None:
    if cells.case.history is None:
        return None
    return Section("history", "Rules and bids", _blocks(cells, cells.case.history))


def verdict(case: Case) -> Callout:
    """Worked out from the case's own rules and times, so that a reader can repeat it."""
    history = case.history
    if history is None:
        detail = "Nothing here shows that they were fixed before the offers were seen."
        return Callout("This RFP was never issued, so its rules were never locked.", detail, "unknown")
    first, last, seen = history.versions[0], history.versions[-1], history.first_seen
    if rules_digest(rules_in(case.dump()), last.salt) != last.sha256 or any(
        rules_digest(one.rules, one.salt) != one.sha256 for one in history.versions
    ):
        detail = f"They do not match the digest of version {last.version}."
        return Callout("The rules used here are not the rules that were published.", detail, "fail")
    if seen is None:
        return Callout("The record does not say when a bid could first be read.", state="unknown")
    if seen <= first.at:
        detail = f"An offer could be read on {moment(seen)}. The RFP was issued on {moment(first.at)}."
        return Callout("An offer was in hand before the rules were fixed.", detail, "conditional")
    detail = (
        f"Version {last.version} was published on {moment(last.at)}. "
        f"A bid could first be read on {moment(seen)}."
    )
    if seen <= last.at:
        return Callout("The rules were amended after a bid could be read.", detail, "conditional")
    if case.criteria is None:
        return Callout(
            "The rules were fixed before any bid could be read. They hold no scoring criteria.",
            detail,
            "pass",
        )
    return Callout("The rules were fixed before any bid could be read.", detail, "pass")


def moment(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def _blocks(cells: Cells, history: History) -> Iterator[Block]:
    yield verdict(cells.case)
    yield Paragraph(
        "The rules are the terms, the workloads, the requirements and the criteria. Exchange rates, the "
        "budget, the simulation's settings, the sites and the as-of date are not locked. Times are the "
        "server's. This record can't show what anyone learnt outside Quotient.",
        small=True,
    )
    yield Heading("Versions of the rules")
    yield Table(
        ["Version", "Published", "When", "Reason and SHA-256"],
        [
            [
                str(one.version),
                Text(moment(one.at), one.by),
                _timing(history, one),
                Text(one.reason or "Issued.", one.sha256),
            ]
            for one in history.versions
        ],
    )
    for old, new in pairwise(history.versions):
        yield _changes(f"What version {new.version} changed", rule_changes(old.rules, new.rules))
    yield from _bids(history)
    yield from _rounds(cells, history)


def _timing(history: History, version: IssuedRules) -> Cell:
    if history.first_seen is None:
        return Badge("unknown")
    return (
        Badge("pass", "Before bids")
        if version.at < history.first_seen
        else Badge("conditional", "After bids")
    )


def _bids(history: History) -> Iterator[Block]:
    if history.deadlines:
        yield Heading("Deadlines")
        rows: list[list[Cell]] = [
            [
                str(one.round),
                moment(one.due) if one.due else "No deadline",
                "Sealed until then" if one.sealed else "Not sealed",
                Text(moment(one.at), one.by),
                one.reason or "–",
            ]
            for one in history.deadlines
        ]
        yield Table(["Round", "Bids due", "Bids", "Set", "Reason for extending"], rows)
    if history.receipts:
        yield Heading("Receipts")
        rows = [
            [
                Text(one.vendor, f"Receipt {one.number}"),
                Text(f"Round {one.round}", f"Version {one.version}"),
                moment(one.at),
                Text(one.name, one.sha256),
                _fate(one),
            ]
            for one in history.receipts
        ]
        yield Table(["Vendor", "Answers", "Received", "File and SHA-256", "What became of it"], rows)
    if history.clarifications:
        yield Heading("Answers given to every vendor")
        rows = [[moment(one.at), one.question, one.answer] for one in history.clarifications]
        yield Table(["Published", "Question", "Answer"], rows)
    if history.standings:
        yield Heading("The rules that each offer stands under")
        current = history.versions[-1].version
        rows = [
            [
                one.offer,
                str(one.version),
                Badge("pass", "Current") if one.version == current else Badge("unknown", "Not reconfirmed"),
                one.basis,
            ]
            for one in history.standings
        ]
        yield Table(["Offer", "Version", "State", "How that is known"], rows)


def _fate(file: ReceivedFile) -> Cell:
    offers = ", ".join(file.offers)
    if file.state == "waiting":
        return Badge("fail", "Not accounted for", "It blocks the award.")
    if file.state == "set_aside" and offers:
        return Text(f"Read as {offers}, with the rest set aside by {file.by}", file.reason)
    if file.state == "set_aside":
        return Text(f"Set aside by {file.by}", file.reason)
    if file.state == "imported":
        return Text("Imported", offers)
    return "Replaced" if file.state else "Not recorded"


def _rounds(cells: Cells, history: History) -> Iterator[Block]:
    case, rebids = cells.case, cells.result.rebids
    if rebids is None:
        return
    marks = {option.key: mark(option) for option in cells.result.options}
    yield Heading("What each round changed")
    yield Table(
        [
            "Offer",
            "Round",
            "Changed by",
            "Workload",
            f"Before, {case.rfp.currency}",
            f"After, {case.rfp.currency}",
            "Change",
        ],
        [_rebid(row, marks[row.workload, row.offer, row.site]) for row in rebids.rows],
        note="All rounds are costed on this evaluation's rules, rates and date. Only the offer differs.",
    )
    for offer in (offer for offer in case.offers if cells.shows_offer(offer.id)):
        earlier = [one for one in history.earlier if one.terms.get("id") == offer.id]
        later = [*(one.terms for one in earlier[1:]), offer.dump()]
        for one, after in zip(earlier, later, strict=False):
            found = offer_changes(one.terms, one.became or after, case.rfp.currency)
            caption = {
                "vendor": f"What the vendor changed in {offer.id} in round {one.next_round} ({one.author})",
                "buyer": f"What the buyer changed in {offer.id} in round {one.next_round} ({one.author})",
                None: f"{offer.id} in round {one.next_round}",
            }
            yield _changes(caption[one.changed_by], found)


def _rebid(row: Rebid, unranked: str) -> list[Cell]:
    share = row.change_share
    return [
        Text(row.offer, " · ".join(filter(None, (unranked, row.site)))),
        str(row.round),
        _PARTIES[row.changed_by],
        Text(row.workload, row.why_not or f"Per {row.result_name}"),
        numeral(row.before),
        numeral(row.after),
        Number(numbers.number(None) if share is None else f"{share:+.1%}"),
    ]


def _changes(caption: str, changes: list[Change]) -> Table:
    rows = [[one.label, one.before or "Not stated", one.after or "Not stated"] for one in changes]
    return Table(["Field", "Was", "Became"], rows or [["No stated value changed.", "", ""]], caption)
