"""Accepting a difference, taking that back, and attaching a public benchmark."""

from django.utils import timezone

from core import audit
from core.models import User
from procurement.diligence.comparability.review import Review, reviews
from procurement.intake.presets.public import attach_public
from procurement.models import Offer, Workload
from procurement.models.comparability import AcceptedDifference
from procurement.records.editing import as_editor
from tco.case.inference import Acceptance
from tco.problems import BadInput
from tco.words import joined, say


def accept(
    actor: User, offer: Offer, workload: Workload, aspect: str, reason: str, seen: str = ""
) -> Acceptance:
    """In the actor's name. `seen` is the `Comparability.version` that they were looking at."""
    with as_editor(actor, offer.rfp):
        own = _review(offer, workload).own
        if own and seen and seen != own.version:
            raise BadInput("", say("The evidence or the workload has changed meanwhile. Look at it again."))
        open_ones = {row.name: row for row in own.aspects if row.acceptable} if own else {}
        if own is None or aspect not in open_ones:
            names = joined(open_ones) or say("none")
            raise BadInput(
                "aspect", say("That is not a difference that can be accepted. The open ones are: {0}.", names)
            )
        if not reason.strip():
            raise BadInput("reason", say("Say why this evidence can be relied on. The scorecard prints it."))
        spec = {
            "aspect": aspect,
            "tested": open_ones[aspect].tested,
            "wanted": open_ones[aspect].wanted,
            "files_sha256": own.files_sha256,
            "by": str(actor),
            "date": timezone.localdate().isoformat(),
            "reason": reason.strip(),
        }
        record = Acceptance.load({"offer": offer.key, "workload": workload.key, **spec})
        row, _ = AcceptedDifference.objects.update_or_create(
            offer=offer, workload=workload, aspect=aspect, defaults={"spec": spec, "accepted_by": actor}
        )
        audit.record(actor, "evidence.accepted", offer.rfp.scope, row, after=record.dump())
    return record


def take_back(actor: User, offer: Offer, workload: Workload, aspect: str) -> None:
    with as_editor(actor, offer.rfp):
        rows = AcceptedDifference.objects.filter(offer=offer, workload=workload)
        row = next((row for row in rows if row.aspect == aspect), None)
        if row is None:
            raise BadInput("aspect", say("That difference has not been accepted."))
        audit.record(actor, "evidence.acceptance_withdrawn", offer.rfp.scope, row, before=row.spec)
        row.delete()


def use_published(actor: User, offer: Offer, workload: Workload, sweep_id: str) -> Offer:
    """Replaces the offer's evidence. The old pass rate goes too, as it belonged to other software."""
    with as_editor(actor, offer.rfp):
        suggested = {sweep.id: sweep for sweep in _review(offer, workload).suggestions}
        if sweep_id not in suggested:
            names = joined(suggested) or say("none")
            raise BadInput(
                "benchmark", say("That public benchmark does not match. Those that do: {0}.", names)
            )
        return attach_public(actor, offer, workload, suggested[sweep_id])


def _review(offer: Offer, workload: Workload) -> Review:
    offer.refresh_from_db()
    found = next((one for one in reviews(offer, with_others=False) if one.workload == workload.key), None)
    if found is None:
        raise BadInput("workload", say("Only a live offer's evidence for an inference workload is compared."))
    return found
