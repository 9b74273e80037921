"""Freezing an RFP and computing its result in a job."""

import hashlib
from collections.abc import Collection
from functools import partial
from typing import Any

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from core import audit, jobs
from core.memo import Memo, RowsMemo
from core.models import AuditEvent, Job, JobState, User
from procurement.models import Evaluation, EvaluationResult, Rfp
from procurement.models.result_text import text_of
from procurement.models.screening import ScreenedName
from procurement.records import access, freezing
from procurement.records.editing import locked
from procurement.records.rules import require_settled
from procurement.records.work import in_rfp
from tco.evaluation import METHOD, evaluate
from tco.problems import BadInput

# `reports` declares this kind of job.
RENDER_SCORECARD = "reports.issuing.render_scorecard"

_digests = RowsMemo[str | None](limit=500)
_glances = Memo[bool](limit=5000)


def start_evaluation(actor: User, rfp: Rfp) -> Evaluation:
    """Asking again while the same inputs are being evaluated gives that evaluation."""
    with locked(actor, rfp, *access.EVALUATORS):
        require_settled(rfp)
        case = freezing.freeze(rfp)
        for section in ("workloads", "offers"):
            if not getattr(case, section):
                raise BadInput("", f"There are no {section} to evaluate. Add one first.")
        digest = case.digest()
        if running := rfp.evaluations.filter(case_sha256=digest, job__state__in=Job.UNFINISHED).first():
            return running
        job = jobs.enqueue(JOB.name, {}, subject=rfp.scope, actor=actor)
        evaluation = Evaluation.objects.create(
            rfp=rfp,
            number=rfp.evaluations.count() + 1,
            case_json=case.canonical(),
            case_sha256=digest,
            job=job,
            requested_by=actor,
        )
        # The evaluation can't be changed once written, so its job came first and learns of it now.
        job.payload, job.subject = {"evaluation": evaluation.pk}, f"evaluation:{evaluation.pk}"
        job.save(update_fields=["payload", "subject"])
        audit.record(actor, "evaluation.started", rfp.scope, evaluation, after={"sha256": digest})
    return evaluation


def compute(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    """It reads the frozen case and nothing else."""
    evaluation = Evaluation.objects.get(pk=payload["evaluation"])
    result = evaluate(evaluation.case(), progress)
    text = text_of(result)
    sha256 = hashlib.sha256(text.encode()).hexdigest()

    def save() -> None:
        EvaluationResult.objects.create(
            evaluation=evaluation, result_json=text, sha256=sha256, method=result.method
        )
        audit.record(None, "evaluation.finished", evaluation.rfp.scope, evaluation, after={"sha256": sha256})
        jobs.enqueue(RENDER_SCORECARD, payload, subject=evaluation.job.subject, actor=evaluation.requested_by)

    return save


def cancel_evaluation(actor: User, evaluation: Evaluation) -> None:
    with locked(actor, evaluation.rfp, *access.EVALUATORS):
        if jobs.cancel(evaluation.job):
            audit.record(actor, "evaluation.cancelled", evaluation.rfp.scope, evaluation)


def retry_evaluation(actor: User, evaluation: Evaluation) -> None:
    with locked(actor, evaluation.rfp, *access.EVALUATORS):
        if jobs.retry(evaluation.job):
            audit.record(actor, "evaluation.retried", evaluation.rfp.scope, evaluation)


def latest_finished(rfp: Rfp) -> Evaluation | None:
    return rfp.evaluations.filter(job__state=JobState.DONE).defer("case_json").first()


def is_current(evaluation: Evaluation) -> bool:
    """Whether the RFP's inputs, the catalog's facts and the method are still those that gave the result."""
    return _by_this_method(evaluation) and _digest(evaluation.rfp) == evaluation.case_sha256


def shows_as_current(evaluation: Evaluation) -> bool:
    """The same answer for a page: the RFP is frozen again only if a row that freezing read has changed."""
    rfp = evaluation.rfp
    # Freezing reads the clock for two things: today's rules, and whether bids are still sealed.
    passed = rfp.deadlines.filter(due_at__lte=timezone.now()).count()
    digest = _digests.get((rfp.pk, timezone.localdate(), passed), lambda: _digest(Rfp.objects.get(pk=rfp.pk)))
    return _by_this_method(evaluation) and digest == evaluation.case_sha256


def out_of_date(ids: Collection[int]) -> set[int]:
    """Those of these evaluations that a list marks, in four queries while nothing happens.

    Each change is audited, so an answer is kept until its RFP's trail or the catalog's grows. What the
    trail misses is in the key too: the day, a deadline that passes, and a name that has been screened.
    """
    passed = Count("rfp__deadlines", filter=Q(rfp__deadlines__due_at__lte=timezone.now()))
    deadlines = dict(Evaluation.objects.filter(pk__in=ids).values_list("pk").annotate(count=passed))
    if not deadlines:
        return set()
    rows = Evaluation.objects.filter(pk__in=ids).select_related("rfp").defer("case_json")
    trails = AuditEvent.objects.filter(scope__in=["catalog", *(row.rfp.scope for row in rows)]).order_by()
    events = dict(trails.values_list("scope").annotate(count=Count("pk")))
    shared = (timezone.localdate(), events.get("catalog"), ScreenedName.objects.count())
    keys = {row: (row.identity, events.get(row.rfp.scope), deadlines[row.pk], shared) for row in rows}
    return {row.pk for row, key in keys.items() if not _glances.get(key, partial(shows_as_current, row))}


def _by_this_method(evaluation: Evaluation) -> bool:
    return not EvaluationResult.objects.filter(evaluation=evaluation).exclude(method=METHOD).exists()


def _digest(rfp: Rfp) -> str | None:
    try:
        return freezing.freeze(rfp).digest()
    except BadInput:
        return None


def _work(actor: User, job: Job) -> jobs.Work:
    row = access.evaluation_for(actor, job.payload["evaluation"])
    outcome = reverse("api-result", args=[row.pk])
    retry, cancel = partial(retry_evaluation, actor, row), partial(cancel_evaluation, actor, row)
    return in_rfp(actor, row.rfp, "evaluation", outcome, access.EVALUATORS, retry, cancel)


JOB = jobs.Kind("procurement.evaluations.compute", compute, _work)
