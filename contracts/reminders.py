"""The daily job that tells each date's owner, and has legal look again before a shipment."""

import logging
from collections.abc import Iterator
from typing import Any

from django.utils import timezone

from contracts.dates import dates, delivery_of
from contracts.models import Contract
from contracts.standing import Standing
from core import jobs, notifications
from core.models import Role
from procurement.records import access
from tco.problems import BadInput
from tco.words import long_date, say

DAYS_BEFORE = (1, 7, 30)
log = logging.getLogger(__name__)


def _due(standing: Standing) -> Iterator[tuple[str, str, str]]:
    """A key, an owner and a subject. A day without a worker is made up for on the next."""
    today, name = timezone.localdate(), str(standing.contract)
    for each in dates(standing):
        left = (each.day - today).days
        if not each.done and 0 <= left <= DAYS_BEFORE[-1]:
            step = next(days for days in DAYS_BEFORE if left <= days)
            yield (
                f"{each.key}:{each.day}:{step}",
                each.owner,
                say("{0}: {1}, {2}", each.title, long_date(each.day), name),
            )
    delivery = delivery_of(standing)
    if not standing.accepted and abs((delivery - today).days) <= DAYS_BEFORE[-1] and standing.legal_hold:
        yield f"legal:{delivery}", Role.LEGAL, say("{0}: {1}", name, standing.legal_hold)


def remind(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    due = []
    for contract in list(Contract.objects.select_related("rfp", "award__proposal")):
        try:
            due += [(contract, *each) for each in (() if contract.replaced else _due(Standing(contract)))]
        except BadInput:  # One that cannot be read must not silence the others.
            log.exception("No reminders for contract %s", contract.pk)

    def save() -> None:
        for contract, key, owner, subject in due:
            if contract.reminders.get_or_create(key=key)[1]:
                rfp = contract.rfp
                told = access.members_in(rfp, owner) or access.members_in(rfp, Role.PROCUREMENT)
                notifications.notify(told, subject, path=contract.get_absolute_url(), scope=rfp.scope)

    return save


JOB = jobs.Kind("contracts.remind", remind, daily=True)
