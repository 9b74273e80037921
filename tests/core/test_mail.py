"""Mail against a real SMTP server on loopback, which accepts, defers, refuses and hangs."""

import asyncio
import email
import email.policy
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from core import jobs, mail
from core.accounts import users
from core.models import Job, Mail, User
from tco.words import say
from tests.procurement.building import client_of, person
from tests.stack.deployment import free_port

INVITATION = {"username": "counsel", "email": "counsel@example.com", "role": "legal"}


class Inbox:
    def __init__(self):
        self.answer, self.received = "250 OK", []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.answer is None:
            await asyncio.sleep(5)
        envelope.rcpt_tos.append(address)
        return self.answer or "451 Too late"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def inbox(db, settings):
    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, False
    settings.EMAIL_TIMEOUT = 1
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def keeper(db):
    client = client_of("keeper", "viewer")
    users.change("keeper", is_administrator=True)
    return client


def invite(keeper):
    keeper.post("/accounts/users/", INVITATION)
    jobs.run_pending()
    return Job.objects.get()


def user_page(keeper):
    return keeper.get(f"/accounts/users/{User.objects.get(username='counsel').pk}/").text


def time_passes():
    Job.objects.update(not_before=timezone.now() - timedelta(hours=1))
    jobs.run_pending()


def test_accepted_mail_is_in_its_readers_language_with_typed_text_untouched(inbox):
    link = "https://example.com/secret-token"
    mail.queue(
        "vendor@example.com", "es", say("You are invited"), "Sign in", say("Sign in"), link=link, about="x"
    )
    assert "secret-token" not in str(list(Job.objects.values()))
    jobs.run_pending()
    (message,) = inbox.received
    typed, translated, shown = message.get_content().strip().replace("\r", "").split("\n\n")
    assert (typed, shown, translated != typed, "invited" in message["Subject"]) == (
        "Sign in",
        link,
        True,
        False,
    )


@pytest.mark.parametrize(("answer", "said"), [("421 Busy", "answered 421: Busy"), (None, "does not answer")])
def test_deferred_mail_shows_to_its_sender_and_goes_when_the_server_is_back(inbox, keeper, answer, said):
    inbox.answer = answer
    job = invite(keeper)
    assert (job.state, job.failures, job.actor) == ("queued", 1, person("keeper"))
    assert said in keeper.get("/mail/").text
    assert "Some mail has not been delivered" in keeper.get("/").text
    assert "Some mail" not in client_of("finance").get("/").text
    assert "/accounts/password/set/" in user_page(keeper)

    inbox.answer = "250 OK"
    time_passes()
    assert len(inbox.received) == 1
    assert "Some mail" not in keeper.get("/").text
    assert "/accounts/password/set/" not in user_page(keeper)


def test_attempts_back_off_over_hours_and_then_fail(inbox, keeper):
    inbox.answer, waits = "450 Later", []
    job = invite(keeper)
    while job.state == "queued":
        waits.append(job.not_before - job.created_at)
        time_passes()
        job.refresh_from_db()
    assert waits == sorted(waits)
    assert timedelta(hours=12) < sum(waits, timedelta()) < timedelta(hours=24)
    assert "It will not be tried again" in keeper.get("/mail/").text


def test_refused_mail_fails_at_once_and_can_be_tried_again_or_given_up(inbox, keeper):
    inbox.answer = "550 No such user"
    assert invite(keeper).state == "failed"
    (listed,) = keeper.get("/api/v1/mail/").json()["results"]
    assert (listed["to"], listed["error"]) == (
        "counsel@example.com",
        "The mail server answered 550: No such user",
    )
    url = f"/mail/{Mail.objects.get().pk}/"
    assert client_of("finance").post(url).status_code == 404
    keeper.post(url)
    jobs.run_pending()
    assert Job.objects.get().attempt == 2
    keeper.post(url, {"give_up": "1"})
    assert "No mail of yours is held up" in keeper.get("/mail/").text


def test_with_no_server_no_page_says_that_mail_is_sent(keeper, client):
    User.objects.update(email="keeper@example.com")
    invite(keeper)
    assert "pass on this invitation yourself" in user_page(keeper)
    for page in (
        keeper.get("/accounts/users/"),
        keeper.get("/notifications/"),
        client.get("/accounts/password/forgot/"),
    ):
        assert "No mail server is set up" in page.text
    assert (
        "will be sent"
        not in client.post("/accounts/password/forgot/", {"email": "keeper@example.com"}, follow=True).text
    )
