"""The job that reads an upload."""

import json
import posixpath
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse

from core import audit, files, jobs
from core.jobs import Progress, Save
from core.models import Job, User
from formats.fields import printable
from formats.finding import Found, find
from formats.source import Source
from procurement.intake.imports import incoming
from procurement.intake.imports.base import IMPORTERS, PREVIEW_ROWS, Staged
from procurement.models.imports import Import, ImportItem
from procurement.records import access
from procurement.records.editing import as_editor
from procurement.records.work import in_rfp
from tco.problems import BadInput, Problem
from tco.words import say


def read(payload: dict[str, Any], progress: Progress) -> Save:
    folder = payload["folder"]
    loose = [kind for kind, importer in IMPORTERS.items() if importer.joins_loose_files]
    upload = incoming.opened(folder, payload["paths"])
    rescued: list[tuple[Found, Staged]] = []

    def rescue(source: Source, why: BadInput) -> None:
        with suppress(BadInput):  # It is among the problems already.
            rescued.extend(filter(None, (importer.rescue(source, why) for importer in IMPORTERS.values())))

    findings = find(
        upload,
        loose,
        lambda share, text: progress(0.8 * share, text),
        by_subfolder=payload["by_subfolder"],
        refused=rescue,
    )
    staged = []
    for done, found in enumerate(findings.found):
        progress(0.8 + 0.2 * done / len(findings.found), say("Preparing the preview of {0}.", found.name))
        try:
            staged.append((found, _stage(found)))
        except BadInput as error:
            findings.problems += error.problems
    staged += rescued
    if not staged and not findings.problems:
        findings.problems.append(Problem("", say("No file is in a format that Quotient reads.")))

    def save() -> int:
        batch = Import.objects.get(folder=folder)
        batch.problems = _storable([asdict(problem) for problem in findings.problems])
        batch.skipped = _storable(findings.skipped)
        batch.save(update_fields=["problems", "skipped"])
        for found, kept in staged:
            _item(batch, found, kept).save()
        transaction.on_commit(lambda: incoming.delete(folder))
        return len(staged)

    return save


def _stage(found: Found) -> Staged:
    if importer := IMPORTERS.get(found.reading.kind):
        return importer.stage(found)
    raise BadInput(found.name, say("Reads as {0}, which is not imported into an RFP.", found.reading.format))


def _item(batch: Import, found: Found, staged: Staged) -> ImportItem:
    name = posixpath.basename(found.name)
    if found.original is None and not name.lower().endswith(".zip"):
        name += ".zip"
    rows = {"rows": staged.rows[:PREVIEW_ROWS], "row_count": len(staged.rows)}
    return ImportItem(
        batch=batch,
        rfp_id=batch.rfp_id,
        name=found.name,
        kind=found.reading.kind,
        format=found.reading.format,
        sha256=found.sha256,
        hashes=found.hashes,
        file=None if staged.kept is None else files.store(name, staged.kept),
        summary=printable(staged.summary),
        warnings=_storable(found.reading.warnings),
        preview=_storable({"facts": staged.facts, "columns": staged.columns, **rows}),
        hints=_storable(staged.hints),
        text=json.dumps(staged.data, cls=DjangoJSONEncoder),
    )


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def cancel_import(actor: User, batch: Import) -> None:
    with as_editor(actor, batch.rfp):
        if jobs.cancel(batch.job):
            audit.record(actor, "import.cancelled", batch.rfp.scope, batch)
    forget_originals()


def forget_originals() -> None:
    """Of every job that ended without deleting them itself, as one does whose worker is killed."""
    ended = Import.objects.filter(folder__in=incoming.folders()).exclude(job__state__in=Job.UNFINISHED)
    for folder in ended.values_list("folder", flat=True):
        incoming.delete(folder)


def work(actor: User, job: Job) -> jobs.Work:
    """It cannot be tried again, since the files that were sent are deleted when it ends."""
    batch = get_object_or_404(Import, job=job)
    outcome = reverse("procurement_api:import", args=[batch.rfp_id, batch.pk])
    return in_rfp(
        actor, batch.rfp, "import", outcome, access.EDITORS, cancel=partial(cancel_import, actor, batch)
    )


JOB = jobs.Kind("procurement.imports.job.read", read, work)
