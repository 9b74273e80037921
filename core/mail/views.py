from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from core.mail import outbox
from core.models import User
from core.tables import Column, Table
from tco.words import say

_COLUMNS = (
    Column(say("To"), "address"),
    Column(say("Subject"), "title"),
    Column(say("What happened"), "job__error"),
    Column(say("When"), "job__created_at"),
)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    table = Table(request, say("Undelivered mail"), outbox.undelivered(cast(User, request.user)), _COLUMNS)
    return table.download() or render(request, "core/mail.html", {"mails": table})


@require_POST
def act(request: HttpRequest, pk: int) -> HttpResponse:
    mail = get_object_or_404(outbox.undelivered(cast(User, request.user)), pk=pk)
    if "give_up" in request.POST:
        outbox.give_up(mail)
    else:
        outbox.try_again(mail)
        messages.info(request, say("It will be tried again now. If it fails, it comes back to this list."))
    return redirect("mail")
