"""The one guard on an issued RFP's rules. Every service passes it, through `editing.locked`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.utils import timezone

from procurement.models import Rfp, Stage
from tco.case.history import rules_digest, rules_in
from tco.problems import BadInput
from tco.words import say

ENDED = (Stage.AWARDED, Stage.CANCELLED)


def rules_of(rfp: Rfp) -> dict[str, Any]:
    """As they stand in the database now."""
    return rules_in(
        Rfp.objects.get(pk=rfp.pk).terms | {"workloads": [row.spec for row in rfp.workloads.all()]}
    )


def digest_of(rfp: Rfp) -> str:
    """Of the rules as they stand. It is the last version's while no rule has changed."""
    last = rfp.rules_versions.last()
    return rules_digest(rules_of(rfp), last.salt if last else "")


def moment(time: datetime) -> str:
    return timezone.localtime(time).strftime("%Y-%m-%d %H:%M %Z")


def are_locked(rfp: Rfp) -> bool:
    return rfp.stage != Stage.DRAFT and not rfp.amending


def require_settled(rfp: Rfp) -> None:
    """Nothing is judged by rules that the bidders have not been given."""
    if rfp.amending:
        raise BadInput("", say("An amendment is in hand. Publish or drop it first, on the Stages tab."))


@contextmanager
def guarded(rfp: Rfp) -> Iterator[None]:
    """Compares the rules before and after, so that no way of changing one can be overlooked."""
    before = rules_of(rfp) if are_locked(rfp) else None
    yield
    if before is None or rules_of(rfp) == before:
        return
    if rfp.stage in ENDED:
        raise BadInput("", say("The rules are locked for good, because this RFP has ended."))
    if are_locked(rfp):
        why = say(
            "The rules are locked, because this RFP has been issued. Amend them instead: start an "
            "amendment on the Stages tab, then save this again."
        )
        raise BadInput("", why)
