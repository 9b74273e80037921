from datetime import timedelta

import pytest
from django.utils import timezone

from core.accounts import users
from core.models import AuditEvent
from core.models.accounts import ApiToken
from tests.accounts.steps import bearer, make_token, sign_in, signed_in_as, turn_on_two_step
from tests.procurement.building import PASSWORD


def status(token):
    return bearer(token).get("/api/v1/rfps/").status_code


def test_a_token_is_shown_once_and_opens_the_api_but_no_page(buyer):
    client, _ = sign_in("buyer")
    token = make_token(client)
    assert (status(token), status(token[:-1]), signed_in_as(bearer(token))) == (200, 401, None)
    kept = [list(ApiToken.objects.values()), list(AuditEvent.objects.values()), client.get("/accounts/").text]
    assert token not in str(kept)
    row = ApiToken.objects.get()
    assert row.last_used_at
    assert abs(row.expires_at - timezone.now() - timedelta(days=30)) < timedelta(minutes=5)


@pytest.mark.parametrize("end", ["page", "api", "expiry", "reset", "deactivation"])
def test_a_token_ends(buyer, end):
    client, _ = sign_in("buyer")
    token, pk = make_token(client), ApiToken.objects.get().pk
    {
        "page": lambda: client.post(f"/accounts/tokens/{pk}/revoke/"),
        "api": lambda: bearer(token).delete(f"/api/v1/tokens/{pk}/"),
        "expiry": lambda: ApiToken.objects.update(expires_at=timezone.now()),
        "reset": lambda: users.reset_password("buyer"),
        "deactivation": lambda: [users.change("buyer", is_active=state) for state in (False, True)],
    }[end]()
    assert status(token) == 401


def test_a_read_only_token_changes_nothing(buyer):
    client, _ = sign_in("buyer")
    reader, writer = make_token(client, access="read"), make_token(client)
    changes = [bearer(token).post("/api/v1/notifications/read/").status_code for token in (reader, writer)]
    assert (status(reader), changes) == (200, [403, 204])


def test_nobody_else_sees_or_revokes_it(buyer, administrator):
    token, pk = make_token(sign_in("buyer")[0]), ApiToken.objects.get().pk
    assert administrator.get("/api/v1/tokens/").json()["count"] == 0
    assert administrator.delete(f"/api/v1/tokens/{pk}/").status_code == 404
    assert administrator.post(f"/accounts/tokens/{pk}/revoke/").status_code == 404
    assert status(token) == 200


def test_making_one_takes_the_password_the_code_and_an_end_date(buyer):
    client, _ = sign_in("buyer")
    _, codes = turn_on_two_step(client)
    form = {"name": "script", "days": 1, "access": "read", "password": PASSWORD, "code": codes[0]}
    for mistake in [{"password": "wrong"}, {"code": "wrong"}, {"days": 366}, {"days": ""}]:
        assert list(client.post("/accounts/tokens/new/", form | mistake).context["form"].errors) == [*mistake]
    assert not ApiToken.objects.exists()
    assert status(make_token(client, **form)) == 200
