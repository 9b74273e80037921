import json
import logging

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.migrations.recorder import MigrationRecorder
from django.urls import path
from prometheus_client.parser import text_string_to_metric_families

from core import jobs
from core.monitoring import health, logs
from quotient.urls import handler500  # noqa: F401 (Django reads it from this module)
from quotient.urls import urlpatterns as product_routes
from tests.procurement.building import client_of, small_rfp

pytestmark = pytest.mark.django_db
PRICE = "412345.67"


def crash(request, token):
    try:
        int(PRICE)
    except ValueError as error:
        raise KeyError(token) from error


urlpatterns = [path("crash/<token>/", crash), path("api/v1/crash/<token>/", crash), *product_routes]


@pytest.fixture(autouse=True)
def fresh_checks():
    health._checks.cache_clear()


@pytest.fixture
def broken_store(settings, tmp_path):
    def breaks():
        (tmp_path / "files").touch()  # a file, where the folder should be
        settings.MEDIA_ROOT = tmp_path / "files"

    return breaks


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("formatter", [logs.JsonFormatter(), logs.TextFormatter()])
def test_a_crash_is_logged_by_its_route_and_frames_without_the_data(caplog, formatter):
    client = client_of("finance")
    client.raise_request_exception = False
    caplog.handler.setFormatter(formatter)
    response = client.get("/crash/hush-token/?search=hush-vendor")
    assert response.status_code == 500
    for wanted in ("/crash/<token>/", "KeyError", "ValueError", "in crash", response["X-Request-ID"]):
        assert wanted in caplog.text
    assert "hush" not in caplog.text and PRICE not in caplog.text


@pytest.mark.urls(__name__)
def test_a_crash_gives_a_script_the_error_shape_and_a_person_a_page():
    client = client_of("finance")
    client.raise_request_exception = False
    answer, page = client.get("/api/v1/crash/hush/"), client.get("/crash/hush/")
    assert (answer.status_code, answer.json()["code"], answer.json()["problems"]) == (500, "server_error", [])
    assert "Something went wrong" in page.text and "hush" not in answer.text + page.text


def test_a_request_is_one_line_of_json_that_names_the_user_by_id(caplog):
    client = client_of("finance")
    caplog.set_level(logging.INFO, "core")
    caplog.handler.setFormatter(logs.JsonFormatter())
    for address in ("/notifications/", "/api/v1/rfps/"):
        caplog.clear()
        client.get(address)
        line = json.loads(caplog.text)
        assert (line["route"], line["status"]) == (address, 200)
        assert line["user_id"] == int(client.session["_auth_user_id"])


def test_what_a_library_quotes_is_withheld(caplog):
    caplog.handler.setFormatter(logs.TextFormatter())
    library = logging.getLogger("library")
    library.error("Cannot reach redis://user:hush@127.0.0.1/0")
    library.error("Bad value %r on line %d", PRICE, 7)
    library.error("Bad value %(value).2f", {"value": float(PRICE)})
    library.error(ValueError(PRICE))
    assert [line.partition("library: ")[2] for line in caplog.text.splitlines()] == [
        "Cannot reach redis://…@127.0.0.1/0",
        "Bad value '…' on line 7",
        "Bad value %(value).2f",
        "ValueError",
    ]


def test_a_broken_store_degrades_readiness_and_an_upload_is_told_why(client, broken_store):
    assert client.get("/readyz").json()["status"] == "ok"
    rfp = small_rfp()
    broken_store()
    health._checks.cache_clear()
    response = client.get("/readyz")
    assert (response.status_code, response.json()["status"]) == (200, "degraded")
    assert response.json()["checks"]["files"] is False

    lead, address = client_of("procurement"), f"/api/v1/rfps/{rfp.pk}/offers/buy/documents/"
    response = lead.post(address, {"files": SimpleUploadedFile("terms.txt", b"Terms")})
    assert (response.status_code, response.json()["code"]) == (503, "storage_unavailable")
    response = lead.post(f"/api/v1/rfps/{rfp.pk}/imports/", {"files": SimpleUploadedFile("a.csv", b"a,b")})
    assert (response.status_code, rfp.imports.count()) == (503, 0)
    response = lead.post(f"/rfps/{rfp.pk}/imports/", {"files": SimpleUploadedFile("a.csv", b"a,b")})
    assert response.status_code == 503
    assert "The file store is full or out of reach." in response.text


def test_a_database_that_lacks_a_migration_is_not_ready(client):
    MigrationRecorder.Migration.objects.filter(app="reports").delete()
    response = client.get("/readyz")
    assert (response.status_code, response.json()["checks"]["migrations"]) == (503, False)


def test_metrics_need_the_token_and_count_jobs_and_requests(client, settings):
    def scrape():
        text = client.get("/metrics", headers={"Authorization": "Bearer hush"}).text
        samples = (each for family in text_string_to_metric_families(text) for each in family.samples)
        return {(each.name, *each.labels.values()): each.value for each in samples}

    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "hush"
    assert client_of("procurement").get("/metrics").status_code == 401
    before = scrape()
    for _ in range(3):
        job = jobs.enqueue("a.handler", 1, subject="test", actor=None)
    jobs.cancel(job)
    client.get("/no-such-page/hush/")
    after = scrape()
    assert after["quotient_jobs", "a.handler", "queued"] == 2
    assert after["quotient_jobs", "a.handler", "cancelled"] == after["quotient_check_up", "files"] == 1
    assert after["quotient_oldest_queued_job_seconds",] > before["quotient_oldest_queued_job_seconds",] == 0
    missing = ("quotient_requests_total", "GET", "unmatched", "404")
    assert after[missing] == before.get(missing, 0) + 1
    assert "hush" not in str(after)
