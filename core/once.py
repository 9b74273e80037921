"""Gives a form that is sent again the answer that it got the first time.

Django masks the CSRF token anew on each page, so a token with the same values is the same sending: a double
click, a reload or the back button. No form needs a field or a check of its own.
"""

import base64
import hashlib
import json
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from core.ciphers import cipher
from core.models import AuditEvent, Submission
from tco.words import say

TOKEN_FIELD = "csrfmiddlewaretoken"
WAIT_S, _POLL_S = 25, 0.1
_PURPOSE = "core.resending.once"
_NEVER_REPEATED = ("login", "login_code", "logout", "choose_language")
"""Their effect is a cookie, which a kept answer would not set."""


@dataclass(frozen=True)
class _Sending:
    secret: str
    """Only the sender's browser can make it again, so a reader of the database cannot open the answer."""
    form: str
    """The same for all that one drawing of a page sends to one address."""
    started_at: datetime

    @property
    def digest(self) -> str:
        return self.form + _half_digest(self.secret)


def _half_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class OnceMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        if request.method != "POST" or request.path.startswith("/api/") or not request.POST.get(TOKEN_FIELD):
            return None
        if request.path in map(reverse, _NEVER_REPEATED):
            return None
        form = _half_digest(request.POST[TOKEN_FIELD] + request.get_full_path())
        sending = _Sending(_secret(request), form, timezone.now())
        deadline = time.monotonic() + WAIT_S
        while not _claimed(sending):
            answers = Submission.objects.filter(pk=sending.digest).values_list("answer", flat=True)
            if answer := answers.first():
                return _repeated(request, sending, answer)
            if time.monotonic() > deadline:
                return render(request, "core/still_sending.html", status=409)
            time.sleep(_POLL_S)
        vars(request)["sending"] = sending
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if sending := vars(request).get("sending"):
            row = Submission.objects.filter(pk=sending.digest)
            if _acted(request, response, sending):
                row.update(answer=_sealed(request, response, sending))
                # Going back to a first choice after a second one is a change of mind, and must act.
                earlier = Submission.objects.filter(pk__startswith=sending.form).exclude(answer="")
                earlier.exclude(pk=sending.digest).delete()
            else:
                row.delete()
        return response


def _secret(request: HttpRequest) -> str:
    files = []
    for field, chosen in request.FILES.lists():
        for file in chosen:
            files.append((field, file.name, hashlib.file_digest(file, "sha256").hexdigest()))
            file.seek(0)
    sent = json.dumps([request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac(_PURPOSE, sent, algorithm="sha256").hexdigest()


def _claimed(sending: _Sending) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.create(digest=sending.digest)
    except IntegrityError:
        return False
    return True


def _new_messages(request: HttpRequest) -> list[tuple[int, str]]:
    queued = getattr(messages.get_messages(request), "_queued_messages", ())
    return [(each.level, str(each.message)) for each in queued]


def _acted(request: HttpRequest, response: HttpResponse, sending: _Sending) -> bool:
    """A form that was refused may be sent again, as what stood in its way may have gone."""
    if response.status_code >= 400 or response.streaming or response.has_header("Content-Disposition"):
        return False
    refused = any(level >= messages.ERROR for level, _ in _new_messages(request))
    if response.has_header("Location") and not refused:
        return True
    return AuditEvent.objects.filter(actor=request.user.pk, created_at__gte=sending.started_at).exists()


def _sealed(request: HttpRequest, response: HttpResponse, sending: _Sending) -> str:
    """With its messages, since a browser drops the first answer, cookie and all, at a second click."""
    headers = {name: value for name, value in response.headers.items() if name != "Content-Length"}
    kept = [
        response.status_code,
        headers,
        _new_messages(request),
        base64.b64encode(response.content).decode(),
    ]
    return cipher(_PURPOSE, sending.secret).encrypt(zlib.compress(json.dumps(kept).encode())).decode()


def _repeated(request: HttpRequest, sending: _Sending, answer: str) -> HttpResponse:
    status, headers, said, body = json.loads(
        zlib.decompress(cipher(_PURPOSE, sending.secret).decrypt(answer))
    )
    for level, text in said:
        messages.add_message(request, level, text)
    if "Location" in headers:
        messages.info(request, say("That form was sent twice, and it acted once."))
    return HttpResponse(base64.b64decode(body), status=status, headers=headers)
