import time

import pytest

from core.models import User
from tests.accounts.provider import Provider
from tests.procurement.building import PASSWORD


@pytest.fixture
def buyer(db):
    return User.objects.create_user("buyer", "buyer@example.com", PASSWORD, role="procurement")


@pytest.fixture
def administrator(db, client):
    client.force_login(User.objects.create_user("keeper", password=PASSWORD, is_administrator=True))
    return client


@pytest.fixture
def mail_server(settings):
    """Named, though Django keeps a test's mail in memory."""
    settings.EMAIL_HOST = "127.0.0.1"


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, so that no test straddles a code's time step, and moves it on request."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider() as running:
        settings.OIDC_ISSUER = running.issuer
        settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "quotient", "shared"
        yield running
