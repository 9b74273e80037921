from typing import cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from core.models import User
from core.notifications import mark_read, visible_to


def index(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if request.method == "POST":
        mark_read(user)
        return redirect("notifications")
    page = Paginator(visible_to(user), 50).get_page(request.GET.get("page"))
    return render(request, "core/notifications.html", {"page": page})


@require_POST
def follow(request: HttpRequest, pk: int) -> HttpResponse:
    user = cast(User, request.user)
    note = get_object_or_404(visible_to(user), pk=pk)
    mark_read(user, [note.pk])
    return redirect(note.path or "notifications")
