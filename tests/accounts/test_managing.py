"""Invitations, resets and the administrator's pages."""

import re
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from core import jobs
from core.accounts import links, users
from core.models import AuditEvent, Job, User
from tests.accounts.steps import sign_in, signed_in_as, turn_on_two_step

NEW = "a long and unusual phrase"
COUNSEL = {"username": "counsel", "email": "counsel@example.com", "role": "legal"}


@pytest.fixture
def emailed(mailoutbox):
    def links_sent():
        jobs.run_pending()
        return [re.search(r"/accounts/password/set/\S+", mail.body)[0] for mail in mailoutbox]

    return links_sent


def set_password(link, password=NEW):
    client = Client()
    opened = client.get(link)
    if opened.status_code != 302:
        return False
    answer = client.post(opened.url, {"new_password1": password, "new_password2": password})
    assert signed_in_as(client) is None
    return answer.status_code == 302


def forgot(email="BUYER@example.com"):
    return Client().post("/accounts/password/forgot/", {"email": email})


def act(client, user, action):
    return client.post(f"/accounts/users/{user.pk}/act/", {"action": action}, follow=True)


def patch(client, user, **body):
    return client.patch(f"/api/v1/users/{user.pk}/", body, content_type="application/json")


def test_an_invitation_works_once_and_a_newer_one_replaces_it(administrator, emailed, mailoutbox):
    administrator.post("/accounts/users/", COUNSEL)
    emailed()
    act(administrator, User.objects.get(username="counsel"), "invite_again")
    old, new = emailed()
    assert mailoutbox[0].to == ["counsel@example.com"]
    tries = [set_password(old), set_password(new, "short"), set_password(new), set_password(new)]
    assert tries == [False, False, True, False]
    assert sign_in("counsel", NEW)[1].url == "/legal/"
    assert new.split("/")[-2] not in str([list(Job.objects.values()), list(AuditEvent.objects.values())])


@pytest.mark.parametrize(("hours", "works"), [(0.9, [1, 1]), (1.1, [0, 1]), (167, [0, 1]), (169, [0, 0])])
def test_a_reset_lasts_an_hour_and_an_invitation_a_week(buyer, monkeypatch, hours, works):
    made = [links.link_for(buyer), links.link_for(users.invite(**COUNSEL))]
    monkeypatch.setattr(links.generator, "_now", lambda: datetime.now() + timedelta(hours=hours))
    assert [set_password(link) for link in made] == works


def test_a_reset_ends_sessions_and_the_lock(buyer, emailed, mail_server):
    client, _ = sign_in("buyer")
    for _ in range(5):
        sign_in("buyer", "wrong")
    forgot()
    assert set_password(*emailed())
    assert (signed_in_as(client), signed_in_as(sign_in("buyer", NEW)[0])) == (None, "buyer")


def test_a_reset_keeps_the_second_step_and_its_lock(buyer, emailed, wait, mail_server):
    turn_on_two_step(sign_in("buyer")[0])
    for _ in range(5):
        sign_in("buyer", "wrong")
    forgot()
    assert set_password(*emailed())
    assert sign_in("buyer", NEW)[1].status_code == 429
    wait(900)
    assert sign_in("buyer", NEW)[1].url == "/accounts/login/code/"


def test_asking_for_resets_reveals_nothing_and_is_limited(buyer, emailed, mail_server):
    User.objects.create_user("sso-only", "sso@example.com")
    User.objects.create_user("gone", "gone@example.com", NEW, is_active=False)
    asked = ["nobody@example.com", "sso@example.com", "gone@example.com"] + ["buyer@example.com"] * 8
    assert [forgot(email).status_code for email in asked] == [302] * 10 + [429]
    assert len(emailed()) == 3


def test_deactivation_ends_sessions_and_links_for_good(buyer, administrator):
    (client, _), (idle, _) = sign_in("buyer"), sign_in("buyer")
    link = links.link_for(User.objects.get(pk=buyer.pk))
    act(administrator, buyer, "deactivate")
    assert (signed_in_as(client), signed_in_as(sign_in("buyer")[0])) == (None, None)
    act(administrator, buyer, "activate")
    assert (signed_in_as(idle), set_password(link)) == (None, False)
    assert signed_in_as(sign_in("buyer")[0]) == "buyer"
    assert {event.actor_name for event in AuditEvent.objects.filter(action="user.changed")} == {"keeper"}


def test_an_administrator_lets_someone_back_in(buyer, administrator):
    turn_on_two_step(sign_in("buyer")[0])
    for _ in range(5):
        sign_in("buyer", "wrong")
    assert "Locked" in administrator.get("/accounts/users/").text
    act(administrator, buyer, "unlock")
    administrator.post(f"/api/v1/users/{buyer.pk}/actions/", {"action": "remove_two_step"})
    assert "turned off your two-step" in sign_in("buyer")[0].get("/notifications/").text


def test_an_administrator_cannot_take_over_an_account_or_shut_themselves_out(buyer, administrator):
    keeper = User.objects.get(username="keeper")
    assert patch(administrator, buyer, email="keeper@example.com").status_code == 400
    assert "/password/set/" not in administrator.get(f"/accounts/users/{buyer.pk}/").text
    for change in [{"is_active": False}, {"is_administrator": False}, {"role": "legal"}]:
        assert patch(administrator, keeper, **change).status_code == 400
    changed = patch(administrator, buyer, role="finance").json()
    assert (changed["role"], changed["is_active"], changed["email"]) == ("finance", True, buyer.email)


@pytest.mark.parametrize("mistake", [{"username": "buyer"}, {"email": "BUYER@example.com"}, {"role": "king"}])
def test_a_mistaken_invitation_names_its_field(buyer, administrator, mistake):
    assert list(administrator.post("/accounts/users/", COUNSEL | mistake).context["form"].sheet.errors) == [
        *mistake
    ]
    problems = administrator.post("/api/v1/users/", COUNSEL | mistake).json()["problems"]
    assert [problem["place"] for problem in problems] == [*mistake]
    assert administrator.post("/api/v1/users/", COUNSEL).json()["is_invited"]


def test_only_administrators_manage_users(buyer):
    client, _ = sign_in("buyer")
    body = COUNSEL | {"action": "unlock", "is_administrator": True}
    one = f"users/{buyer.pk}/"
    reads = ["/accounts/users/", f"/accounts/{one}", "/api/v1/users/", f"/api/v1/{one}"]
    answers = [client.get(path) for path in reads] + [patch(client, buyer, is_administrator=True)]
    answers += [
        client.post(path, body) for path in [*reads[:3], f"/accounts/{one}act/", f"/api/v1/{one}actions/"]
    ]
    assert {answer.status_code for answer in answers} == {403}


def test_the_list_makes_as_many_queries_for_50_as_for_2(buyer, administrator):
    def queries():
        with CaptureQueriesContext(connection) as made:
            administrator.get("/accounts/users/")
        return len(made)

    few = queries()
    User.objects.bulk_create(User(username=f"person{n}") for n in range(48))
    assert queries() == few
