"""Gives each licence one record. Every paper, file and earlier wording stays."""

import json
import unicodedata
from collections import defaultdict
from typing import Any

from django.db import migrations
from django.utils import timezone


def merge(apps: Any, schema_editor: Any) -> None:
    papers = apps.get_model("procurement", "Paper").objects.select_related("offer").order_by("pk")
    unmerged = list(papers.filter(kind="licence", licence=None))
    copies = defaultdict(list)
    for paper in unmerged:
        copies[_identity(paper, unmerged)].append(paper)
    for (key, country, *_), same in copies.items():
        _record(apps, key, country, same)
    for row in apps.get_model("procurement", "Determination").objects.filter(
        grounds__isnull=True, reliances=None
    ):
        for paper in _relied_on(apps, row, list(papers.filter(offer=row.offer_id))):
            row.reliances.create(paper=paper, spec=(paper.licence or paper).spec)
    for award in apps.get_model("procurement", "Award").objects.filter(draws=None).order_by("pk"):
        _draw(apps, award)


def _key(paper: Any) -> str:
    number = unicodedata.normalize("NFKC", paper.spec.get("number", ""))
    return "".join(filter(str.isalnum, number.casefold()))


def _identity(paper: Any, papers: list[Any]) -> tuple[Any, ...]:
    """An application without a number goes with the one answer that was entered beside it."""
    country = paper.spec["country"]
    if _key(paper):
        return _key(paper), country
    answers = {
        _key(each)
        for each in papers
        if (each.offer_id, each.spec["country"]) == (paper.offer_id, country)
        and each.pk > paper.pk
        and each.spec["status"] != "applied"
    }
    if paper.spec["status"] == "applied" and len(answers) == 1 and all(answers):
        return answers.pop(), country
    return "", country, paper.offer_id, json.dumps(paper.spec, sort_keys=True)


def _record(apps: Any, key: str, country: str, papers: list[Any]) -> None:
    """The terms saved last hold, and an answer holds over an application."""
    saves = apps.get_model("core", "AuditEvent").objects.filter(action="export.licence_saved").order_by("pk")
    earlier, last = [], []
    for paper in papers:
        own = saves.filter(scope=f"rfp:{paper.offer.rfp_id}", subject__startswith=f"licence {paper.pk} of ")
        steps = [
            {
                "paper": paper,
                "spec": {name: value for name, value in each.after.items() if name not in ("file", "sha256")},
                "author_name": each.actor_name,
                "created_at": each.created_at,
            }
            for each in own
        ]
        if not steps or steps[-1]["spec"] != paper.spec:
            steps.append({"paper": paper, "spec": paper.spec, "created_at": timezone.now()})
        earlier += steps
        last.append(steps[-1])
    holding = max(last, key=lambda step: (step["spec"]["status"] != "applied", step["created_at"]))
    earlier = sorted((step for step in earlier if step is not holding), key=lambda step: step["created_at"])
    licence = apps.get_model("procurement", "LicenceRecord").objects.create(
        key=key, country=country, spec=holding["spec"], version=max(paper.version for paper in papers)
    )
    for step in (*earlier, holding):
        licence.events.create(**step)
    for paper in papers:
        paper.licence = licence
        paper.save(update_fields=["licence"])


def _relied_on(apps: Any, row: Any, papers: list[Any]) -> list[Any]:
    if row.spec["decision"] == "blocked":
        return []
    day, offer = str(row.created_at.date()), row.revision.spec
    signed = [
        each for each in papers if each.kind == "attestation" and each.spec.get("valid_until", day) >= day
    ]
    if row.outcome not in ("licence_required", "embargo") or row.spec.get("authorisation"):
        return signed
    site = apps.get_model("procurement", "Site").objects.filter(rfp=row.offer.rfp_id, key=row.place).first()
    country = (offer.get("region") or (site.spec if site else {})).get("country")
    ships = max(day, offer.get("export", {}).get("ship_date") or offer.get("delivery") or day)
    held = {each.licence_id: each for each in papers if each.licence and each.licence.country == country}
    granted = [
        each for each in held.values() if each.spec["status"] == "granted" and each.spec["expires"] >= ships
    ]
    if row.spec["decision"] == "cleared" and not granted:
        granted = [each for each in papers if each.licence_id in held and each.spec["status"] == "granted"]
    return [
        *signed,
        *(granted or (each for each in held.values() if each.licence.spec["status"] != "refused")),
    ]


def _draw(apps: Any, award: Any) -> None:
    """The last licence takes what the others can't, so an award that overdrew shows as such."""
    decided = apps.get_model("procurement", "Determination").objects.filter(
        offer__rfp=award.rfp_id, created_at__lte=award.created_at
    )
    for lot in award.proposal.spec:
        row = decided.filter(offer__key=lot["offer"], place=lot["site"] or "").order_by("pk").last()
        relied = row.reliances.exclude(paper__licence=None) if row else ()
        licences = list({each.paper.licence: None for each in relied})
        if not licences:
            continue
        case = json.loads(award.proposal.evaluation.case_json)
        system = next(each for each in case["offers"] if each["id"] == lot["offer"]).get("system") or {}
        sheets = {each["id"]: each for each in case.get("facts", {}).get("systems", ())}
        per_unit = system.get("accelerators") or sheets.get(system.get("catalog"), {}).get("accelerators")
        needed = (per_unit or 0) * (lot["units"] or 0)
        for licence in licences:
            own = sum(each.accelerators for each in licence.draws.filter(award=award))
            amount = (
                needed if licence == licences[-1] else min(needed, licence.spec.get("quantity", needed) - own)
            )
            if amount > 0:
                award.draws.create(licence=licence, offer_key=lot["offer"], accelerators=amount)
                needed -= amount


class Migration(migrations.Migration):
    dependencies = [("procurement", "0006_licence_records"), ("core", "0001_initial")]

    operations = [migrations.RunPython(merge, migrations.RunPython.noop)]
