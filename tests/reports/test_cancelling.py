import pytest

from catalog.screening import lists
from core import jobs
from core.models import AuditEvent, Job
from procurement import evaluations
from procurement.audit import archive
from procurement.screening.service import screen_again
from procurement.stages.packs import MAKE_PACK
from reports import downloads
from tests.procurement.building import client_of, person, small_rfp

pytestmark = pytest.mark.django_db


def of_an_evaluation(handler):
    def start(actor, rfp):
        subject = evaluations.start_evaluation(person("procurement"), rfp).job.subject
        return jobs.enqueue(handler, {}, subject=subject, actor=actor)

    return start


@pytest.mark.parametrize(
    ("start", "role", "refused"),
    [
        (lambda actor, rfp: evaluations.start_evaluation(actor, rfp).job, "finance", "legal"),
        (of_an_evaluation(evaluations.RENDER_SCORECARD), "procurement", "viewer"),
        (of_an_evaluation(downloads.HANDLER), "viewer", "legal"),
        (archive.request, "legal", "viewer"),
        (screen_again, "legal", "finance"),
        (lambda actor, _: lists.upload(actor, [("list.csv", b"name")]), "legal", "procurement"),
    ],
)
def test_only_the_right_role_stops_a_job(start, role, refused):
    job = start(person(role), small_rfp())
    address = f"/jobs/{job.pk}/cancel/"
    assert client_of(refused).post(address).status_code == 403
    assert client_of("outsider", "procurement").post(address).status_code in (403, 404)
    assert Job.objects.get(pk=job.pk).state == "queued"
    assert client_of(role).post(address, {"next": "//example.com/"})["Location"] == "/"
    assert Job.objects.get(pk=job.pk).state == "cancelled"
    assert AuditEvent.objects.filter(action__endswith=".cancelled", actor_name=role).count() == 1


def test_an_issued_rfps_pack_cannot_be_stopped():
    job = jobs.enqueue(MAKE_PACK, {}, subject=f"pack:{small_rfp().pk}", actor=person("procurement"))
    assert client_of("procurement").post(f"/jobs/{job.pk}/cancel/").status_code == 404
