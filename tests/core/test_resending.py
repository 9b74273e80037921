"""A form that is sent again, at once, or after its sign-in has ended."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from core.models import Submission
from core.models.accounts import ApiToken
from procurement.models.signoff import Comment
from tests.accounts.steps import app_code, shown, turn_on_two_step
from tests.forms.sending import forms_of
from tests.procurement.building import PASSWORD, person, small_rfp

TEXT = 'Two lines,\r\nwith "quotes" & <b>marks</b>.'


def browser(name="procurement"):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    client.force_login(person(name))
    return client


def form_with(field, page):
    return next(form for form in forms_of(page) if field in form.values)


def comment_form(client):
    form = form_with("text", client.get(f"/rfps/{small_rfp().pk}/sign-off/"))
    return form.action, form.values | {"text": [TEXT]}


def sign_in(client, page, name="procurement"):
    form = form_with("password", page)
    return client.post(form.action, form.values | {"username": name, "password": PASSWORD}, follow=True)


def test_two_clicks_at_once_act_once(transactional_db):
    client = browser()
    action, values = comment_form(client)

    def click(_):
        twin = Client(enforce_csrf_checks=True)
        twin.cookies.update(client.cookies)
        try:
            return twin.post(action, values)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(click, range(2)))) == 1
    assert Comment.objects.count() == 1


def test_the_same_words_from_a_fresh_page_or_other_words_from_the_same_page_are_new(db):
    client = browser()
    action, values = comment_form(client)
    again = form_with("text", client.get(client.post(action, values).url)).values
    client.post(action, again | {"text": TEXT})
    client.post(action, values | {"text": "Other words"})
    assert Comment.objects.count() == 3


def test_going_back_to_a_first_choice_acts_again(db):
    client = browser()
    action, values = comment_form(client)
    for text in ("Yes", "No", "Yes", "Yes"):
        client.post(action, values | {"text": text})
    assert [each.text for each in Comment.objects.order_by("pk")] == ["Yes", "No", "Yes"]


def test_a_reload_shows_the_same_secret_which_the_database_cannot_read(db):
    client = browser()
    form = form_with("days", client.get("/accounts/tokens/new/"))
    values = form.values | {"name": "script", "password": PASSWORD}
    first, second = (shown(client.post(form.action, values), "token") for _ in range(2))
    assert (first, ApiToken.objects.count()) == (second, 1)
    assert first not in Submission.objects.get().answer


@pytest.mark.parametrize("two_step", [False, True])
def test_text_sent_after_the_sign_in_ended_is_kept(db, two_step):
    key = None
    if two_step:
        plain = Client()
        plain.force_login(person("procurement"))
        key, _ = turn_on_two_step(plain)
    client = browser()
    action, values = comment_form(client)
    Session.objects.all().delete()
    page = sign_in(client, client.post(action, values, follow=True))
    if key:
        form = form_with("code", page)
        page = client.post(form.action, form.values | {"code": app_code(key, 1)}, follow=True)
    assert not Comment.objects.exists()
    kept = form_with("text", page)
    client.post(kept.action, kept.values)
    assert Comment.objects.get().text.splitlines() == TEXT.splitlines()
    assert "No form is waiting" in client.get("/unsent/").text


def test_the_next_person_to_sign_in_is_not_shown_the_text(db):
    client = browser()
    action, values = comment_form(client)
    Session.objects.all().delete()
    page = sign_in(client, client.post(action, values, follow=True), person("finance").username)
    assert "No form is waiting" in page.text
    assert "Two lines" not in page.text + client.get("/unsent/").text


@pytest.mark.parametrize(
    ("origin", "kept"), [("http://testserver", True), ("http://elsewhere.example", False)]
)
def test_a_form_left_open_over_a_new_sign_in_is_kept_only_if_it_is_ours(db, origin, kept):
    client = browser()
    action, values = comment_form(client)
    sign_in(client, client.get("/accounts/login/"))
    page = client.post(action, values, follow=True, headers={"Origin": origin})
    assert (page.status_code, bool(re.search("Send it now", page.text))) == (
        (200, True) if kept else (403, False)
    )
    assert not Comment.objects.exists()


def test_a_password_is_never_kept(db):
    client = browser()
    form = form_with("old_password", client.get("/accounts/password/"))
    Session.objects.all().delete()
    client.post(form.action, form.values | {"old_password": PASSWORD})
    assert "unsent" not in client.session
