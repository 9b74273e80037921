"""For an auditor: were the rules fixed before the bids were seen?"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise

from core.forms.changes import Change
from core.forms.versions import offer_changes, rule_changes
from reports.cells import Cells, mark, numeral
from reports.document import Badge, Block, Callout, Cell, Heading, Number, Paragraph, Section, Table, Text
from tco import numbers
from tco.case import Case
from tco.case.history import History, IssuedRules, ReceivedFile, rules_digest, rules_in
from tco.findings.rebids import Rebid
from tco.words import joined, say

_PARTIES = {"vendor": say("The vendor"), "buyer": say("The buyer"), None: say("Not recorded")}


def build(cells: Cells) -> Section | None:
    if cells.case.history is None:
        return None
    return Section("history", say("Rules and bids"), _blocks(cells, cells.case.history))


def verdict(case: Case) -> Callout:
    """Worked out from the case's own rules and times, so that a reader can repeat it."""
    history = case.history
    if history is None:
        detail = say("Nothing here shows that they were fixed before the offers were seen.")
        return Callout(say("This RFP was never issued, so its rules were never locked."), detail, "unknown")
    first, last, seen = history.versions[0], history.versions[-1], history.first_seen
    if rules_digest(rules_in(case.dump()), last.salt) != last.sha256 or any(
        rules_digest(one.rules, one.salt) != one.sha256 for one in history.versions
    ):
        detail = say("They do not match the digest of version {0}.", last.version)
        return Callout(say("The rules used here are not the rules that were published."), detail, "fail")
    if seen is None:
        return Callout(say("The record does not say when a bid could first be read."), state="unknown")
    if seen <= first.at:
        detail = say(
            "An offer could be read on {0}. The RFP was issued on {1}.", moment(seen), moment(first.at)
        )
        return Callout(say("An offer was in hand before the rules were fixed."), detail, "conditional")
    detail = say(
        "Version {0} was published on {1}. A bid could first be read on {2}.",
        last.version,
        moment(last.at),
        moment(seen),
    )
    if seen <= last.at:
        return Callout(say("The rules were amended after a bid could be read."), detail, "conditional")
    if case.criteria is None:
        return Callout(
            say("The rules were fixed before any bid could be read. They hold no scoring criteria."),
            detail,
            "pass",
        )
    return Callout(say("The rules were fixed before any bid could be read."), detail, "pass")


def moment(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def _blocks(cells: Cells, history: History) -> Iterator[Block]:
    yield verdict(cells.case)
    yield Paragraph(
        say(
            "The rules are the terms, the workloads, the requirements and the criteria. Exchange "
            "rates, the budget, the simulation's settings, the sites and the as-of date are not "
            "locked. Times are the server's. This record can't show what anyone learnt outside Quotient."
        ),
        small=True,
    )
    yield Heading(say("Versions of the rules"))
    yield Table(
        [say("Version"), say("Published"), say("When"), say("Reason and SHA-256")],
        [
            [
                str(one.version),
                Text(moment(one.at), one.by),
                _timing(history, one),
                Text(one.reason or say("Issued."), one.sha256),
            ]
            for one in history.versions
        ],
    )
    for old, new in pairwise(history.versions):
        yield _changes(say("What version {0} changed", new.version), rule_changes(old.rules, new.rules))
    yield from _bids(history)
    yield from _rounds(cells, history)


def _timing(history: History, version: IssuedRules) -> Cell:
    if history.first_seen is None:
        return Badge("unknown")
    return (
        Badge("pass", say("Before bids"))
        if version.at < history.first_seen
        else Badge("conditional", say("After bids"))
    )


def _bids(history: History) -> Iterator[Block]:
    if history.deadlines:
        yield Heading(say("Deadlines"))
        rows: list[list[Cell]] = [
            [
                str(one.round),
                moment(one.due) if one.due else say("No deadline"),
                say("Sealed until then") if one.sealed else say("Not sealed"),
                Text(moment(one.at), one.by),
                one.reason or "–",
            ]
            for one in history.deadlines
        ]
        yield Table(
            [say("Round"), say("Bids due"), say("Bids"), say("Set"), say("Reason for extending")], rows
        )
    if history.receipts:
        yield Heading(say("Receipts"))
        rows = [
            [
                Text(one.vendor, say("Receipt {0}", one.number)),
                Text(say("Round {0}", one.round), say("Version {0}", one.version)),
                moment(one.at),
                Text(one.name, one.sha256),
                _fate(one),
            ]
            for one in history.receipts
        ]
        yield Table(
            [
                say("Vendor"),
                say("Answers"),
                say("Received"),
                say("File and SHA-256"),
                say("What became of it"),
            ],
            rows,
        )
    if history.clarifications:
        yield Heading(say("Answers given to every vendor"))
        rows = [[moment(one.at), one.question, one.answer] for one in history.clarifications]
        yield Table([say("Published"), say("Question"), say("Answer")], rows)
    if history.standings:
        yield Heading(say("The rules that each offer stands under"))
        current = history.versions[-1].version
        rows = [
            [
                one.offer,
                str(one.version),
                Badge("pass", say("Current"))
                if one.version == current
                else Badge("unknown", say("Not reconfirmed")),
                one.basis,
            ]
            for one in history.standings
        ]
        yield Table([say("Offer"), say("Version"), say("State"), say("How that is known")], rows)


def _fate(file: ReceivedFile) -> Cell:
    offers = joined(file.offers)
    if file.state == "waiting":
        return Badge("fail", say("Not accounted for"), say("It blocks the award."))
    if file.state == "set_aside" and offers:
        return Text(say("Read as {0}, with the rest set aside by {1}", offers, file.by), file.reason)
    if file.state == "set_aside":
        return Text(say("Set aside by {0}", file.by), file.reason)
    if file.state == "imported":
        return Text(say("Imported"), offers)
    return say("Replaced") if file.state else say("Not recorded")


def _rounds(cells: Cells, history: History) -> Iterator[Block]:
    case, rebids = cells.case, cells.result.rebids
    if rebids is None:
        return
    marks = {option.key: mark(option) for option in cells.result.options}
    yield Heading(say("What each round changed"))
    yield Table(
        [
            say("Offer"),
            say("Round"),
            say("Changed by"),
            say("Workload"),
            say("Before, {0}", case.rfp.currency),
            say("After, {0}", case.rfp.currency),
            say("Change"),
        ],
        [_rebid(row, marks[row.workload, row.offer, row.site]) for row in rebids.rows],
        note=say("All rounds are costed on this evaluation's rules, rates and date. Only the offer differs."),
    )
    for offer in (offer for offer in case.offers if cells.shows_offer(offer.id)):
        earlier = [one for one in history.earlier if one.terms.get("id") == offer.id]
        later = [*(one.terms for one in earlier[1:]), offer.dump()]
        for one, after in zip(earlier, later, strict=False):
            found = offer_changes(one.terms, one.became or after, case.rfp.currency)
            caption = {
                "vendor": say(
                    "What the vendor changed in {0} in round {1} ({2})", offer.id, one.next_round, one.author
                ),
                "buyer": say(
                    "What the buyer changed in {0} in round {1} ({2})", offer.id, one.next_round, one.author
                ),
                None: say("{0} in round {1}", offer.id, one.next_round),
            }
            yield _changes(caption[one.changed_by], found)


def _rebid(row: Rebid, unranked: str) -> list[Cell]:
    share = row.change_share
    return [
        Text(row.offer, joined((unranked, row.site), " · ")),
        str(row.round),
        _PARTIES[row.changed_by],
        Text(row.workload, row.why_not or say("Per {0}", row.result_name)),
        numeral(row.before),
        numeral(row.after),
        Number(
            numbers.MISSING if share is None else "+" * (share >= 0) + numbers.fixed(100 * share, 1) + "%"
        ),
    ]


def _changes(caption: str, changes: list[Change]) -> Table:
    rows = [[one.label, one.before or say("Not stated"), one.after or say("Not stated")] for one in changes]
    return Table(
        [say("Field"), say("Was"), say("Became")],
        rows or [[say("No stated value changed."), "", ""]],
        caption,
    )
