"""Finds every form by following links as each kind of user, and sends it twice."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import resolve

from core.models import Job, Notification
from tests.access.walking import clients, routes
from tests.access.world import address, build
from tests.forms.sending import read

KNOWN = yaml.safe_load(Path(__file__).with_name("forms.yaml").read_text(encoding="utf-8"))
TEMPLATES = Path(__file__).parents[2] / "templates"
NO_RECORD = ("core.Counter", "core.Submission", "sessions.Session")


def rows():
    models = (model for model in apps.get_models() if model._meta.label not in NO_RECORD)
    counts = {model._meta.label: model._base_manager.count() for model in models}
    return counts, list(Notification.objects.values("read_at")), list(Job.objects.values("state"))


def found(world):
    """Each form once, by the name of the route that takes it, with a visitor who is shown it."""
    forms, visitors = {}, clients(world)
    for route, _ in routes():
        for letter in () if route.startswith("api/") else "PLABS":
            page = visitors[letter].get(address(world, route))
            if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
                for form in read(page).forms:
                    for button, action in form.buttons:
                        if not any(name.startswith("_") for name in button):
                            name = resolve(urlsplit(action).path).view_name
                            forms.setdefault(name, (visitors[letter], action, form.values | button))
    return forms


def sent(values):
    return {
        name: SimpleUploadedFile(value["name"], value["text"].encode()) if isinstance(value, dict) else value
        for name, value in values.items()
    }


def test_every_form_acts_once(db, settings):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, (10**6, 60))
    forms, faults = found(build()), []
    for name, (client, action, values) in forms.items():
        if name not in KNOWN:
            faults.append(f"{name} is not in forms.yaml. Its fields: {sorted(values)[:30]}")
        elif not isinstance(KNOWN[name], str):
            with transaction.atomic():
                before, answers = rows(), []
                for _ in range(2):
                    response = client.post(action, sent(values | KNOWN[name]))
                    answers.append((response.status_code, response.get("Location"), rows()))
                transaction.set_rollback(True)
            if answers[0][2] == before:
                said = re.findall(
                    r"<li>(.*?)</li>",
                    client.get(response.url).text if response.status_code == 302 else response.text,
                )
                faults.append(
                    f"{name} did nothing with the values in forms.yaml: {[re.sub('<.*?>', '', x) for x in said[:3]]}"
                )
            if answers[0] != answers[1]:
                faults.append(f"{name} acted twice")
    assert not faults, "\n".join(faults)
    assert {name for name, values in KNOWN.items() if not isinstance(values, str)} <= forms.keys()


def test_every_form_is_known_and_carries_the_token_that_tells_one_sending_from_another():
    named = set()
    for path in TEMPLATES.rglob("*.html"):
        for form in re.findall(r'<form [^>]*method="post".*?</form>', path.read_text(encoding="utf-8"), re.S):
            assert "{% csrf_token %}" in form, path.name
            named.update(re.findall(r"""action="{% url '([\w:]+)'""", form))
    assert named <= KNOWN.keys()
