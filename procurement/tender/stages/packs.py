"""The RFP pack of each version of the rules, made once, in a job."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from core import files, jobs
from core.models import Job, JobState, User
from procurement.intake.quotes.workbook import response_workbook
from procurement.models import Rfp
from procurement.models.stages import Pack, RulesVersion
from procurement.records.editing import as_editor
from procurement.records.work import retry_job

# `reports` declares this kind of job.
MAKE_PACK = "reports.pack.make"


def order(actor: User, version: RulesVersion) -> None:
    """What is read from live rows is taken now, as an amendment may begin before the job does."""
    rfp = version.rfp
    payload = {
        "version": version.pk,
        "workbook": files.store("response.xlsx", response_workbook(rfp)).pk,
        "countries": sorted({site.record().country for site in rfp.sites.all()}),
    }
    jobs.enqueue(MAKE_PACK, payload, subject=_subject(rfp), actor=actor)


def jobs_of(rfp: Rfp) -> QuerySet[Job]:
    return Job.objects.filter(subject=_subject(rfp))


def stopped(rfp: Rfp) -> list[Job]:
    return list(jobs_of(rfp).filter(state__in=(JobState.FAILED, JobState.CANCELLED)))


def retry(actor: User, rfp: Rfp) -> None:
    with as_editor(actor, rfp):
        for job in stopped(rfp):
            retry_job(actor, rfp, job)


def _subject(rfp: Rfp) -> str:
    return f"pack:{rfp.pk}"


def download(rfp: Rfp, number: int) -> HttpResponse:
    return files.download(get_object_or_404(Pack, version__rfp=rfp, version__number=number).file)
