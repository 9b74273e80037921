"""The pages where an administrator manages users."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import mail
from core.accounts import administration, links, lockout
from core.accounts.administration import AccountChange, Invitation
from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.models import AuditEvent, Role, User
from core.tables import Column, Table
from tco.problems import BadInput
from tco.words import say


def _state(row: dict[str, Any]) -> str:
    if not row["person"].is_active:
        return say("Deactivated")
    return say("Locked") if row["locked"] else say("Invited") if row["person"].is_invited else say("Active")


_COLUMNS = (
    Column(say("Person"), "person"),
    Column(say("Username"), "person__username", shown=False),
    Column(say("Email address"), "person__email"),
    Column(say("Role"), "person__role", choice=True, words=dict(Role.choices)),
    Column(say("State"), _state, choice=True),
    Column(
        say("Two-step sign-in"),
        lambda row: say("On") if row["person"].has_two_step else say("Off"),
        choice=True,
    ),
    Column(say("Last sign-in"), "person__last_login"),
)


def index(request: HttpRequest) -> HttpResponse:
    actor = cast(User, request.user)
    people = administration.people(actor)
    form = RecordForm(request, Invitation, {"role": Role.VIEWER})
    if user := form.submit(lambda data, _: administration.invite(actor, Invitation.load(data))):
        messages.success(request, say("The account of {0} is made.", user))
        return redirect("user", user.pk)
    locked = lockout.locked(people)
    rows = [{"person": person, "locked": person in locked} for person in people]
    table = Table(request, say("Users"), rows, _COLUMNS)
    return table.download() or render(request, "accounts/users.html", {"people": table, "form": form})


@never_cache
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    actor = cast(User, request.user)
    user = get_object_or_404(administration.people(actor), pk=pk)
    held = {"name": user.first_name} | {
        name: getattr(user, name) for name in ("email", "role", "is_administrator")
    }
    layout = Layout(ticks=["is_administrator"], without=() if user.is_invited else ["email"])
    form = RecordForm(request, AccountChange, {key: one for key, one in held.items() if one}, layout=layout)

    def save(data: dict[str, Any], version: int) -> User:
        asked = AccountChange.load({"name": "", "is_administrator": False} | data)
        return administration.change(actor, user, asked)

    if form.submit(save, say("The changes are saved.")):
        return redirect("user", pk)
    is_waiting, mail_failed = user.is_invited and user.is_active, links.invitation_failed(user)
    context = {
        "person": user,
        "locked": bool(lockout.locked([user])),
        "form": form,
        "link": links.link_for(user) if is_waiting and (mail_failed or not mail.is_configured()) else "",
        "mail_failed": mail_failed,
        "events": AuditEvent.objects.filter(scope="users", subject=user.username)[:20],
    }
    return render(request, "accounts/user.html", context)


@require_POST
def act(request: HttpRequest, pk: int) -> HttpResponse:
    actor = cast(User, request.user)
    user = get_object_or_404(administration.people(actor), pk=pk)
    action = request.POST.get("action", "")
    try:
        if action in ("activate", "deactivate"):
            administration.change(actor, user, AccountChange(is_active=action == "activate"))
        else:
            administration.act(actor, user, action)
        messages.success(request, say("The changes are saved."))
    except BadInput as error:
        messages.error(request, error.problems[0].message)
    return redirect("user", pk)
