"""The RFP pack of each version of the rules, made once, in a job."""

from django.db.models import QuerySet

from core import audit, files, jobs
from core.models import Job, JobState, User
from procurement import access
from procurement.editing import locked
from procurement.models import Rfp
from procurement.quotes.workbook import response_workbook
from procurement.stages.models import RulesVersion

# A dotted path, since this package may not import the one above it.
MAKE_PACK = "reports.pack.make"


def order(actor: User, version: RulesVersion) -> None:
    """What is read from live rows is taken now, as an amendment may begin before the job does."""
    rfp = version.rfp
    payload = {
        "version": version.pk,
        "workbook": files.store("response.xlsx", response_workbook(rfp)).pk,
        "countries": sorted({site.spec["country"] for site in rfp.sites.all()}),
    }
    jobs.enqueue(MAKE_PACK, payload, subject=_subject(rfp), actor=actor)


def jobs_of(rfp: Rfp) -> QuerySet[Job]:
    return Job.objects.filter(subject=_subject(rfp))


def stopped(rfp: Rfp) -> list[Job]:
    return list(jobs_of(rfp).filter(state__in=(JobState.FAILED, JobState.CANCELLED)))


def retry(actor: User, rfp: Rfp) -> None:
    with locked(actor, rfp, *access.EDITORS):
        for job in filter(jobs.retry, stopped(rfp)):
            audit.record(actor, "job.retried", rfp.scope, job, after={"work": job.handler})


def _subject(rfp: Rfp) -> str:
    return f"pack:{rfp.pk}"
