"""Lockout, the second step and rate limits."""

import base64
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from core.accounts import limits, tidying, users
from core.models import AuditEvent
from core.models.accounts import Authenticator, Counter, RecoveryCode
from tco.problems import BadInput
from tests.accounts.steps import app_code, by_password, sign_in, signed_in_as, turn_on_two_step
from tests.procurement.building import PASSWORD


def with_code(code):
    client, _ = sign_in("buyer")
    client.post("/accounts/login/code/", {"code": code})
    return signed_in_as(client)


@pytest.mark.parametrize("name", ["buyer", "nobody"])
def test_five_failures_on_pages_and_api_together_lock_any_name(buyer, name):
    assert [sign_in(name, "wrong")[1].status_code for _ in range(3)] == [200] * 3
    assert [by_password(name, "wrong").status_code for _ in range(2)] == [401] * 2
    page, api = sign_in(name)[1], by_password(name)
    assert (page.status_code, api.status_code, api.json()["code"]) == (429, 429, "throttled")
    assert 890 < int(page["Retry-After"]) <= 900
    assert AuditEvent.objects.filter(action="user.locked").count() == (name == "buyer")


def test_a_lock_ends_by_itself_and_a_sign_in_clears_the_count(buyer, wait):
    for _ in range(5):
        sign_in("buyer", "wrong")
    wait(901)
    for _ in range(2):
        for _ in range(4):
            sign_in("buyer", "wrong")
        assert signed_in_as(sign_in("buyer")[0]) == "buyer"


def test_one_address_cannot_try_many_names(buyer, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"failures_per_address": (3, 900)}
    assert [sign_in(f"name{n}", "wrong")[1].status_code for n in range(4)] == [200, 200, 200, 429]
    assert sign_in("buyer", REMOTE_ADDR="127.0.0.2")[1].status_code == 302


def test_guessing_the_old_password_counts_too(buyer):
    client, _ = sign_in("buyer")
    answers = [client.post("/accounts/password/", {"old_password": "wrong"}).status_code for _ in range(6)]
    assert answers == [200] * 5 + [429]


def test_a_null_byte_in_a_name_is_only_a_wrong_name(db):
    assert by_password("a\0b").status_code == 401


def test_the_tests_phone_agrees_with_rfc_6238(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1111111109)
    assert app_code(base64.b32encode(b"12345678901234567890")) == "081804"


def test_a_code_works_once_and_only_near_its_time(buyer, wait):
    (earlier, _), (client, _) = sign_in("buyer"), sign_in("buyer")
    key, _ = turn_on_two_step(client)
    assert (signed_in_as(client), signed_in_as(earlier)) == ("buyer", None)
    assert with_code(app_code(key)) is None
    wait(300)
    assert [with_code(app_code(key, ahead)) for ahead in (-2, 2, -1, -1)] == [None, None, "buyer", None]
    assert key not in Authenticator.objects.get().encrypted_key


def test_a_wrong_first_code_or_password_leaves_it_off(buyer):
    client, _ = sign_in("buyer")
    code = app_code(client.get("/accounts/two-step/").context["key"])
    for password, first_code in [(PASSWORD, "12345"), ("wrong", code)]:
        answer = client.post("/accounts/two-step/", {"password": password, "first_code": first_code})
        assert "is wrong" in answer.text
    assert not Authenticator.objects.exists()


def test_recovery_codes_work_once_until_replaced_and_outlive_the_secret_key(buyer, settings):
    client, _ = sign_in("buyer")
    _, old = turn_on_two_step(client)
    assert [with_code(f" {old[0].upper()} "), with_code(old[0])] == ["buyer", None]
    new = client.post("/accounts/two-step/change/", {"password": PASSWORD, "code": old[1]}).context["codes"]
    settings.SECRET_KEY = "another"
    assert [with_code(old[2]), with_code(new[0])] == [None, "buyer"]
    assert new[1].replace("-", "") not in str(list(RecoveryCode.objects.values()))


def test_turning_it_off_takes_a_code(buyer):
    client, _ = sign_in("buyer")
    _, codes = turn_on_two_step(client)
    for code, left in [("", 1), ("000", 1), (codes[0], 0)]:
        client.post("/accounts/two-step/change/", {"password": PASSWORD, "code": code, "off": ""})
        assert Authenticator.objects.count() == left


def test_the_password_alone_opens_nothing_and_earns_no_more_guesses(buyer):
    key, _ = turn_on_two_step(sign_in("buyer")[0])
    waiting, _ = sign_in("buyer")
    assert (waiting.get("/api/v1/rfps/").status_code, by_password("buyer").status_code) == (401, 401)
    assert [with_code("wrong") for _ in range(5)] == [None] * 5
    assert waiting.post("/accounts/login/code/", {"code": app_code(key, 1)}).status_code == 429


@pytest.mark.parametrize("event", ["delay", "reset"])
def test_a_half_finished_sign_in_lapses(buyer, wait, event):
    _, codes = turn_on_two_step(sign_in("buyer")[0])
    client, _ = sign_in("buyer")
    wait(601) if event == "delay" else users.reset_password("buyer")
    assert client.post("/accounts/login/code/", {"code": codes[0]}).url == "/accounts/login/"


def test_the_api_is_limited_by_user(buyer, administrator, settings, wait):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"api": (2, 60)}
    assert [by_password("buyer").status_code for _ in range(3)] == [200, 200, 429]
    assert administrator.get("/api/v1/rfps/").status_code == 200
    wait(60)
    assert by_password("buyer").status_code == 200


def test_open_pages_are_limited_by_address_but_health_checks_are_not(db, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"open_pages": (2, 60)}
    assert [Client().get("/accounts/login/").status_code for _ in range(3)] == [200, 200, 429]
    assert Client().get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "claimed, 192.0.2.1", "192.0.2.1"),
        (2, "claimed, 192.0.2.1:5000, 192.0.2.9", "192.0.2.1"),
        (1, "[2001:db8::5]:443", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_our_proxies_are_believed(rf, settings, proxies, header, address):
    settings.PROXIES = proxies
    assert limits.address(rf.get("/", headers={"X-Forwarded-For": header})) == address


def test_simultaneous_attempts_are_all_counted(transactional_db):
    def attempt(_):
        try:
            return limits.spend("open_pages", "one")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(attempt, range(24))) == list(range(96, 120))


def test_tidying_keeps_only_counters_that_still_count(db, wait):
    limits.spend("open_pages", "one")
    limits.spend("resets_per_email", "one")
    wait(61)
    tidying.tidy({}, None)()
    assert Counter.objects.get().key.startswith(limits.group("resets_per_email", "one"))


def test_vendors_links_are_limited_on_pages_and_api_together(db, client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"open_pages": (2, 60)}
    answers = [client.get(path).status_code for path in ["/bid/wrong/", "/api/v1/bid/"] * 2]
    assert answers == [403, 403, 429, 429]


@pytest.mark.parametrize("path", ["/bid/{}/pack/1/", "/accounts/password/set/MQ/{}/"])
def test_the_log_hides_links_that_are_credentials(path):
    record = logging.makeLogRecord({"msg": "Refused: %s", "args": (path.format("hush"),)})
    (handler,) = [handler for handler in logging.root.handlers if handler.name == "stderr"]
    assert handler.filter(record)
    assert record.getMessage() == f"Refused: {path.format('…')}"


def guess(name, address, times=5):
    for _ in range(times):
        sign_in(name, "wrong", REMOTE_ADDR=address)


def test_guesses_lock_out_only_where_they_come_from(buyer):
    guess("BUYER", "127.0.0.9")
    assert sign_in("buyer", REMOTE_ADDR="127.0.0.9")[1].status_code == 429
    assert signed_in_as(sign_in("Buyer")[0]) == "buyer"
    assert sign_in("buyer", REMOTE_ADDR="127.0.0.9")[1].status_code == 429


def test_the_owners_browser_gets_in_through_guesses_from_everywhere(buyer):
    own, _ = sign_in("buyer")
    own.post("/accounts/logout/")
    for last in range(1, 7):
        guess("buyer", f"127.0.0.{last}")
    assert sign_in("buyer", REMOTE_ADDR="127.0.0.77")[1].status_code == 429
    assert signed_in_as(sign_in("buyer", client=own)[0]) == "buyer"


def test_two_names_may_not_differ_in_case_alone(buyer):
    with pytest.raises(BadInput, match="already an account called buyer"):
        users.add("Buyer", "viewer")
