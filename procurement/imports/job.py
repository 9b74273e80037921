"""The job that reads an upload."""

import json
import posixpath
from dataclasses import asdict
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from core import files
from core.jobs import Progress, Save
from formats.fields import printable
from formats.finding import Found, find
from procurement.imports import incoming
from procurement.imports.base import PREVIEW_ROWS, Staged, importers
from procurement.imports.models import Import, ImportItem
from tco.problems import BadInput, Problem


def read(payload: dict[str, Any], progress: Progress) -> Save:
    folder = payload["folder"]
    loose = [kind for kind, importer in importers().items() if importer.joins_loose_files]
    upload = incoming.opened(folder, payload["paths"])
    findings = find(
        upload, loose, lambda share, text: progress(0.8 * share, text), by_subfolder=payload["by_subfolder"]
    )
    staged = []
    for done, found in enumerate(findings.found):
        progress(0.8 + 0.2 * done / len(findings.found), f"Preparing the preview of {found.name}.")
        try:
            staged.append((found, _stage(found)))
        except BadInput as error:
            findings.problems += error.problems
    if not staged and not findings.problems:
        findings.problems.append(Problem("", "No file is in a format that Quotient reads."))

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
    if importer := importers().get(found.reading.kind):
        return importer.stage(found)
    raise BadInput(found.name, f"Reads as {found.reading.format}, which is not imported into an RFP.")


def _item(batch: Import, found: Found, staged: Staged) -> ImportItem:
    name = posixpath.basename(found.name)
    if found.original is None and not name.lower().endswith(".zip"):
        name += ".zip"
    preview = {
        "facts": staged.facts,
        "columns": staged.columns,
        "rows": staged.rows[:PREVIEW_ROWS],
        "row_count": len(staged.rows),
    }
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
        preview=_storable(preview),
        hints=_storable(staged.hints),
        text=json.dumps(staged.data, cls=DjangoJSONEncoder),
    )


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    return printable(value) if isinstance(value, str) else value
