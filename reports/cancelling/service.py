"""Who may stop which job."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from catalog.access import EXPORT_RULES, SCREENING
from catalog.export import edits as rules
from catalog.screening import download, lists
from core import audit, jobs
from core.models import Job, Role, User
from procurement import access, evaluations
from procurement.audit import archive
from procurement.imports.models import Import
from procurement.imports.service import cancel_import
from procurement.models import Evaluation, Rfp
from procurement.signoff.models import Award
from procurement.signoff.service import ISSUE_REPORTS
from procurement.stages.packs import MAKE_PACK
from reports import downloads

_EVALUATING = f"{evaluations.__name__}.compute"
_ROLES = {
    _EVALUATING: access.EVALUATORS,
    evaluations.RENDER_SCORECARD: access.EVALUATORS,
    downloads.HANDLER: access.EVALUATORS,
    archive.HANDLER: (Role.PROCUREMENT, Role.FINANCE, Role.LEGAL),
    "procurement.imports.job.read": access.EDITORS,
    "procurement.quotes.unmapped.stage": access.EDITORS,
    "procurement.screening.service.screen": (Role.LEGAL, *access.EDITORS),
    MAKE_PACK: access.EDITORS,
    ISSUE_REPORTS: access.EDITORS,
}


def may_cancel(actor: User, job: Job) -> bool:
    try:
        _require(actor, job)
    except (Http404, PermissionDenied):
        return False
    return True


@transaction.atomic
def cancel(actor: User, job: Job) -> None:
    """A job that has ended meanwhile stays as it ended. `job` is up to date afterwards."""
    rfp = _require(actor, job)
    if job.handler == _EVALUATING:
        evaluations.cancel_evaluation(actor, Evaluation.objects.get(job=job))
    elif batch := Import.objects.filter(job=job).first():
        cancel_import(actor, batch)
    elif jobs.cancel(job):
        audit.record(
            actor, "job.cancelled", rfp.scope if rfp else "catalog", job, after={"work": job.handler}
        )
    job.refresh_from_db()


def _require(actor: User, job: Job) -> Rfp | None:
    """Gives the job's RFP, if it has one."""
    if job.subject in (lists.LOADING, lists.searches_of(actor)) or job.handler == download.HANDLER:
        SCREENING.require(actor)
        return None
    if job.subject == rules.REVIEWING:
        EXPORT_RULES.require(actor)
        return None
    if job.handler not in _ROLES:
        raise Http404
    *_, kind, number = job.subject.split(":")
    if kind == "evaluation":
        rfp = access.evaluation_for(actor, int(number)).rfp
    elif kind == "award":
        rfp = access.rfp_for(actor, Award.objects.get(pk=number).rfp_id)
    else:
        rfp = access.rfp_for(actor, int(number))
    own_file = job.handler in (downloads.HANDLER, archive.HANDLER) and job.actor_id == actor.pk
    access.require(actor, rfp, *(() if own_file else _ROLES[job.handler]))
    return rfp
