"""What only legal can do."""

from typing import Annotated, Any

from django.shortcuts import get_object_or_404

from core import audit
from core.forms.form import Stale
from core.models import Role, User
from procurement.editing import check_version, locked
from procurement.export import reopening
from procurement.export.models import Determination, Paper
from procurement.export.standing import Standing, standings
from procurement.models import Offer
from procurement.quotes.documents import stored
from tco.case.export import Attestation, Licence, Ruling
from tco.export.countries import country_names
from tco.problems import BadInput
from tco.records import About, Entered, Record, Text
from tco.wording import listed


class Document(Entered):
    title: Annotated[Text, About("What it is", help="Such as the vendor's classification letter.")]


PAPERS: dict[str, type[Record]] = {"licence": Licence, "attestation": Attestation, "document": Document}


def standing_at(offer: Offer, place: str | None) -> Standing:
    """An offer with one place needs none named."""
    found = standings([offer.rfp], offer)
    if not found:
        raise BadInput("", "This offer is withdrawn. Restore it first.")
    chosen = [each for each in found if place in (None, each.place)]
    if len(chosen) != 1:
        raise BadInput(
            "place", f"Name one of this offer's places: {', '.join(each.place for each in found)}."
        )
    return chosen[0]


def determine(
    actor: User, offer: Offer, place: str | None, data: object, version: int | None = None
) -> Determination:
    """`version` is that of the standing that legal saw."""
    with locked(actor, offer.rfp, Role.LEGAL):
        ruling, standing = Ruling.load(data), standing_at(offer, place)
        if version not in (None, standing.version):
            raise Stale({}, standing.version)
        _check(ruling, standing)
        assert standing.offer.current is not None
        row = Determination.objects.create(
            offer=standing.offer,
            revision=standing.offer.current,
            place=standing.place,
            spec=ruling.dump(),
            outcome=standing.flags.decision.outcome,
            basis=standing.flags.basis,
            decided_by=actor,
            decided_by_name=str(actor),
        )
        saw = {
            "outcome": row.outcome,
            "basis": standing.flags.decision.basis,
            "revision": standing.offer.version,
        }
        before = standing.latest.spec if standing.latest else None
        audit.record(actor, "export.determined", offer.rfp.scope, row, before, row.spec | saw)
    return row


def _check(ruling: Ruling, standing: Standing) -> None:
    decision = standing.flags.decision
    if ruling.valid_until and ruling.valid_until < standing.today:
        raise BadInput("valid_until", "Is in the past. Give a later day, or leave it blank.")
    if ruling.decision != "cleared":
        return
    if decision.missing:
        raise BadInput(
            "decision", f"It can't be cleared while facts are missing: {listed(decision.missing)}."
        )
    if decision.needs_authorisation and not (ruling.authorisation or standing.licensed):
        raise BadInput(
            "authorisation",
            "No licence is valid on the ship date. Record one, name what you rely on, or set conditions.",
        )


def save_paper(
    actor: User,
    paper: Paper,
    data: object,
    upload: tuple[str, bytes] | None = None,
    version: int | None = None,
) -> Paper:
    """`paper` may be new, with only its offer and kind."""
    rfp = paper.offer.rfp
    with locked(actor, rfp, Role.LEGAL):
        before = None
        if paper.pk:
            paper = get_object_or_404(Paper, pk=paper.pk)
            check_version(version, paper.version, paper.spec)
            before = _described(paper)
        paper.spec, paper.version = PAPERS[paper.kind].load(data).dump(), paper.version + 1
        if "country" in paper.spec and paper.spec["country"] not in country_names():
            raise BadInput("country", f"{paper.spec['country']} is not a country's code.")
        if upload:
            paper.file = stored(*upload)
        if paper.kind == Paper.Kind.DOCUMENT and paper.file is None:
            raise BadInput("", "Choose a file.")
        paper.save()
        audit.record(actor, f"export.{paper.kind}_saved", rfp.scope, paper, before, _described(paper))
        reopening.review(rfp)
    return paper


def remove_paper(actor: User, paper: Paper) -> None:
    rfp = paper.offer.rfp
    with locked(actor, rfp, Role.LEGAL):
        paper = get_object_or_404(Paper, pk=paper.pk)
        audit.record(actor, f"export.{paper.kind}_removed", rfp.scope, paper, before=_described(paper))
        paper.delete()
        reopening.review(rfp)


def _described(paper: Paper) -> dict[str, Any]:
    return {**paper.spec, **({"file": paper.file.name, "sha256": paper.file.sha256} if paper.file else {})}
