"""Files kept with an offer. Each one's hash goes into the offer's revision, and so into the scorecard."""

from collections.abc import Sequence
from typing import Any

from core import audit, files
from core.models import StoredFile, User
from procurement.models import Offer
from procurement.models.quotes import OfferDocument
from procurement.records import offers
from procurement.records.editing import as_editor
from tco.problems import BadInput
from tco.words import say

MAX_DOCUMENT_BYTES = 50 * 2**20


def attach_documents(actor: User, offer: Offer, uploads: Sequence[tuple[str, bytes]]) -> list[OfferDocument]:
    with as_editor(actor, offer.rfp):
        if not uploads:
            raise BadInput("files", say("Choose a file."))
        spec, attached = offer.rfp.offers.get(pk=offer.pk).spec, []
        for name, content in uploads:
            file = stored(name, content)
            spec = listing(spec, file)
            row, is_new = offer.documents.get_or_create(file=file, defaults={"added_by": actor})
            if is_new:
                audit.record(actor, "document.attached", offer.rfp.scope, offer, after=_entry(file))
            attached.append(row)
        offers.revise_offer(actor, offer, spec)
        return attached


def remove_document(actor: User, document: OfferDocument) -> None:
    """Earlier revisions still name it."""
    offer, entry = document.offer, _entry(document.file)
    with as_editor(actor, offer.rfp):
        latest = offer.rfp.offers.get(pk=offer.pk)
        spec, record, file = latest.spec, latest.record(), document.file
        checks = record.proof.checks.values() if record.proof else ()
        if any(cited.sha256 == file.sha256 for check in checks for cited in check.files):
            raise BadInput(
                file.name, say("Is evidence in the proof of concept. Take it off its check first.")
            )
        if any(cited.sha256 == file.sha256 for answer in record.answers.values() for cited in answer.files):
            raise BadInput(file.name, say("Is evidence for a requirement. Take it off its answer first."))
        offers.revise_offer(actor, offer, _with(spec, [other for other in _listed(spec) if other != entry]))
        document.delete()
        audit.record(actor, "document.removed", offer.rfp.scope, offer, before=entry)


def stored(name: str, content: bytes) -> StoredFile:
    if not content:
        raise BadInput(name, say("Is empty. Save or download it again."))
    if len(content) > MAX_DOCUMENT_BYTES:
        raise BadInput(name, say("Is larger than a document's limit of 50 MiB. Attach a smaller copy."))
    return files.store(name, content)


def listing(spec: dict[str, Any], file: StoredFile) -> dict[str, Any]:
    """The offer's data with this file among its documents."""
    listed = _listed(spec)
    return spec if _entry(file) in listed else _with(spec, [*listed, _entry(file)])


def _entry(file: StoredFile) -> dict[str, str]:
    return {"name": file.name, "sha256": file.sha256}


def _listed(spec: dict[str, Any]) -> list[dict[str, str]]:
    return (spec.get("response") or {}).get("documents") or []


def _with(spec: dict[str, Any], listed: list[dict[str, str]]) -> dict[str, Any]:
    return spec | {"response": (spec.get("response") or {}) | {"documents": listed}}
