from datetime import datetime

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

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


class MailList(Endpoint):
    @describe(Page(Undelivered))
    def get(self, request: Request) -> Response:
        """Mail that you caused, and that the server has refused or not yet taken."""
        return self.page(outbox.undelivered(self.actor), _show)


class MailDetail(Endpoint):
    @describe()
    def post(self, request: Request, pk: int) -> Response:
        """Try it again now."""
        outbox.try_again(get_object_or_404(outbox.undelivered(self.actor), pk=pk))
        return Response(status=204)

    @describe()
    def delete(self, request: Request, pk: int) -> Response:
        """Give up on it."""
        outbox.give_up(get_object_or_404(outbox.undelivered(self.actor), pk=pk))
        return Response(status=204)


urlpatterns = [
    path("mail/", MailList.as_view(), name="api_mail"),
    path("mail/<int:pk>/", MailDetail.as_view(), name="api_mail_item"),
]
