"""Requirements are among an RFP's terms. An answer is a new revision of its offer."""

from collections.abc import Callable
from typing import Any

from django.http import Http404

from catalog.builtin import seed
from core.forms.form import check_version
from core.models import User
from procurement.diligence.proof.service import Uploads, check_cited, with_uploads
from procurement.models import Offer, Rfp
from procurement.records import rfps
from procurement.records.editing import as_editor
from procurement.records.offers import Json, change_part
from tco.case.security import Answer, Requirement
from tco.problems import BadInput
from tco.words import say


def requirements_of(rfp: Rfp) -> dict[str, Requirement]:
    return {each["id"]: Requirement.load(each) for each in rfp.terms.get("requirements", ())}


def requirement_or_404(rfp: Rfp, key: str) -> Requirement:
    if requirement := requirements_of(rfp).get(key):
        return requirement
    raise Http404


def add_standard_set(actor: User, rfp: Rfp) -> Rfp:
    """One that is there already stays as it was edited."""
    standard = seed("requirements.yaml")
    return _change(actor, rfp, lambda held: held | {e["id"]: e for e in standard if e["id"] not in held})


def save_requirement(
    actor: User, rfp: Rfp, data: object, key: str | None = None, version: int | None = None
) -> Rfp:
    """Adds a requirement, or with `key` changes that one."""

    def saved(held: Json) -> Json:
        requirement = Requirement.load(data)
        if key is None and requirement.id in held:
            raise BadInput(
                "id", say("There is already a requirement called {0}. Choose another name.", requirement.id)
            )
        if key is not None:
            check_version(version, rfp.version, requirement_or_404(rfp, key).dump())
            if requirement.id != key:
                raise BadInput(
                    "id", say("A requirement keeps its short name, as its answers use it. Write {0}.", key)
                )
        return held | {requirement.id: requirement.dump()}

    return _change(actor, rfp, saved)


def remove_requirement(actor: User, rfp: Rfp, key: str) -> Rfp:
    """Its answers stay in the offers, and count again if the same question comes back."""
    requirement_or_404(rfp, key)
    return _change(actor, rfp, lambda held: {name: each for name, each in held.items() if name != key})


def set_answer(
    actor: User, offer: Offer, key: str, data: Json, uploads: Uploads = (), version: int | None = None
) -> Offer:
    """Empty `data` clears it. `data["wording"]` names the question answered, if it may not be today's."""

    def answered(latest: Offer, _: Json) -> Json:
        if not data and not uploads:
            return {}
        answer = Answer.load({"wording": requirement_or_404(latest.rfp, key).wording} | data)
        check_cited(latest, answer.files)
        return with_uploads(actor, latest, answer.dump(), uploads)

    return change_part(actor, offer, ("answers", key), answered, version)


def _change(actor: User, rfp: Rfp, edit: Callable[[dict[str, Any]], dict[str, Any]]) -> Rfp:
    with as_editor(actor, rfp):
        held = edit({each["id"]: each for each in rfp.terms.get("requirements", ())})
        return rfps.update_rfp(actor, rfp, rfp.terms | {"requirements": list(held.values()) or None})
