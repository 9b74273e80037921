from datetime import datetime

from django.shortcuts import get_object_or_404

from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe, shape
from core.mail import outbox
from core.models import Mail

Undelivered = shape(
    "UndeliveredMail", id=int, to=str, subject=str, error=str, next_attempt_at=datetime | None
)


def _show(mail: Mail) -> Json:
    job = mail.job
    shown = {"id": mail.pk, "to": mail.address, "subject": mail.title, "error": job.error}
    return shown | {"next_attempt_at": None if job.finished else job.not_before}


class MailList(Endpoint, at="mail/", name="api_mail"):
    @describe(Page(Undelivered))
    def get(self) -> Json:
        """Mail that you caused, and that the server has refused or not yet taken."""
        return self.page(outbox.undelivered(self.actor), _show)


class MailDetail(Endpoint, at="mail/<int:pk>/", name="api_mail_item"):
    @describe()
    def post(self, pk: int) -> None:
        """Try it again now."""
        outbox.try_again(get_object_or_404(outbox.undelivered(self.actor), pk=pk))

    @describe()
    def delete(self, pk: int) -> None:
        """Give up on it."""
        outbox.give_up(get_object_or_404(outbox.undelivered(self.actor), pk=pk))
