"""Export flags, the rules behind them, and what legal has decided."""

import datetime
from collections import defaultdict
from collections.abc import Iterator

from reports.cells import Cells, section
from reports.document import Badge, Block, Bullets, Cell, Heading, Paragraph, Table, Text
from tco import numbers
from tco.case.export import HeldLicence
from tco.export.citations import staleness
from tco.export.decision import CAUTION
from tco.export.flags import ExportFlags
from tco.export.standing import fleet_of, standing_in
from tco.results import Option, Result
from tco.words import joined, long_date, say, spelled

Flagged = dict[str, tuple[Option, ExportFlags]]


def _flagged(result: Result) -> Flagged:
    """An offer has the same flags at one site, whatever the workload."""
    flagged: Flagged = {}
    for option in result.options:
        name = say("{0} at {1}", option.offer, option.site) if option.site else option.offer
        if name not in flagged and (flags := option.export_flags):
            flagged[name] = option, flags
    return flagged


@section("export", say("Export flags"), lambda option: option.export_flags)
def build(cells: Cells) -> Iterator[Block]:
    case, flagged = cells.case, _flagged(cells.result)
    yield Paragraph(say("{0} An award waits for a current determination by legal.", CAUTION))
    yield Table(
        [say("Offer"), say("Destination"), say("Flag"), say("Legal standing")],
        [_summary(cells, name, *each) for name, each in flagged.items()],
        widths_percent=(20, 16, 28, 36),
    )
    last_day = max(flags.deal.date for _, flags in flagged.values())
    rules = (*case.facts.export.rules, *case.facts.export.groups)
    if warnings := list(staleness((each for each in rules if each.in_force(last_day)), last_day)):
        yield Paragraph(joined(warnings, " "), small=True)
    fired = {rule.id: rule for _, flags in flagged.values() for rule in flags.decision.fired}
    if fired:
        rows: list[list[Cell]] = [
            [
                Text(rule.title, rule.note or ""),
                Text(rule.citation, spelled(rule.status)),
                _who(flagged, [name for name, (_, flags) in flagged.items() if rule in flags.decision.fired]),
            ]
            for rule in fired.values()
        ]
        yield Table(
            [say("Rule"), say("Citation and source"), say("Offers")],
            rows,
            say("Rules that fired"),
            widths_percent=(50, 28, 22),
        )
    questions = dict.fromkeys(
        text
        for option, flags in flagged.values()
        if cells.shows_offer(option.offer)
        for text in flags.questions
    )
    asked: dict[str, list[str]] = defaultdict(list)
    for text in questions:
        names = [name for name, (_, flags) in flagged.items() if text in flags.questions]
        asked[_who(flagged, names)].append(text)
    if asked:
        rows = [[joined(texts, " "), who] for who, texts in asked.items()]
        yield Table([say("Question"), say("Offers")], rows, say("Still to ask"), widths_percent=(78, 22))
    yield from _classification(cells, flagged)
    if held := [
        _licence(key, licence, case.rfp.as_of)
        for key, licences in case.legal.licences.items()
        for licence in licences
    ]:
        yield Table(
            [say("Offer"), say("Licence"), say("Accelerators"), say("Last valid day"), say("Conditions")],
            held,
            say("Licences"),
        )
    signed: list[list[Cell]] = [
        [key, each.end_user, Text(each.signed_by, long_date(each.signed_on)), str(each.valid_until or "–")]
        for key, attestations in case.legal.attestations.items()
        for each in attestations
    ]
    if signed:
        yield Table(
            [say("Offer"), say("End user"), say("Signed"), say("Valid until")],
            signed,
            say("End-user attestations"),
        )


def _who(flagged: Flagged, names: list[str]) -> str:
    return say("All offers") if len(names) == len(flagged) > 1 else joined(names)


def _summary(cells: Cells, name: str, option: Option, flags: ExportFlags) -> list[Cell]:
    decision, found = flags.decision, flags.determination
    note = say("Missing: {0}.", joined(decision.missing, "; ")) if decision.missing else ""
    note = note or joined([decision.policy_label, decision.exception_label], ". ")
    offer = cells.offer_of(option)
    alike = (each for each in cells.result.options if (each.offer, each.site) == (option.offer, option.site))
    fleet = fleet_of(cells.case, offer, max(each.value("units") or 0 for each in alike))
    standing = standing_in(cells.case, offer, flags, fleet)
    said = [standing.note]
    if found and standing.status in ("cleared", "conditions", "short", "blocked"):
        ruling = found.ruling
        said.insert(0, say("{0}, {1}: {2}", found.by, found.on, ruling.conditions or ruling.reasons))
        if relied := ruling.authorisation or joined(found.licences):
            said.append(say("Relies on: {0}.", relied))
    legal = Badge(standing.state, standing.label, joined(dict.fromkeys(filter(None, said)), " "))
    where = Text(flags.deal.destination or "–", say("Ships {0}", flags.deal.date))
    return [Text(name, strong=True), where, Text(decision.label, note), legal]


def _classification(cells: Cells, flagged: Flagged) -> Iterator[Block]:
    items = {option.offer: flags.item for option, flags in flagged.values()}
    yield Table(
        [
            say("Offer"),
            say("Vendor's ECCN"),
            say("Vendor's TPP"),
            say("Datasheet TPP"),
            say("Datasheet density"),
            say("Datasheet class"),
        ],
        [
            [
                key,
                Text(item.eccn or say("Not given"), item.source),
                *map(numbers.number, (item.tpp, item.datasheet_tpp, item.datasheet_density)),
                item.datasheet_eccn or say("Outside 4A090"),
            ]
            for key, item in items.items()
            if cells.shows_offer(key)
        ],
        say("Classification"),
        say("TPP is one chip's dense TFLOPS times the bit length. Density is TPP for each mm² of die."),
        widths_percent=(16, 32, 12, 12, 13, 15),
    )
    if doubts := [say("{0}: {1}", key, text) for key, item in items.items() for text in item.disagreements]:
        yield Heading(say("Classifications in doubt"), minor=True)
        yield Bullets(doubts)


def _licence(offer: str, licence: HeldLicence, day: datetime.date) -> list[Cell]:
    drawn = say("Drawn by other awards: {0}", numbers.exact(licence.drawn)) if licence.drawn else ""
    return [
        offer,
        Text(say("{0}, {1}", licence.country, licence.stage_on(day)), licence.number or ""),
        Text(numbers.number(licence.quantity), drawn),
        str(licence.expires or "–") if licence.status == "granted" else "–",
        licence.conditions or "–",
    ]
