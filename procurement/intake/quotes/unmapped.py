"""Take a table as a quote on the user's word, when no reader knows its headers."""

import json
import uuid
from typing import Any

from django.core.files.base import ContentFile

from core import files, jobs
from core.jobs import Progress, Save
from core.models import StoredFile, User
from formats.prices import tokens
from formats.quotes.attempts import settle
from formats.quotes.finding import any_table
from formats.quotes.keeping import kept_sheets, unread_sheets
from formats.quotes.records import Choices, Quote
from formats.quotes.sources import is_document
from formats.source import Source
from formats.tables import is_workbook
from procurement.intake.imports.incoming import is_large
from procurement.intake.imports.job import work
from procurement.intake.imports.service import queue
from procurement.intake.quotes.service import quote_source
from procurement.models import Rfp
from procurement.models.imports import Import
from procurement.records import access
from procurement.records.editing import as_editor
from tco.problems import BadInput
from tco.words import say


def start_unmapped(actor: User, rfp: Rfp, uploads: list[tuple[str, bytes]]) -> Import:
    access.require(actor, rfp, *access.EDITORS)
    if len(uploads) != 1:
        raise BadInput("file", say("Choose one file."))
    if not _takes_a_job(source := quote_source(*uploads[0])):
        _check(source)
    large = is_large([ContentFile(source.content)])
    with as_editor(actor, rfp):
        file = files.store(*uploads[0])
        payload = {"file": file.pk, "folder": uuid.uuid4().hex}
        return queue(actor, rfp, file.name, JOB, payload, files=1, large=large)


def _takes_a_job(source: Source) -> bool:
    return is_document(source) or is_workbook(source)


def _check(source: Source) -> None:
    settle(source)
    if "quantity" not in any_table(source, Choices()).columns and tokens.recognises(source):
        raise BadInput(
            source.name, say("Lists token prices, which have no total. Drop it on the Import page.")
        )


def stage(payload: dict[str, Any], progress: Progress) -> Save:
    file = StoredFile.objects.get(pk=payload["file"])
    source = quote_source(file.name, files.read(file))
    summary, hints = say("Its columns are mapped in the preview."), {}
    try:
        if _takes_a_job(source):
            _check(source)
    except BadInput as why:
        if tokens.recognises(source):
            raise
        summary, hints = why.problems[0].message, {"unread": True}
    kept = unread_sheets(source) if hints else kept_sheets(source)

    def save() -> int:
        batch = Import.objects.get(folder=payload["folder"])
        batch.items.create(
            rfp=batch.rfp,
            name=file.name,
            kind=Quote.kind,
            format="table",
            sha256=file.sha256,
            hashes={file.name: file.sha256},
            file=file,
            summary=summary,
            hints=hints,
            text=json.dumps(kept),
        )
        return 1

    return save


JOB = jobs.Kind("procurement.quotes.unmapped.stage", stage, work)
