import pytest

from core import jobs
from core.models import AuditEvent, Job
from tests.procurement.building import client_of

JSON = "application/json"


def job_of(response):
    assert response.status_code == 202
    meta = response.json()["meta"]
    return meta.get("job", meta["url"])


@pytest.fixture
def evaluation(rfp, lead):
    started = lead.post(f"/api/v1/rfps/{rfp.pk}/evaluations/")
    jobs.run(rfp.evaluations.get().job_id)
    return started


def test_a_job_is_cancelled_tried_again_and_followed_to_its_outcome(rfp, lead):
    job = job_of(lead.post(f"/api/v1/rfps/{rfp.pk}/archives/"))
    assert lead.post(f"{job}retry/").status_code == 409
    cancelled = lead.post(lead.get(job).json()["meta"]["cancel"]).json()
    assert (cancelled["kind"], cancelled["state"], cancelled["meta"]["cancel"]) == (
        "archive",
        "cancelled",
        None,
    )
    again = lead.post(cancelled["meta"]["retry"])
    assert (again.status_code, again["Location"], again.json()["state"]) == (202, job, "queued")
    jobs.run(cancelled["id"])
    (archive,) = lead.get(lead.get(job).json()["meta"]["outcome"]).json()["results"]
    assert lead.get(archive["url"]).content.startswith(b"PK")
    assert lead.post(f"{job}cancel/").status_code == 409
    assert {"job.cancelled", "job.retried"} <= set(AuditEvent.objects.values_list("action", flat=True))


def test_another_rfps_job_looks_like_one_that_does_not_exist(rfp, lead, evaluation):
    api, result = f"/api/v1/rfps/{rfp.pk}/", evaluation["Location"]
    issued = lead.post(f"{api}stage/", {"action": "issue", "due_at": "2099-01-01T12:00Z"}, JSON)
    addresses = {
        "evaluation": job_of(evaluation),
        "scorecard": lead.get(f"{result}pdf/")["Location"],
        "workbook": job_of(lead.post(f"{result}files/workbook/")),
        "archive": job_of(lead.post(f"{api}archives/")),
        "screening": job_of(lead.post(f"{api}screening/")),
        "import": job_of(lead.post(f"{api}imports/", {"text": "a,b"}, JSON)),
        "pack": issued.json()["pack_job"],
    }
    assert [lead.get(url).json()["kind"] for url in addresses.values()] == list(addresses)

    outsider, states = client_of("outsider", "legal"), list(Job.objects.values_list("pk", "state"))
    nothing = outsider.get("/api/v1/jobs/999999/").content
    for pk, _ in states:
        url = f"/api/v1/jobs/{pk}/"
        answers = [outsider.get(url), outsider.post(f"{url}cancel/"), outsider.post(f"{url}retry/")]
        assert {(each.status_code, each.content) for each in answers} == {(404, nothing)}

    viewer = client_of("viewer")
    refusals = {kind: viewer.post(f"{url}cancel/").status_code for kind, url in addresses.items()}
    assert refusals == dict.fromkeys(addresses, 403)
    assert list(Job.objects.values_list("pk", "state")) == states


def test_only_those_who_evaluate_try_a_scorecard_again(lead, evaluation):
    job = lead.get(f"{evaluation['Location']}pdf/")["Location"]
    lead.post(f"{job}cancel/")
    assert lead.get(f"{evaluation['Location']}pdf/").json()["code"] == "failed"
    assert client_of("legal").post(f"{job}retry/").status_code == 403
    assert client_of("finance").post(f"{job}retry/").json()["state"] == "queued"


def test_a_name_search_is_its_askers_alone(db):
    asker = client_of("legal")
    job = jobs.enqueue(
        "catalog.screening.lists.run_search",
        {},
        subject=f"screening:user:{asker.session['_auth_user_id']}",
        actor=None,
    )
    assert asker.get(f"/api/v1/jobs/{job.pk}/").json()["kind"] == "name_search"
    assert client_of("counsel", "legal").get(f"/api/v1/jobs/{job.pk}/").status_code == 404
