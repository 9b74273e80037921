"""Emailed links that set a password: invitations and resets. No link is ever stored."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import base36_to_int, urlsafe_base64_encode

from core import jobs, mail
from core.accounts import limits
from core.mail import outbox
from core.models import User
from tco.words import say

RESET_S = 3600
_RESET, _INVITED = say("Choose a new password"), say("You are invited")


class _Tokens(PasswordResetTokenGenerator):
    """Django ends a link at a sign-in or a new password, and after a week. A reset lasts only an hour."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}:{user.session_epoch}"

    def check_token(self, user: Any, token: str | None) -> bool:
        if not (token and super().check_token(user, token) and user.is_active):
            return False
        age_s = self._num_seconds(self._now()) - base36_to_int(token.split("-")[0])
        return bool(user.is_invited or age_s <= RESET_S)


generator = _Tokens()


def link_for(user: User) -> str:
    parts = [urlsafe_base64_encode(str(user.pk).encode()), generator.make_token(user)]
    return f"{settings.PUBLIC_URL}{reverse('password_reset_confirm', args=parts)}"


def request_reset(email: str, address: str) -> None:
    """The job looks the address up, so neither the answer nor its speed says who has an account."""
    limits.spend("resets_per_address", address)
    with suppress(limits.TooMany):
        limits.spend("resets_per_email", email.lower())
        mail.enqueue(RESET_JOB.name, {"email": email}, to=email, title=_RESET, about="password-reset")


def send_invitation(user: User) -> None:
    path, about = reverse("user", args=[user.pk]), f"user:{user.pk}"
    mail.enqueue(
        INVITATION_JOB.name, {"user": user.pk}, to=user.email, title=_INVITED, about=about, path=path
    )


def invitation_failed(user: User) -> bool:
    sent = outbox.latest(f"user:{user.pk}")
    return sent is not None and sent.is_held_up


def email_reset(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    """Someone who only uses single sign-on gets no link: a password would outlive their place there."""
    for user in User.objects.filter(email__iexact=payload["email"], is_active=True):
        if user.has_usable_password():
            mail.send(
                user.email,
                user.language,
                _RESET,
                say("If you did not ask for this, ignore it. Your password stays as it is."),
                say("To choose a new password for {0}, open this link within an hour.", user.username),
                link=link_for(user),
            )
    return lambda: None


def email_invitation(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    user = User.objects.get(pk=payload["user"])
    if user.is_active and user.is_invited:
        mail.send(
            user.email,
            user.language,
            _INVITED,
            say("You are invited to Quotient, where your team compares offers for AI compute."),
            say("Your username is {0}. Open this link within a week to begin.", user.username),
            link=link_for(user),
        )
    return lambda: None


RESET_JOB = jobs.Kind("core.accounts.links.email_reset", email_reset)
INVITATION_JOB = jobs.Kind("core.accounts.links.email_invitation", email_invitation)
