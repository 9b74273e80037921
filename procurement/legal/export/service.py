"""What only legal can do."""

from typing import Annotated

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from core import audit
from core.forms.form import check_version
from core.models import Role, User
from procurement.intake.quotes.documents import stored
from procurement.legal.export import draws, licences, reopening
from procurement.legal.export.standing import Standing, standings
from procurement.models import Offer
from procurement.models.export import Determination, Paper
from procurement.records.editing import locked
from tco.case.export import Attestation, Licence, Ruling
from tco.problems import BadInput
from tco.records import About, Entered, Record, Text
from tco.words import joined, listed, say


class Document(Entered):
    title: Annotated[Text, About("What it is", help="Such as the vendor's classification letter.")]


PAPERS: dict[str, type[Record]] = {"licence": Licence, "attestation": Attestation, "document": Document}


def standing_at(offer: Offer, place: str | None) -> Standing:
    """An offer with one place needs none named."""
    found = standings([offer.rfp], offer)
    if not found:
        raise BadInput("", say("This offer is withdrawn. Restore it first."))
    chosen = [each for each in found if place in (None, each.place)]
    if len(chosen) != 1:
        raise BadInput(
            "place", say("Name one of this offer's places: {0}.", joined(each.place for each in found))
        )
    return chosen[0]


def history_of(offer: Offer) -> QuerySet[Determination]:
    rows = offer.determinations.select_related("reopening", "revision").prefetch_related("reliances")
    return rows.order_by("-id")


def determine(
    actor: User, offer: Offer, place: str | None, data: object, version: int | None = None
) -> Determination:
    """`version` is that of the standing that legal saw."""
    with locked(actor, offer.rfp, Role.LEGAL):
        ruling, standing = Ruling.load(data), standing_at(offer, place)
        check_version(version, standing.version, {})
        _check(ruling, standing)
        assert standing.offer.current is not None
        row = Determination.objects.create(
            offer=standing.offer,
            revision=standing.offer.current,
            place=standing.place,
            spec=ruling.dump(),
            outcome=standing.flags.decision.outcome,
            basis=standing.flags.basis,
            grounds=standing.flags.grounds,
            decided_by=actor,
            decided_by_name=str(actor),
        )
        relied = [row.reliances.create(paper=each, spec=each.data) for each in _relied_on(ruling, standing)]
        saw = {
            "relies_on": [each.spec for each in relied],
            "outcome": row.outcome,
            "basis": standing.flags.decision.basis,
            "revision": standing.offer.version,
        }
        before = standing.latest.spec if standing.latest else None
        audit.record(actor, "export.determined", offer.rfp.scope, row, before, row.spec | saw)
    return row


def _check(ruling: Ruling, standing: Standing) -> None:
    decision, ships = standing.flags.decision, standing.flags.deal.date
    if ruling.valid_until and ruling.valid_until < standing.today:
        raise BadInput("valid_until", say("Is in the past. Give a later day, or leave it blank."))
    if ruling.decision == "blocked":
        return
    if ruling.valid_until and ruling.valid_until < ships:
        raise BadInput(
            "valid_until", say("Is before the ship date, {0}. Give a later day, or leave it blank.", ships)
        )
    if standing.status == "listed":
        raise BadInput("decision", say("{0} The offer can only be blocked while that stands.", standing.note))
    if ruling.decision != "cleared":
        return
    if decision.missing:
        raise BadInput(
            "decision", say("It can't be cleared while facts are missing: {0}.", listed(decision.missing))
        )
    if decision.needs_authorisation and not (ruling.authorisation or standing.valid_licences):
        raise BadInput(
            "authorisation",
            say(
                "No licence is valid on the ship date. Record one, name what you rely on, or set conditions."
            ),
        )


def _relied_on(ruling: Ruling, standing: Standing) -> list[Paper]:
    """The attestations in force, and the valid licences or else the applications."""
    if ruling.decision == "blocked":
        return []
    papers, relied = standing.papers, []
    if standing.flags.decision.needs_authorisation and not ruling.authorisation:
        relied = standing.usable_licences
    licensed = {r.licence_id: r for r in papers.rows if papers.licences.get(r.licence_id or 0) in relied}
    signed = [(r, Attestation.load(r.spec)) for r in papers.rows if r.kind == Paper.Kind.ATTESTATION]
    today = standing.today
    return [*licensed.values(), *(row for row, each in signed if (each.valid_until or today) >= today)]


def save_paper(
    actor: User,
    paper: Paper,
    data: object,
    upload: tuple[str, bytes] | None = None,
    version: int | None = None,
) -> Paper:
    """`paper` may be new, with only its offer and kind. A new grant or refusal answers its application."""
    rfp = paper.offer.rfp
    with locked(actor, rfp, Role.LEGAL):
        draws.lock(rfp)
        if paper.pk:
            paper = get_object_or_404(Paper, pk=paper.pk)
            check_version(version, paper.data_version, paper.data)
        record = PAPERS[paper.kind].load(data)
        if isinstance(record, Licence) and not paper.pk:
            paper = licences.paper_for(actor, paper.offer, record)
        before = paper.described if paper.pk else None
        if upload:
            paper.file = stored(*upload)
        if isinstance(record, Licence):
            licences.write(actor, paper, record)
        else:
            _check_paper(paper, record)
            paper.spec, paper.version = record.dump(), paper.version + 1
            paper.save()
            reopening.review(rfp)
        audit.record(actor, f"export.{paper.kind}_saved", rfp.scope, paper, before, paper.described)
    return paper


def _check_paper(paper: Paper, record: Record) -> None:
    if not isinstance(record, Attestation):
        if paper.file is None:
            raise BadInput("", say("Choose a file."))
    elif record.signed_on > timezone.localdate():
        raise BadInput("signed_on", say("Is in the future. Record the attestation once it is signed."))
    elif record.valid_until and record.valid_until < record.signed_on:
        raise BadInput(
            "valid_until", say("Is before it was signed, on {0}. Check both dates.", record.signed_on)
        )


def use_licence(actor: User, offer: Offer, number: str) -> Paper:
    """One that is recorded for another offer. They then share its quantity."""
    with locked(actor, offer.rfp, Role.LEGAL):
        return save_paper(actor, Paper(offer=offer, kind="licence"), licences.recorded(actor, number).dump())


def remove_paper(actor: User, paper: Paper) -> None:
    """A licence stays with the other offers that use it."""
    rfp = paper.offer.rfp
    with locked(actor, rfp, Role.LEGAL):
        paper = get_object_or_404(Paper, pk=paper.pk)
        same = Q(pk=paper.pk)
        if paper.licence:
            if paper.licence.draws.filter(award=rfp.awards.first(), offer_key=paper.offer.key).exists():
                raise BadInput(
                    "", say("The award draws on this licence, so it stays. Edit it to record a change.")
                )
            same = Q(licence=paper.licence)
        audit.record(actor, f"export.{paper.kind}_removed", rfp.scope, paper, before=paper.described)
        for each in paper.offer.papers.filter(same):
            each.removed, each.spec = True, paper.data
            each.save()
        reopening.review(rfp)
