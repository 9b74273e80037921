"""Changing an issued RFP's rules: start an amendment, edit on the usual pages, and publish it."""

from typing import Any

from core import audit
from core.models import User
from procurement.models import Rfp, Stage
from procurement.models.stages import RulesVersion
from procurement.records.editing import as_editor, consistent
from procurement.records.rules import ENDED, digest_of, rules_of
from procurement.tender.stages.service import reason_given, write_version
from tco.case.history import NOT_RULES, RULE_SECTIONS
from tco.problems import BadInput
from tco.words import say


def start(actor: User, rfp: Rfp, reason: str) -> None:
    """Unlocks the rules. Vendors go on seeing the last version."""
    with as_editor(actor, rfp):
        if rfp.stage == Stage.DRAFT or rfp.stage in ENDED:
            raise BadInput("", say("Only an RFP that is issued and has not ended can be amended."))
        if rfp.amending:
            raise BadInput("", say("An amendment is already in hand, for this reason: {0}", rfp.amending))
        _set_reason(rfp, reason_given(reason))
        audit.record(actor, "amendment.started", rfp.scope, rfp, after={"reason": rfp.amending})


def publish(actor: User, rfp: Rfp, reason: str = "", seen: str = "") -> RulesVersion:
    """`seen` is the digest of the rules that the actor reviewed. `reason` replaces the one first given."""
    with as_editor(actor, rfp):
        if _reviewed(rfp, seen) == rfp.rules_versions.latest("number").sha256:
            raise BadInput("", say("No rule has changed. Change one, or drop the amendment."))
        version = write_version(actor, rfp, reason_given(reason.strip() or rfp.amending))
        _set_reason(rfp, "")
        return version


def drop(actor: User, rfp: Rfp, seen: str = "") -> None:
    """Puts the rules back as they were published. The audit trail keeps what is dropped."""
    with as_editor(actor, rfp):
        digest, last, dropped = _reviewed(rfp, seen), rfp.rules_versions.latest("number"), rules_of(rfp)
        if digest != last.sha256:
            with consistent(rfp):
                _restore(rfp, last.rules)
        if digest_of(rfp) != last.sha256:
            raise BadInput(
                "", say("Some changes can't be undone for you. Undo them by hand, or publish them.")
            )
        audit.record(actor, "amendment.dropped", rfp.scope, rfp, dropped, last.rules)
        _set_reason(rfp, "")


def _reviewed(rfp: Rfp, seen: str) -> str:
    if not rfp.amending:
        raise BadInput(
            "", say("No amendment is in hand. Someone may have published or dropped it meanwhile.")
        )
    digest = digest_of(rfp)
    if seen and seen != digest:
        raise BadInput(
            "", say("Someone changed the rules while you were reviewing them. Read the changes again.")
        )
    return digest


def _set_reason(rfp: Rfp, reason: str) -> None:
    rfp.amending = reason
    rfp.save(update_fields=["amending"])


def _restore(rfp: Rfp, rules: dict[str, Any]) -> None:
    rfp.spec = {name: value for name, value in rfp.spec.items() if name in NOT_RULES} | rules["rfp"]
    rfp.sections = {name: value for name, value in rfp.sections.items() if name not in RULE_SECTIONS} | {
        name: value for name, value in rules.items() if name not in ("rfp", "workloads")
    }
    rfp.version += 1
    rfp.save()
    specs = {spec["id"]: spec for spec in rules["workloads"]}
    rfp.workloads.exclude(key__in=specs).delete()
    for key, spec in specs.items():
        row, _ = rfp.workloads.get_or_create(key=key, defaults={"spec": spec})
        if row.spec != spec:
            row.spec, row.version = spec, row.version + 1
            row.save()
