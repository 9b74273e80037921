"""Screening an RFP's parties in a job, and recording what legal makes of a hit."""

import hashlib
import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import transaction
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from catalog.screening import lists
from catalog.screening.models import PartyList
from core import audit, jobs
from core.models import Job, Role, User
from procurement.legal.export.reopening import reopen
from procurement.legal.screened import hits_in, parties_in, screening_of
from procurement.models import Rfp
from procurement.models.screening import HitDisposition, RaisedHit, ScreenedName
from procurement.records import access
from procurement.records.editing import locked
from procurement.records.members import tell
from procurement.records.work import in_rfp, retry_job
from tco.case.screening import Disposition, Finding, Hit
from tco.problems import BadInput
from tco.screening.matcher import Match
from tco.spelling import plain
from tco.words import joined, say


def screen_all() -> None:
    """After a list has changed."""
    for rfp in Rfp.objects.filter(offers__withdrawn=False).distinct():
        _enqueue(rfp)


def screen_names(rfp: Rfp) -> None:
    """After any change to the RFP, which may have named a new party."""
    if PartyList.objects.exists():
        _enqueue(rfp)


def subject_of(rfp: Rfp) -> str:
    return f"screening:{rfp.scope}"


def _enqueue(rfp: Rfp, actor: User | None = None) -> Job:
    return jobs.enqueue(JOB.name, {"rfp": rfp.pk}, subject=subject_of(rfp), actor=actor)


def screen_again(actor: User, rfp: Rfp) -> Job:
    """For when a job has failed."""
    access.require(actor, rfp, Role.LEGAL, *access.EDITORS)
    return _enqueue(rfp, actor)


def screen(payload: dict[str, int], progress: jobs.Progress) -> jobs.Save:
    rfp = Rfp.objects.get(pk=payload["rfp"])
    names = {name for roles in parties_in(rfp).values() for name in roles}
    rows = []
    for edition in lists.in_force():
        done = ScreenedName.objects.filter(edition=edition, name__in=names).values_list("name", flat=True)
        for count, name in enumerate(waiting := sorted(names - set(done))):
            progress(count / len(waiting), say("Screening the names."))
            hits = {hit["id"]: hit for hit in (_hit(name, m, edition) for m in lists.matches(edition, name))}
            rows.append(ScreenedName(edition=edition, name=name, hits=list(hits.values())))

    def save() -> dict[str, int]:
        ScreenedName.objects.bulk_create(rows, ignore_conflicts=True)
        return {"screened": len(rows), "raised": _raise_new_hits(rfp)}

    return save


def _hit(name: str, match: Match, edition: PartyList) -> dict[str, Any]:
    def digest(*parts: object) -> str:
        return hashlib.sha256(json.dumps([name, *parts]).encode()).hexdigest()[:32]

    entry = match.entry
    return Hit(
        id=digest(entry.name, entry.source),
        version=digest(entry._replace(aliases=tuple(sorted(entry.aliases)))),
        name=entry.name,
        matched=match.matched,
        score=match.score,
        source=entry.source,
        countries=entry.countries,
        remarks=entry.remarks,
        aliases=entry.aliases,
        list_date=edition.dated,
    ).dump()


@transaction.atomic
def _raise_new_hits(rfp: Rfp) -> int:
    rfp.refresh_from_db(from_queryset=Rfp.objects.select_for_update())
    screening, causes = screening_of(rfp), []
    raised = set(RaisedHit.objects.filter(offer__rfp=rfp).values_list("offer", "version"))
    for offer in rfp.offers.filter(withdrawn=False):
        new = [
            (party, hit)
            for party in screening.parties[offer.key]
            for hit in party.hits
            if not hit.disposition and (offer.pk, hit.version) not in raised
        ]
        if new:
            RaisedHit.objects.bulk_create(RaisedHit(offer=offer, version=hit.version) for _, hit in new)
            party, hit = new[0]
            causes.append(
                say("{0} may be {1}, on the screening list of {2}.", party.name, hit.name, hit.list_date)
            )
            audit.record(None, "screening.hit", rfp.scope, offer, after=[hit.dump() for _, hit in new])
            reopen(offer, causes[-1])
    if causes:
        page, body = reverse("procurement:screening", args=[rfp.pk]), joined(dict.fromkeys(causes), "\n")
        tell(rfp, say("Possible restricted party in {0}", rfp.title), page, Role.LEGAL, body=body)
    return len(causes)


def dispose(actor: User, rfp: Rfp, versions: Mapping[str, str | None], data: object) -> list[Hit]:
    """`versions` has the id of each hit, with the version that legal read, if it is known."""
    with locked(actor, rfp, Role.LEGAL):
        finding, hits, decided = Finding.load(data), hits_in(screening_of(rfp)), []
        if not versions:
            raise BadInput("", say("Tick the matches that this disposition is for."))
        for key, version in versions.items():
            if key not in hits and version is None:
                raise Http404
            if key not in hits or version not in (None, hits[key][1].version):
                raise BadInput("", say("The list has changed since you read this match. Read it again."))
            party, hit = hits[key]
            before = hit.disposition.dump() if hit.disposition else None
            disposition = Disposition(
                **finding.dump(), by=str(actor), on=timezone.localdate(), list_date=hit.list_date
            )
            decided.append(hit.model_copy(update={"disposition": disposition, "earlier": (), "changes": ()}))
            row = HitDisposition.objects.create(rfp=rfp, party=party, spec=decided[-1].dump(), author=actor)
            audit.record(actor, "screening.disposed", rfp.scope, row, before, disposition.dump())
        if finding.verdict == "confirmed":
            _reopen_for_listed(rfp, {plain(hits[key][0]) for key in versions})
    return decided


def dispose_party(actor: User, rfp: Rfp, name: str, data: object) -> list[Hit]:
    """All of a party's unreviewed matches at once."""
    with locked(actor, rfp, Role.LEGAL):
        hits = hits_in(screening_of(rfp)).values()
        own = [hit for party, hit in hits if plain(party) == plain(name) and not hit.disposition]
        if not own:
            raise BadInput("party", say("No party of this name has a match to review."))
        return dispose(actor, rfp, {hit.id: hit.version for hit in own}, data)


def _reopen_for_listed(rfp: Rfp, names: set[str]) -> None:
    parties = parties_in(rfp)
    for offer in rfp.offers.filter(withdrawn=False):
        if name := next((each for each in parties[offer.key] if plain(each) in names), None):
            reopen(offer, say("Legal confirmed that {0} is a restricted party.", name))


def _work(actor: User, job: Job) -> jobs.Work:
    rfp, roles = access.rfp_for(actor, job.payload["rfp"]), (Role.LEGAL, *access.EDITORS)
    outcome = reverse("procurement_api:screening", args=[rfp.pk])
    return in_rfp(actor, rfp, "screening", outcome, roles, partial(retry_job, actor, rfp, job, *roles))


JOB = jobs.Kind("procurement.screening.service.screen", screen, _work)
