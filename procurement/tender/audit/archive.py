"""The whole RFP as one zip that can be read and checked without Quotient."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from core import audit, files, jobs
from core.models import AuditEvent, Job, Role, StoredFile, User
from procurement.models import Rfp
from procurement.models.audit import Archive
from procurement.records import access
from procurement.records.editing import locked
from procurement.records.work import in_rfp, retry_job
from procurement.tender.audit import records, trail
from tco.problems import BadInput
from tco.words import say

_SHARES = {"records": 0.3, "evaluations": 0.5, "files": 0.8}
"""Roughly how much is done on reaching each folder."""
_README = (
    "The archive of one RFP, made by Quotient. It holds every vendor's prices: keep it from "
    "bidders.\n\nSHA256SUMS      The hash of every other file. Check them with: sha256sum -c "
    "SHA256SUMS\naudit.csv       Who did what and when, oldest first. records/audit.json has each "
    "event whole.\nevaluations/    Each frozen case and result, byte for byte as they were "
    "hashed.\nfiles/          Quotes, evidence and sealed reports. records/files.json gives their ids "
    "and hashes.\nrecords/        The rows of each table. Bids that were still sealed are left out.\n"
)


def latest_job(rfp: Rfp) -> Job | None:
    return Job.objects.filter(handler=JOB.name, subject=rfp.scope).last()


def request(actor: User, rfp: Rfp) -> Job:
    with locked(actor, rfp):
        if (job := latest_job(rfp)) and not job.finished:
            return job
        audit.record(actor, "archive.requested", rfp.scope, rfp)
        return jobs.enqueue(JOB.name, {"rfp": rfp.pk}, subject=rfp.scope, actor=actor)


def make(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    rfp, stream, sums = Rfp.objects.get(pk=payload["rfp"]), BytesIO(), []
    with ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
        for path, content in _contents(rfp):
            progress(_SHARES.get(path.partition("/")[0], 0.1), say("Gathering records and files"))
            zipped.writestr(path, content)
            sums.append(f"{hashlib.sha256(content).hexdigest()}  {path}\n")
        zipped.writestr("SHA256SUMS", "".join(sums))
    name = f"{slugify(rfp.title)[:80] or 'rfp'}-archive-{timezone.localdate()}.zip"

    def save() -> dict[str, int]:
        made = Archive.objects.create(rfp=rfp, file=files.store(name, stream.getvalue()))
        audit.record(None, "archive.made", rfp.scope, made, after={"sha256": made.file.sha256})
        return {"archive": made.pk}

    return save


def _contents(rfp: Rfp) -> Iterator[tuple[str, bytes]]:
    events = AuditEvent.objects.filter(scope=rfp.scope).order_by("pk")
    yield "README.txt", _README.encode()
    yield "audit.csv", trail.as_csv(events.iterator())
    yield "records/audit.json", _json(events.values())
    people, stored = records.referred(events, User), set()
    for rows in records.tables(rfp):
        if rows.exists():
            names = [name for name in records.columns(rows.model) if name not in ("case_json", "result_json")]
            yield f"records/{rows.model._meta.model_name}.json", _json(rows.values(*names))
            people |= records.referred(rows, User)
            stored |= records.referred(rows, StoredFile)
    users = User.objects.filter(pk__in=people).values("id", "username", "first_name", "last_name")
    yield "records/people.json", _json(users)
    kept = StoredFile.objects.filter(pk__in=stored).order_by("pk")
    yield "records/files.json", _json(kept.values())
    # One query each, since progress can't be written to SQLite while a read is open.
    for pk, number in rfp.evaluations.values_list("pk", "number"):
        evaluation = rfp.evaluations.get(pk=pk)
        yield f"evaluations/{number}/case.json", evaluation.case_json.encode()
        if hasattr(evaluation, "outcome"):
            yield f"evaluations/{number}/result.json", evaluation.outcome.whole_json().encode()
    for file in kept:
        # A name that every system can unpack.
        plain = re.sub(r"[^\w.-]", "_", file.name)[-60:].rstrip(".")
        try:
            yield f"files/{file.pk}-{plain}", files.read(file)
        except files.DamagedFile as error:
            raise BadInput("", str(error)) from None


def _json(rows: QuerySet[Any, Any]) -> bytes:
    return json.dumps(list(rows), cls=DjangoJSONEncoder, indent=1).encode()


def _work(actor: User, job: Job) -> jobs.Work:
    rfp = access.rfp_for(actor, job.payload["rfp"])
    roles = () if job.actor_id == actor.pk else (Role.PROCUREMENT, Role.FINANCE, Role.LEGAL)
    outcome = reverse("procurement_api:archives", args=[rfp.pk])
    return in_rfp(actor, rfp, "archive", outcome, roles, partial(retry_job, actor, rfp, job))


JOB = jobs.Kind("procurement.audit.archive.make", make, _work, long=True)
