"""The scheduled download of the Consolidated Screening List. It is off until an address is set."""

from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings
from django.urls import reverse

from catalog.access import SCREENING
from catalog.screening import lists
from core import jobs
from core.models import Job, Role, User
from core.notifications import notify
from formats.source import MAX_FILE_BYTES
from tco.problems import BadInput
from tco.words import say

TIMEOUT_S = 60
_PLACE = "QUOTIENT_SCREENING_URL"


def download(payload: object, progress: jobs.Progress) -> jobs.Save:
    if not settings.SCREENING_URL:
        return lambda: None
    progress(0.1, say("Downloading the list."))
    try:
        found = lists.read({"download": _fetch(settings.SCREENING_URL)})
    except BadInput as error:
        reason = str(error)
        return lambda: _refused(reason)

    def save() -> dict[str, Any]:
        try:
            return {"list": lists.add(None, found).pk}
        except BadInput as error:
            return _refused(str(error))

    return save


def running() -> Job | None:
    unfinished = Job.objects.filter(handler=JOB.name, state__in=Job.UNFINISHED)
    return unfinished.last() if settings.SCREENING_URL else None


def _refused(reason: str) -> dict[str, Any]:
    """Nobody is watching this job, so legal has to be told that the list is ageing."""
    legal = User.objects.filter(role=Role.LEGAL, is_active=True)
    notify(legal, say("The screening list could not be updated"), reason, path=reverse("catalog:screening"))
    return {"refused": reason}


def _checked(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https" and (parts.scheme, parts.hostname) != ("http", "127.0.0.1"):
        raise BadInput(_PLACE, say("The address, and any that it redirects to, must begin with https://."))
    return url


class _Redirects(HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any) -> Request | None:
        _checked(arguments[-1])
        return super().redirect_request(*arguments)


def _fetch(url: str) -> bytes:
    try:
        with build_opener(_Redirects).open(_checked(url), timeout=TIMEOUT_S) as response:
            content: bytes = response.read(MAX_FILE_BYTES + 1)
            if len(content) <= MAX_FILE_BYTES and response.length:
                raise BadInput(_PLACE, say("The download was cut off."))
    except (OSError, HTTPException, ValueError) as error:
        raise BadInput(_PLACE, say("The download failed: {0}.", error)) from None
    return content


def _work(actor: User, job: Job) -> jobs.Work:
    SCREENING.require(actor)
    return jobs.Work("", "catalog")


JOB = jobs.Kind("catalog.screening.download.download", download, _work, daily=True, long=True)
