from urllib.parse import urlsplit

import pytest
import requests
from django.test import Client
from joserfc.jwk import RSAKey

from core.accounts import users
from core.models import User
from core.models.accounts import Identity
from tests.accounts.steps import app_code, sign_in, signed_in_as, turn_on_two_step
from tests.procurement.building import PASSWORD


def way_back(client, **query):
    there = client.get("/accounts/sso/", query).url
    back = urlsplit(requests.get(there, allow_redirects=False, timeout=10).headers["Location"])
    return f"{back.path}?{back.query}"


def through_provider(client=None):
    client = client or Client()
    client.get(way_back(client))
    return signed_in_as(client)


def test_a_verified_email_connects_once_and_the_subject_counts_from_then_on(buyer, provider):
    assert through_provider() == "buyer"
    provider.claims = {"sub": "7", "email": "renamed@example.com"}
    assert through_provider() == "buyer"
    provider.claims = {"sub": "8", "email": "buyer@example.com", "email_verified": True}
    assert through_provider() is None


@pytest.mark.parametrize(
    "claims",
    [
        {"email_verified": False},
        {"email_verified": "false"},
        {"email_verified": None},
        {"email": "stranger@example.com"},
        {"email": ""},
        {"aud": "another-app"},
        {"iss": "http://127.0.0.1/another"},
        {"exp": 1},
        {"nonce": "another"},
    ],
    ids=str,
)
def test_a_doubtful_identity_opens_and_makes_nothing(buyer, provider, claims):
    User.objects.create_user("without-email")
    provider.claims |= claims
    assert through_provider() is None
    assert (Identity.objects.count(), User.objects.count()) == (0, 2)


def test_a_token_signed_with_another_key_is_refused(buyer, provider):
    provider.signing_key = RSAKey.generate_key(2048)
    assert through_provider() is None


def test_an_email_that_two_accounts_share_opens_neither(buyer, provider):
    User.objects.create_user("twin", "BUYER@example.com")
    assert through_provider() is None


def test_the_email_and_its_verification_come_from_the_same_answer(buyer, provider):
    provider.claims = {"sub": "7", "email_verified": True}
    provider.userinfo = {"sub": "7", "email": "buyer@example.com"}
    assert through_provider() is None
    provider.userinfo["email_verified"] = True
    assert through_provider() == "buyer"


def test_the_way_back_works_only_in_the_browser_that_set_out(buyer, provider, client):
    other = Client()
    assert "did not work" in other.get(way_back(client), follow=True).text
    assert signed_in_as(other) is None


@pytest.mark.parametrize(("wanted", "reached"), [("/catalog/", "/catalog/"), ("//example.com/", "/")])
def test_it_leads_on_only_within_the_site(buyer, provider, client, wanted, reached):
    assert client.get(way_back(client, next=wanted)).url == reached


def test_someone_who_proves_their_password_can_connect_an_unverified_identity(buyer, provider):
    provider.claims["email_verified"] = False
    client, _ = sign_in("buyer")
    client.post("/accounts/sso/connect/", {"password": "wrong"})
    through_provider(client)
    assert through_provider() is None
    client.post("/accounts/sso/connect/", {"password": PASSWORD})
    through_provider(client)
    assert through_provider() == "buyer"


def test_it_skips_neither_the_second_step_nor_a_deactivation(buyer, provider, client):
    key, _ = turn_on_two_step(sign_in("buyer")[0])
    assert through_provider(client) is None
    client.post("/accounts/login/code/", {"code": app_code(key, 1)})
    assert signed_in_as(client) == "buyer"
    users.change("buyer", is_active=False)
    assert "deactivated" in client.get(way_back(client), follow=True).text


def test_a_provider_that_is_down_is_reported(db, provider, client):
    provider.__exit__()
    assert "Single sign-on did not work" in client.get("/accounts/sso/", follow=True).text


def test_without_a_provider_there_is_no_button_and_no_address(db, client):
    assert "single sign-on" not in client.get("/accounts/login/").text
    assert [client.get(f"/accounts/sso/{end}").status_code for end in ("", "callback/")] == [404, 404]


@pytest.mark.parametrize(("verified", "admitted"), [(True, "buyer"), (False, None)])
def test_a_provider_may_vouch_for_the_email_only_at_its_userinfo_address(buyer, provider, verified, admitted):
    provider.claims = {"sub": "7", "email": "buyer@example.com"}
    provider.userinfo = provider.claims | {"email_verified": verified}
    assert through_provider() == admitted
