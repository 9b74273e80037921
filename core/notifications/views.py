from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from core.models import User
from core.notifications import mark_read, visible_to
from core.tables import Column, Table
from tco.words import say

_COLUMNS = (
    Column(say("Subject"), "subject"),
    Column(say("Text"), "body", shown=False),
    Column(say("When"), "created_at"),
)


def index(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if request.method == "POST":
        mark_read(user)
        return redirect("notifications")
    table = Table(request, say("Notifications"), visible_to(user), _COLUMNS)
    return table.download() or render(request, "core/notifications.html", {"notes": table})


@require_POST
def follow(request: HttpRequest, pk: int) -> HttpResponse:
    user = cast(User, request.user)
    note = get_object_or_404(visible_to(user), pk=pk)
    mark_read(user, [note.pk])
    return redirect(note.path or "notifications")
