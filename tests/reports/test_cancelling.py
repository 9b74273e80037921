import pytest

from catalog.export import edits as rules
from catalog.screening import lists
from core import jobs
from core.models import AuditEvent, Job
from procurement import evaluations
from procurement.legal.screening.service import screen_again
from procurement.tender.audit import archive
from procurement.tender.signoff.service import ISSUE_REPORTS
from procurement.tender.stages import packs
from procurement.tender.stages import service as stages
from reports import downloads
from tests.procurement.building import client_of, person, small_rfp

pytestmark = pytest.mark.django_db


def of_an_evaluation(handler):
    def start(actor, rfp):
        job = evaluations.start_evaluation(person("procurement"), rfp).job
        return jobs.enqueue(handler, job.payload | {"kind": "tco"}, subject=job.subject, actor=actor)

    return start


def issue(actor, rfp):
    stages.issue(actor, rfp)
    return packs.jobs_of(rfp).get()


def seal_an_award(actor, rfp):
    by = {"user": actor, "name": ""}
    evaluation = evaluations.start_evaluation(actor, rfp)
    proposal = rfp.proposals.create(number=1, evaluation=evaluation, spec=[], **by)
    made = rfp.awards.create(pk=rfp.pk + 7, proposal=proposal, record={}, **by)
    return jobs.enqueue(ISSUE_REPORTS, {"award": made.pk}, subject=made.subject, actor=actor)


def review_rules(actor, _):
    rules.mark_checked(actor, {"review_by": "2199-01-01"})
    return rules.review_job()


@pytest.mark.parametrize(
    ("start", "role", "refused"),
    [
        (lambda actor, rfp: evaluations.start_evaluation(actor, rfp).job, "finance", "legal"),
        (of_an_evaluation(evaluations.RENDER_SCORECARD), "procurement", "viewer"),
        (of_an_evaluation(downloads.JOB.name), "viewer", "legal"),
        (archive.request, "legal", "viewer"),
        (issue, "procurement", "finance"),
        (seal_an_award, "procurement", "legal"),
        (review_rules, "legal", "procurement"),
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


def test_a_pack_shows_its_progress_and_is_made_again_after_a_cancel():
    rfp, lead = small_rfp(), client_of("procurement")
    job, page = issue(person("procurement"), rfp), f"/rfps/{rfp.pk}/stages/"
    cancel = f"/jobs/{job.pk}/cancel/"
    assert cancel in lead.get(page).text
    seen = client_of("finance").get(page).text
    assert "<progress" in seen and cancel not in seen
    stopped = lead.post(cancel, {"next": page}, follow=True).text
    assert "Make the pack again" in stopped and "<progress" not in stopped
    assert "<progress" in lead.post(page, {"action": "retry_pack"}, follow=True).text
