"""What the settings promise of every page and endpoint."""

import base64

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404
from rest_framework.exceptions import ValidationError

from core.api.errors import handle_error
from core.models import User
from tco.problems import BadInput, Problem


def test_healthz_answers_without_signing_in(client, db):
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (200, {"status": "ok"})


def test_healthz_fails_when_the_database_cannot_answer(client, db):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE core_job RENAME TO elsewhere")
    assert client.get("/healthz").status_code == 503


def test_pages_need_a_signed_in_user(client, db):
    assert client.get("/").url == "/accounts/login/?next=/"


def test_only_our_own_script_files_may_run(client, db):
    assert "script-src 'self'" in client.get("/healthz")["Content-Security-Policy"].split("; ")


def test_plotly_is_served_alone_from_its_package(client, settings):
    settings.WHITENOISE_AUTOREFRESH = False
    assert b"plotly.js v" in client.get("/static/plotly/plotly.min.js").getvalue()[:200]
    assert client.get("/static/plotly/widgetbundle.js").status_code == 404


def test_the_api_takes_a_password_or_a_session(client, db):
    user = User.objects.create_user("viewer", password="right")

    def get(password):
        credentials = base64.b64encode(f"viewer:{password}".encode()).decode()
        return client.get("/api/v1/rfps/", headers={"Authorization": f"Basic {credentials}"})

    anonymous = client.get("/api/v1/rfps/")
    assert (anonymous.status_code, anonymous.json()["code"]) == (401, "not_authenticated")
    assert (get("wrong").status_code, get("right").status_code) == (401, 200)
    client.force_login(user)
    assert client.get("/api/v1/rfps/").status_code == 200


@pytest.mark.parametrize("address", ["/api/v1/nothing/", "/api/v1/line%0Abreak/"])
def test_an_unknown_api_address_answers_in_the_error_shape(client, address):
    response = client.get(address)
    assert response.status_code == 404
    assert response.json() == {"code": "not_found", "detail": "Not found.", "problems": []}


@pytest.mark.parametrize(
    ("error", "status", "code", "detail", "places"),
    [
        (
            BadInput("pue", "Low.", Problem("fx", "Gone.")),
            400,
            "bad_input",
            "pue: Low.\nfx: Gone.",
            ["pue", "fx"],
        ),
        (
            ValidationError({"lines": [{}, {"qty": ["No."]}]}),
            400,
            "bad_input",
            "lines.1.qty: No.",
            ["lines.1.qty"],
        ),
        (PermissionDenied("Only legal may."), 403, "permission_denied", "Only legal may.", []),
        (Http404("No Rfp matches the given query."), 404, "not_found", "Not found.", []),
    ],
)
def test_errors_share_one_shape(error, status, code, detail, places):
    response = handle_error(error, {})
    assert (response.status_code, response.data["code"], response.data["detail"]) == (status, code, detail)
    assert [problem["place"] for problem in response.data["problems"]] == places
