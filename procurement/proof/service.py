"""Changes to an offer's proof of concept and fabric. Each is a new revision of the offer."""

from collections.abc import Callable, Sequence
from typing import Any

from catalog import current
from core.forms.form import Stale
from core.models import User
from procurement import access, offers
from procurement.editing import check_version, locked
from procurement.models import Offer
from procurement.proof import evidence
from procurement.quotes.documents import attach_documents
from tco.case import System
from tco.case.proof import ProofCheck, ProofFile
from tco.case.response import Attachment
from tco.problems import BadInput, Problem
from tco.proof.items import ITEMS, ItemStatus, checklist, offered_system

Json = dict[str, Any]
Uploads = Sequence[tuple[str, bytes]]


def statuses(offer: Offer) -> list[ItemStatus]:
    record = offer.record()
    system = record.system or System(accelerator="undisclosed", accelerators=1)
    if system.accelerator is None:
        chips = (sheet.accelerator for sheet in current.systems() if sheet.id == system.catalog)
        system = system.model_copy(update={"accelerator": next(chips, None)})
    return checklist(record, system, current.accelerators())


def part_of(spec: Json, *path: str) -> Json:
    for key in path:
        spec = spec.get(key, {})
    return spec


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
        raise BadInput("files", "Choose a file to attach.")
    return change_part(
        actor, offer, _check_path(item), lambda o, check: with_uploads(actor, o, check, uploads)
    )


def set_section(actor: User, offer: Offer, section: str, data: Json, version: int | None = None) -> Offer:
    """`section` is `fabric` or `proof`."""
    return change_part(actor, offer, (section,), lambda *_: data, version)


def remove_test(actor: User, offer: Offer, position: int, version: int) -> Offer:
    """A position means something only in the revision that was on the screen."""

    def without(latest: Offer, fabric: Json) -> Json:
        check_version(version, latest.version, fabric)
        tests = fabric.get("tests", [])
        if position >= len(tests):
            raise BadInput("", "That test is no longer there.")
        return fabric | {"tests": tests[:position] + tests[position + 1 :]}

    return change_part(actor, offer, ("fabric",), without)


def _check_path(item: str) -> tuple[str, ...]:
    if item not in ITEMS:
        raise BadInput("", f"There is no such check. The checks are: {', '.join(ITEMS)}.")
    return "proof", "checks", item


def check_cited(offer: Offer, cited: Sequence[ProofFile | Attachment]) -> None:
    known = {file.sha256 for file in evidence.files_of(offer)}
    if alien := next((file for file in cited if file.sha256 not in known), None):
        raise BadInput("files", f"{alien.name} is not among this offer's documents. Upload it.")


def with_uploads(actor: User, offer: Offer, check: Json, uploads: Uploads) -> Json:
    attached = {file["sha256"]: file for file in check.get("files", [])}
    for document in attach_documents(actor, offer, uploads) if uploads else ():
        file = document.file
        attached[file.sha256] = {"name": file.name, "sha256": file.sha256}
    return check | {"files": list(attached.values())} if attached else check


def change_part(
    actor: User,
    offer: Offer,
    path: tuple[str, ...],
    edit: Callable[[Offer, Json], Json],
    version: int | None = None,
) -> Offer:
    """Only a change to the same part since `version` is a conflict."""
    with locked(actor, offer.rfp, *access.EDITORS):
        offer = offer.rfp.offers.get(pk=offer.pk)
        stored = part_of(offer.spec, *path)
        if version is not None and version != offer.version:
            opened = offer.revisions.filter(number=version).first()
            if opened is None or part_of(opened.spec, *path) != stored:
                raise Stale(stored, offer.version)
        try:
            part = edit(offer, stored)
            offer = offer.rfp.offers.get(pk=offer.pk)  # an upload has made a revision of its own
            return offers.revise_offer(actor, offer, _replaced(offer.spec, path, part))
        except BadInput as error:
            prefix = ".".join(path)
            problems = (Problem(p.place.removeprefix(prefix).lstrip("."), p.message) for p in error.problems)
            raise BadInput.of(problems) from None


def _replaced(spec: Json, path: tuple[str, ...], value: Json) -> Json:
    """A part that is left empty goes."""
    if not path:
        return value
    inner = _replaced(spec.get(path[0], {}), path[1:], value)
    others = {key: item for key, item in spec.items() if key != path[0]}
    return others | {path[0]: inner} if inner else others
