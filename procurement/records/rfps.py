"""Creating an RFP and changing its terms."""

from typing import TYPE_CHECKING, Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from pydantic import create_model

from core import audit, languages
from core.forms.form import check_version
from core.models import Role, User
from procurement.models import Membership, Rfp
from procurement.records import access
from procurement.records.editing import consistent, locked
from procurement.records.provenance import without_outdated
from tco import case
from tco.records import Entered
from tco.words import joined, say

FINANCIAL_TERMS = ("months", "discount_rate", "fx", "tax", "budget", "analysis", "source", "grade", "inputs")
"""The fields of the RFP's record that finance may change."""

_KEPT_ELSEWHERE = (
    "format",
    "sites",
    "workloads",
    "offers",
    "benchmarks",
    "senders",
    "facts",
    "legal",
    "acceptances",
    "history",
    "panel",
)
_sections: dict[str, Any] = {
    name: (info.annotation, info)
    for name, info in case.Case.model_fields.items()
    if name not in _KEPT_ELSEWHERE
}
if TYPE_CHECKING:
    Terms = Entered
else:
    Terms = create_model(
        "Terms", __base__=Entered, __doc__="The sections of a case with no rows.", **_sections
    )


def create_rfp(actor: User, terms: object) -> Rfp:
    """`terms` is shaped like a case file's `rfp` and `buyer` sections."""
    access.require_creator(actor)
    sections = Terms.load(terms).dump()
    if languages.current() != languages.ENGLISH:
        sections["rfp"].setdefault("language", languages.current())
    with transaction.atomic():
        rfp = Rfp.objects.create(spec=sections.pop("rfp"), sections=sections)
        Membership.objects.create(rfp=rfp, user=actor, role=Role.PROCUREMENT, given_to=actor.role)
        audit.record(actor, "rfp.created", rfp.scope, rfp, after=rfp.terms)
    return rfp


def update_rfp(
    actor: User, rfp: Rfp, terms: object, version: int | None = None, *, typed: bool = True
) -> Rfp:
    """Terms that are not `typed` come from the catalog, and bring their own sources."""
    with locked(actor, rfp, *access.EVALUATORS) as role:
        before = rfp.terms
        after = Terms.load(without_outdated(Terms.load(before), terms) if typed else terms).dump()
        check_version(version, rfp.version, before)
        if role == Role.FINANCE and _not_financial(before) != _not_financial(after):
            raise PermissionDenied(say("Finance can change only these terms: {0}.", joined(FINANCIAL_TERMS)))
        if after == before:
            return rfp
        saved = Rfp.objects.get(pk=rfp.pk)
        with consistent(saved):
            saved.sections = dict(after)
            saved.spec, saved.version = saved.sections.pop("rfp"), rfp.version + 1
            saved.save()
        rfp.refresh_from_db()
        audit.record(actor, "rfp.changed", rfp.scope, rfp, before, after)
    return rfp


def closed_to_finance() -> list[str]:
    """The paths in `Terms` that finance may not change."""
    fields = [f"rfp.{name}" for name in case.Rfp.model_fields if name not in FINANCIAL_TERMS]
    return fields + [name for name in Terms.model_fields if name != "rfp"]


def _not_financial(terms: dict[str, Any]) -> dict[str, Any]:
    others = {name: value for name, value in terms["rfp"].items() if name not in FINANCIAL_TERMS}
    return terms | {"rfp": others}
