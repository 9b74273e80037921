from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import jobs, mail, scopes
from core.models import Notification, User
from tco.spelling import storable
from tco.words import say


@transaction.atomic
def notify(users: Iterable[User], subject: str, body: str = "", *, path: str = "", scope: str = "") -> None:
    """Call inside the transaction that makes the change. `scope` is as in the audit trail: "rfp:12"."""
    # On one line, so that a name which someone typed can't start another header.
    if not subject.isprintable():
        subject = " ".join("".join(char if char.isprintable() else " " for char in subject).split())

    for user in dict.fromkeys(users):
        note = Notification.objects.create(
            user=user, scope=scope, subject=subject, body=storable(body, nul=""), path=path
        )
        if user.email:
            about = f"notification:{note.pk}"
            # Without its subject, which may be of an RFP that whoever hears of a failure cannot see.
            mail.enqueue(JOB.name, {"id": note.pk}, to=user.email, title=say("A notification"), about=about)


def visible_to(user: User) -> QuerySet[Notification]:
    return Notification.objects.filter(scopes.open_to(user), user=user)


def mark_read(user: User, ids: Iterable[int] | None = None) -> int:
    unread = visible_to(user).filter(read_at=None)
    return (unread if ids is None else unread.filter(pk__in=ids)).update(read_at=timezone.now())


def email(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    """A worker that dies just after sending sends again: twice is better than never."""
    note = Notification.objects.select_related("user").get(pk=payload["id"])
    user = note.user
    wanted = user.is_active and bool(user.email) and visible_to(user).filter(pk=note.pk).exists()
    if wanted:
        link = f"{settings.PUBLIC_URL}{note.path or '/notifications/'}"
        mail.send(user.email, user.language, note.subject, note.subject, note.body, link=link)
    return lambda: {"sent": wanted}


JOB = jobs.Kind("core.notifications.service.email", email)
