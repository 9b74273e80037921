"""Legal's files: its whole record as a table, and an end-user attestation to fill in and sign."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string

from core.files import attachment
from core.models import User
from core.spreadsheets import csv_download
from procurement.legal.export import desk, licences
from procurement.legal.export.standing import Standing, standings
from procurement.models import Offer
from procurement.models.export import Determination, LicenceEvent, Paper, Reliance
from procurement.models.screening import HitDisposition, RaisedHit
from tco.spelling import plain
from tco.words import joined

COLUMNS = (
    *("rfp", "offer", "vendor", "place", "country", "ship_date", "eccn", "tpp"),
    *("outcome", "review_policy", "nac_aca", "basis", "missing", "status", "reopened_because"),
    *("decided_by", "decided_on", "reasons", "conditions", "valid_until", "licences"),
    *("state", "status_note", "withdrawn", "end_use", "authorisation", "licences_relied_on", "licence_terms"),
    *("attestations", "documents", "screening_lists", "screening", "matches"),
    *("determination_history", "licence_history", "disposition_history", "removed_papers"),
)


def row(standing: Standing) -> dict[str, Any]:
    """As it stands today."""
    deal, decision, found = standing.flags.deal, standing.flags.decision, standing.determination
    ruling, papers = found.ruling.dump() if found else {}, standing.papers
    return {
        "rfp": standing.rfp.title,
        "offer": standing.offer.key,
        "vendor": standing.offer.record().vendor,
        "place": standing.place,
        "country": deal.destination,
        "ship_date": deal.date,
        "eccn": standing.flags.item.eccn,
        "tpp": deal.tpp,
        "outcome": decision.outcome,
        "review_policy": decision.review_policy,
        "nac_aca": decision.nac_aca,
        "basis": decision.basis,
        "missing": joined(decision.missing, "; "),
        "status": standing.status,
        "reopened_because": standing.reopened,
        "decided_by": found and found.by,
        "decided_on": found and found.on,
        **{name: ruling.get(name) for name in ("reasons", "conditions", "valid_until", "authorisation")},
        "licences": "; ".join(
            f"{e.number or ''} {e.stage_on(standing.today)}".strip() for e in standing.licences
        ),
        "state": standing.state,
        "status_note": standing.note,
        "withdrawn": standing.offer.withdrawn,
        "end_use": deal.end_use,
        "licences_relied_on": joined(found.licences, "; ") if found else "",
        "licence_terms": _lines(
            each.dump() | {"status": each.stage_on(standing.today), "drawn": each.drawn + papers.awarded[pk]}
            for pk, each in papers.licences.items()
        ),
        "attestations": _lines(each.described for each in papers.rows if each.kind == Paper.Kind.ATTESTATION),
        "documents": _lines(
            {"kind": each.kind} | each.described
            for each in papers.rows
            if each.file and each.kind != Paper.Kind.ATTESTATION
        ),
        "screening_lists": _lines(
            each.model_dump(include={"title", "date", "sha256"}) for each in standing.lists
        ),
        "screening": "\n".join(f"{name}: {result}" for name, _, result in standing.screened),
        "matches": _lines(
            {
                "party": party.name,
                "listed_as": hit.name,
                "source": hit.source,
                "changes": " ".join(hit.changes),
            }
            | (hit.disposition.dump() if hit.disposition else {"verdict": "not reviewed"})
            for party in standing.parties
            for hit in party.hits
        ),
    }


def whole(found: list[Standing]) -> Iterator[list[Any]]:
    """A row for each offer at each place, with a line for each entry that came before, as `COLUMNS`."""
    offers = {each.offer.pk for each in found}
    decided = _determinations(offers)
    raised = set(RaisedHit.objects.filter(offer__in=offers).values_list("offer", "version"))
    events, disposed, removed = defaultdict(list), defaultdict(list), defaultdict(list)
    held = {pk for each in found for pk in each.papers.licences}
    for event in LicenceEvent.objects.filter(licence__in=held):
        events[event.licence_id].append(event)
    for one in HitDisposition.objects.filter(rfp__in={each.rfp.pk for each in found}):
        disposed[one.rfp_id].append(one)
    for paper in Paper._base_manager.filter(offer__in=offers, removed=True).select_related("file"):
        file = paper.file and paper.file.name
        removed[paper.offer_id].append({"kind": paper.kind} | paper.spec | {"file": file})
    for each in found:
        names = {plain(party.name) for party in each.parties}
        cells = row(each) | {
            "determination_history": _lines(decided[each.offer.pk]),
            "licence_history": _lines(
                {"step": step.label, "on": step.day, "by": step.author} | step.spec
                for pk in each.papers.licences
                for step in licences.life(events[pk], each.today)
            ),
            "disposition_history": _lines(
                {"party": one.party, "listed_as": one.spec["name"], "source": one.spec["source"]}
                | one.spec["disposition"]
                for one in disposed[each.rfp.pk]
                if plain(one.party) in names or (each.offer.pk, one.spec["version"]) in raised
            ),
            "removed_papers": _lines(removed[each.offer.pk]),
        }
        yield [cells[name] for name in COLUMNS]


def _determinations(offers: set[int]) -> defaultdict[int, list[dict[str, Any]]]:
    found, relied = defaultdict(list), defaultdict(list)
    for each in Reliance.objects.filter(determination__offer__in=offers):
        relied[each.determination_id].append(each.name)
    for one in Determination.objects.filter(offer__in=offers).select_related("reopening"):
        found[one.offer_id].append(
            {"on": one.day, "by": one.decided_by_name, "place": one.place}
            | one.spec
            | {"relies_on": joined(relied[one.pk])}
            | ({"reopened": one.reopening.cause} if hasattr(one, "reopening") else {})
        )
    return found


def _lines(entries: Iterable[dict[str, Any]]) -> str:
    return "\n".join(
        "; ".join(f"{name}: {value}" for name, value in entry.items() if value not in (None, ""))
        for entry in entries
    )


def download(actor: User) -> HttpResponse:
    return csv_download("export-flags.csv", COLUMNS, whole(desk.queue(actor, whole=True)))


def attestation_for(offer: Offer) -> HttpResponse:
    """HTML, which a browser prints and a word processor edits."""
    context = {
        "rfp": offer.rfp,
        "buyer": offer.rfp.sections.get("buyer", {}),
        "offer": offer.record(),
        "standings": standings([offer.rfp], offer),
    }
    text = render_to_string("procurement/export/attestation.html", context)
    return attachment(text, f"end-user-attestation-{offer.key}.html", "text/html; charset=utf-8")
