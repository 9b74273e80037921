"""The fabric scorecard: each answer, how it is known, and one figure from 0 to 100."""

from typing import Literal

from tco.case.fabric import Fabric
from tco.case.sourced import Provenance, Sourced
from tco.fabric.collectives import COLLECTIVES, HIGHEST_SHARE, REFERENCE_BYTES, Curve, curves
from tco.fabric.criteria import CLAIM_CREDIT, CRITERIA, Criterion
from tco.numbers import exact, number
from tco.records import Grade, Record
from tco.sized import SizedOption
from tco.words import Said, say

FAR_BEYOND_TESTED = 4


class FabricAnswer(Record):
    id: str
    label: Said
    weight: int
    anchors: tuple[Said, Said]
    """What earns 0 points, and what earns 100."""
    basis: Literal["measured", "claimed", "unanswered"] = "unanswered"
    text: Said = ""
    points: float | None = None
    """From 0 to 100, before a claim is discounted."""
    source: Said = ""
    note: Said = ""


class FabricScorecard(Record):
    score: float | None
    """From 0 to 100: the points earned so far. None when nothing is answered."""
    best_possible: float | None
    """The score if every claim held and every open question got full points."""
    claim_credit: float
    answers: tuple[FabricAnswer, ...]
    curves: tuple[Curve, ...]


def assess_fabric(sized: SizedOption) -> None:
    situation, warnings = sized.situation, sized.notes.warnings
    fabric = situation.offer.fabric
    if fabric is None:
        return
    tested = list(curves(situation, fabric, warnings))
    answers = [
        _collective(sized, fabric, criterion, tested)
        if criterion.id in COLLECTIVES
        else _stated(sized, fabric, criterion)
        for criterion in CRITERIA
        if situation.workload.kind == "training" or not criterion.training_only
    ]
    total = sum(answer.weight for answer in answers)
    scored = [(answer, answer.points) for answer in answers if answer.points is not None]
    earned = sum(a.weight * points * (1 if a.basis == "measured" else CLAIM_CREDIT) for a, points in scored)
    lost = sum(answer.weight * (100 - points) for answer, points in scored)
    sized.notes.parts["fabric"] = FabricScorecard(
        score=earned / total if scored else None,
        best_possible=100 - lost / total if scored else None,
        claim_credit=CLAIM_CREDIT,
        answers=tuple(answers),
        curves=tuple(tested),
    )


def _answer(criterion: Criterion, **found: object) -> FabricAnswer:
    fixed = {name: getattr(criterion, name) for name in ("id", "label", "weight", "anchors")}
    return FabricAnswer.load(fixed | found)


def _basis(grade: Grade | None) -> str:
    return "measured" if grade in ("measured", "independent") else "claimed"


def _stated(sized: SizedOption, fabric: Fabric, criterion: Criterion, note: str = "") -> FabricAnswer:
    record: Sourced = fabric
    field, evidence = criterion.field, sized.situation.evidence
    if criterion.id == "checkpoint" and getattr(evidence, field, None) is not None:
        record = evidence  # the figure that the cost rests on
    value = getattr(record, field)
    if criterion.id == "latency" and fabric.latency_p50_us:
        note = say("The median is {0} µs.", number(fabric.latency_p50_us))
    if value is None:
        return _answer(criterion, note=note)
    own = record.inputs.get(field) or Provenance()
    ticked = record is fabric and criterion.id in fabric.measured
    grade = own.grade or ("measured" if ticked else record.grade)
    unsourced = say("Entered as measured by the buyer") if ticked else sized.situation.of_offer.source
    if criterion.choices:
        text, points = next((text, float(points)) for key, text, points in criterion.choices if key == value)
    else:
        text, points = criterion.text(value), criterion.points(value)
    return _answer(
        criterion,
        basis="claimed" if criterion.id in COLLECTIVES else _basis(grade),
        text=text,
        points=points,
        source=own.source or record.source or unsourced,
        note=note,
    )


def _collective(
    sized: SizedOption, fabric: Fabric, criterion: Criterion, tested: list[Curve]
) -> FabricAnswer:
    """From the largest test. Without one that can be scored, the vendor's promise stands in."""
    own = [curve for curve in tested if curve.collective == criterion.id]
    large = [curve for curve in own if curve.at(REFERENCE_BYTES) is not None]
    if not large:
        return _stated(sized, fabric, criterion, say("No test includes messages of 1 GiB.") if own else "")
    curve, job = large[-1], sized.job_accelerators
    share, rate = curve.share_at(REFERENCE_BYTES), number(curve.at(REFERENCE_BYTES) or 0)
    chip = sized.situation.accelerator
    domain = (chip.scale_up_domain if chip else None) or 1
    if not curve.between_servers and job > max(domain, sized.situation.system.accelerators or 1):
        note = say(
            "No test is known to leave one server or rack, and the job spans {0} accelerators.", exact(job)
        )
    elif share is None or curve.link_gb_s is None:
        note = say("The test reached {0} GB/s, but the link rate or the number of hosts is not known.", rate)
    elif share > HIGHEST_SHARE[criterion.id]:
        note = say("A fabric test shows {0} GB/s, which the stated link rate cannot carry. Check both.", rate)
        sized.notes.warnings.append(note)
    else:
        ranks = exact(curve.ranks)
        if job > FAR_BEYOND_TESTED * curve.ranks:
            doubt = say(
                "The fabric was tested on {0} accelerators, and the job spans {1}.", ranks, exact(job)
            )
            sized.notes.warnings.append(doubt)
        return _answer(
            criterion,
            basis=_basis(curve.grade),
            text=criterion.text(share),
            points=criterion.points(share),
            source=curve.source,
            note=say("{0} of {1} GB/s, on {2} ranks.", rate, number(curve.link_gb_s), ranks),
        )
    return _stated(sized, fabric, criterion, note)
