"""Mail that waits for a job, and what became of it."""

import json
from typing import Any

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from core import causes, jobs, scopes
from core.ciphers import cipher
from core.mail.sending import deliver, worded
from core.models import JobState, Mail, User
from tco.problems import BadInput
from tco.words import say

_PURPOSE = "core.mail.outbox"


def is_configured() -> bool:
    """Without a server, mail goes to files in the data folder, and no page may say that it was sent."""
    return bool(settings.EMAIL_HOST)


@transaction.atomic
def enqueue(
    handler: str,
    payload: dict[str, Any],
    *,
    to: str,
    title: str,
    about: str,
    path: str = "",
    scope: str = "",
    by: User | None = None,
) -> Mail:
    """For a handler that words its message when it runs. `about` is the job's subject: "user:3".

    `path` is the page where the sender can go on if it fails.
    `by` hears of a failure where no signed-in person caused the mail, as with a vendor's receipt.
    """
    job = jobs.enqueue(handler, payload, subject=about, actor=causes.person() or by)
    return Mail.objects.create(job=job, address=to, title=title, path=path, scope=scope)


def queue(
    address: str,
    language: str,
    subject: str,
    *paragraphs: str,
    link: str = "",
    by: User | None = None,
    **where: str,
) -> Mail:
    """`where` is `enqueue`'s `about`, `path` and `scope`. The job holds the text encrypted."""
    text = json.dumps([address, *worded(language, subject, *paragraphs, link=link)]).encode()
    payload = {"sealed": cipher(_PURPOSE).encrypt(text).decode()}
    # With no sender, administrators hear of a failure, and they may not know what an RFP is about.
    title = subject if causes.person() or by else say("A notification")
    return enqueue(JOB.name, payload, to=address, title=title, by=by, **where)


def post(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    """A worker that dies just after sending sends again: twice is better than never."""
    try:
        deliver(*json.loads(cipher(_PURPOSE).decrypt(payload["sealed"])))
    except InvalidToken:
        raise BadInput("", say("The secret key has changed since this was written. Send it anew.")) from None
    return lambda: None


def latest(about: str) -> Mail | None:
    return Mail.objects.filter(job__subject=about).select_related("job").order_by("pk").last()


def undelivered(user: User) -> QuerySet[Mail]:
    """What this user caused and may still see. Administrators hear of what nobody did, such as a reset."""
    theirs = Q(scopes.open_to(user), job__actor=user)
    if user.is_administrator:
        theirs |= Q(job__actor=None)
    stuck = Mail.objects.filter(theirs, dismissed=False, job__failures__gt=0)
    return stuck.exclude(job__state__in=[JobState.DONE, JobState.CANCELLED]).select_related("job")


@transaction.atomic
def try_again(mail: Mail) -> None:
    jobs.cancel(mail.job)
    jobs.retry(mail.job)


@transaction.atomic
def give_up(mail: Mail) -> None:
    jobs.cancel(mail.job)
    Mail.objects.filter(pk=mail.pk).update(dismissed=True)


JOB = jobs.Kind("core.mail.outbox.post", post)
