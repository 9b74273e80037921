"""Changes to an offer's proof of concept and fabric. Each is a new revision of the offer."""

from collections.abc import Sequence

from catalog import current
from core.forms.form import check_version
from core.models import StoredFile, User
from procurement.intake.quotes.documents import attach_documents
from procurement.models import Offer
from procurement.records.offers import Json, change_part
from tco.case import System
from tco.case.proof import ProofCheck
from tco.case.response import Attachment
from tco.problems import BadInput
from tco.proof.items import ITEMS, ItemStatus, checklist, offered_system
from tco.words import joined, say

Uploads = Sequence[tuple[str, bytes]]


def files_of(offer: Offer) -> dict[str, StoredFile]:
    """By hash, what its checks can point at: its documents. A typed hash opens no other file."""
    return {row.file.sha256: row.file for row in offer.documents.select_related("file")}


def statuses(offer: Offer) -> list[ItemStatus]:
    record = offer.record()
    system = record.system or System(accelerator="undisclosed", accelerators=1)
    if system.accelerator is None:
        chips = (sheet.accelerator for sheet in current.systems() if sheet.id == system.catalog)
        system = system.model_copy(update={"accelerator": next(chips, None)})
    return checklist(record, system, current.accelerators())


def set_check(
    actor: User, offer: Offer, item: str, data: Json, uploads: Uploads = (), version: int | None = None
) -> Offer:
    """Record one check for the system now offered. Empty `data` and no uploads clear it."""

    def recorded(latest: Offer, _: Json) -> Json:
        if not data and not uploads:
            return {}
        check = ProofCheck.load(data | {"system": offered_system(latest.record())})
        check_cited(latest, check.files)
        return with_uploads(actor, latest, check.dump(), uploads)

    return change_part(actor, offer, _check_path(item), recorded, version)


def attach(actor: User, offer: Offer, item: str, uploads: Uploads) -> Offer:
    """Add evidence, and leave the check's outcome as it is."""
    if not uploads:
        raise BadInput("files", say("Choose a file to attach."))
    return change_part(
        actor, offer, _check_path(item), lambda o, check: with_uploads(actor, o, check, uploads)
    )


def remove_test(actor: User, offer: Offer, position: int, version: int) -> Offer:
    """A position means something only in the revision that was on the screen."""

    def without(latest: Offer, fabric: Json) -> Json:
        check_version(version, latest.version, fabric)
        tests = fabric.get("tests", [])
        if position >= len(tests):
            raise BadInput("", say("That test is no longer there."))
        return fabric | {"tests": tests[:position] + tests[position + 1 :]}

    return change_part(actor, offer, ("fabric",), without)


def _check_path(item: str) -> tuple[str, ...]:
    if item not in ITEMS:
        raise BadInput("", say("There is no such check. The checks are: {0}.", joined(ITEMS)))
    return "proof", "checks", item


def check_cited(offer: Offer, cited: Sequence[Attachment]) -> None:
    known = files_of(offer)
    if alien := next((file for file in cited if file.sha256 not in known), None):
        raise BadInput("files", say("{0} is not among this offer's documents. Upload it.", alien.name))


def with_uploads(actor: User, offer: Offer, check: Json, uploads: Uploads) -> Json:
    attached = {file["sha256"]: file for file in check.get("files", [])}
    for document in attach_documents(actor, offer, uploads) if uploads else ():
        file = document.file
        attached[file.sha256] = {"name": file.name, "sha256": file.sha256}
    return check | {"files": list(attached.values())} if attached else check
