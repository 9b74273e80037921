"""Sealing an award's scorecard and debriefs in a job."""

from functools import partial
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.text import slugify

from core import jobs
from core.models import Job, User
from procurement.models.signoff import Award
from procurement.records import access
from procurement.records.work import in_rfp
from procurement.tender.signoff.record import AwardRecord
from procurement.tender.signoff.service import ISSUE_REPORTS, retry_reports
from reports.award import debrief
from reports.award.section import issued_sections
from reports.embedded import Stored
from reports.issuing import as_stored, file_stem
from reports.models import Report
from reports.seal.keys import Identity, deployment_identity
from tco.case import Case
from tco.results import Result
from tco.words import say


def issued_pdf(
    case: Case, result: Result, identity: Identity, record: dict[str, Any], stored: Stored
) -> bytes:
    from reports.pdf import sealed_pdf  # Web processes have no use for the PDF libraries.

    sections = issued_sections(case, result, AwardRecord.load(record))
    return sealed_pdf(case, result, identity, sections=sections, status="issued", award=record, stored=stored)


def issue(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    """It reads the award's record and its evaluation, and nothing live."""
    from reports.pdf import sealed_pdf  # Web processes have no use for the PDF libraries.

    award = Award.objects.get(pk=payload["award"])
    record, evaluation = AwardRecord.load(award.record), award.proposal.evaluation
    case, result = evaluation.case(), evaluation.outcome.skimmed()
    identity, stem = deployment_identity(settings.DATA_DIR), file_stem(case)
    progress(0.1, say("Laying out and sealing the scorecard"))
    pdf = issued_pdf(case, result, identity, award.record, as_stored(evaluation))
    made = [("scorecard", "", f"{stem}-scorecard-{evaluation.number}-issued.pdf", pdf)]
    vendors = dict.fromkeys(option.vendor for option in result.options)
    for done, vendor in enumerate(vendors):
        progress(0.6 + 0.4 * done / len(vendors), say("Sealing the debriefs"))
        sections = debrief.sections(case, result, vendor, record.lots)
        pdf = sealed_pdf(
            case, result, identity, title=say("Debrief"), sections=sections, status="issued", for_bidder=True
        )
        made.append(("debrief", vendor, f"{stem}-debrief-{slugify(vendor)[:60] or 'bidder'}.pdf", pdf))

    def save() -> None:
        for kind, vendor, name, content in made:
            report = Report(evaluation=evaluation, award=award, kind=kind, status="issued", vendor=vendor)
            report.keep(name, content, "report.issued")

    return save


def _work(actor: User, job: Job) -> jobs.Work:
    made = Award.objects.get(pk=job.payload["award"])
    outcome = reverse("procurement_api:proposal", args=[made.rfp_id, made.proposal.number])
    retry = partial(retry_reports, actor, made)
    return in_rfp(actor, made.rfp, "award_reports", outcome, access.EDITORS, retry)


JOB = jobs.Kind(ISSUE_REPORTS, issue, _work, long=True)
