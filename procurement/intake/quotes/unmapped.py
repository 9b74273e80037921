"""Take a table as a quote on the user's word, when no reader knows its headers."""

import uuid
from typing import Any

from core import files, jobs
from core.jobs import Progress, Save
from core.models import StoredFile, User
from formats.quotes.finding import any_table
from formats.quotes.records import Choices, Quote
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
    any_table(quote_source(*uploads[0]), Choices())
    with as_editor(actor, rfp):
        file = files.store(*uploads[0])
        return queue(actor, rfp, file.name, JOB, {"file": file.pk, "folder": uuid.uuid4().hex}, files=1)


def stage(payload: dict[str, Any], progress: Progress) -> Save:
    def save() -> int:
        batch, file = Import.objects.get(folder=payload["folder"]), StoredFile.objects.get(pk=payload["file"])
        batch.items.create(
            rfp=batch.rfp,
            name=file.name,
            kind=Quote.kind,
            format="table",
            sha256=file.sha256,
            hashes={file.name: file.sha256},
            file=file,
            summary=say("Its columns are mapped in the preview."),
            text="null",
        )
        return 1

    return save


JOB = jobs.Kind("procurement.quotes.unmapped.stage", stage, work)
