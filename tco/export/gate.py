"""The `export` gate: the offer's legal standing, and whether its licences cover this fleet."""

from collections.abc import Iterator

from tco.case.export import Determination
from tco.export.flags import ExportFlags, flags_of
from tco.export.standing import Standing, for_legal, standing_in
from tco.export.wait import licence_wait
from tco.gates.subject import Subject
from tco.results import Check, Gate
from tco.screening.gate import stale_lists
from tco.situation import Situation

QUANTITY = "licence_quantity"


def export(subject: Subject) -> Gate:
    situation, notes = subject.situation, subject.notes
    standing = standing_of(situation)
    notes.details.append(standing.flags)
    notes.warnings += [*standing.flags.item.disagreements, *stale_lists(situation.case)]
    short = list(_quantity(subject, standing.cover))
    waits = standing.needs_licence and situation.offer.kind == "purchase"
    if waits and (short or not licence_wait(situation)):
        notes.not_assessed.append("licence wait")
    return Gate.of([*short, *standing.checks], outcome=standing.flags.decision.outcome)


def standing_of(situation: Situation) -> Standing:
    flags = flags_of(situation)
    flags = flags.model_copy(update={"determination": _determination(situation, flags)})
    return standing_in(situation.case, situation.offer, flags)


def _determination(situation: Situation, flags: ExportFlags) -> Determination | None:
    """Marked as reopened if the case has moved on since, as an edited case file may have."""
    case, key = situation.case, (situation.offer.id, situation.place)
    found = next((each for each in case.legal.determinations if (each.offer, each.place) == key), None)
    if found is None or found.reopened:
        return found
    causes = " ".join(flags.lapses(found, case.rfp.as_of))
    return found.model_copy(update={"reopened": causes}) if causes else found


def _quantity(subject: Subject, covered: int | None) -> Iterator[Check]:
    if not covered:
        return
    needed = (subject.units or 0) * (subject.situation.system.accelerators or 0)
    if not needed:
        yield for_legal("unknown", "The fleet has no size to check the licence against.", "Size the fleet.")
    elif needed > covered:
        reason = f"The licence covers {covered:,} accelerators, and this fleet has {needed:,}."
        check = for_legal("conditional", reason, "Apply for a licence for the rest.")
        yield check.model_copy(update={"name": QUANTITY})
