"""Sealing a review, or an acceptance, in a job."""

from typing import Any

from django.conf import settings
from django.utils import timezone

from contracts import sections
from contracts.models import Contract
from contracts.standing import Standing
from core import audit, files, jobs
from reports.document import Section
from reports.issuing import as_stored, file_stem
from reports.seal.keys import deployment_identity
from tco.contract.sealed import SealedReview
from tco.words import long_date, say


def _at_one_moment(contract: Contract) -> tuple[Standing, SealedReview]:
    """A push may land between two reads, and the figures must follow from the inputs beside them."""
    while True:
        standing = Standing(contract)
        sealed = SealedReview.of(contract.lots, contract.terms, standing.gathered.actuals, standing.review)
        if (now := Contract.objects.get(pk=contract.pk)).changes == contract.changes:
            return standing, sealed
        contract = now


def seal(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    """A certificate may go to the vendor, so it embeds no bid."""
    from reports.pdf import sealed_pdf  # Web processes have no use for the PDF libraries.

    contract, today = Contract.objects.get(pk=payload["contract"]), timezone.localdate()
    (standing, sealed), evaluation = _at_one_moment(contract), contract.evaluation
    verdict = contract.verdicts.get(pk=payload["verdict"]) if "verdict" in payload else None
    if verdict:
        name, title = f"delivery-{verdict.outcome}", say("Acceptance")
        parts = [Section("outcome", say("Outcome"), sections.certificate(standing, verdict))]
    else:
        name, title = "review", say("Contract review of {0}", long_date(today))
        blocks = list(sections.review_blocks(standing))
        if standing.review.forecast is not None:
            blocks.append(sections.monthly_chart(standing.review))
        parts = [
            Section("review", say("Are we getting what we paid for?"), blocks),
            Section("order", say("What was ordered"), sections.order_blocks(standing)),
            Section("sources", say("Sources"), [sections.sources(standing)]),
        ]
    case = standing.promise.case
    pdf = sealed_pdf(
        case,
        evaluation.outcome.skimmed(),
        deployment_identity(settings.DATA_DIR),
        title=title,
        sections=parts,
        status="issued",
        for_bidder=bool(verdict),
        stored=None if verdict else as_stored(evaluation),
        contract=None if verdict else sealed.dump(),
    )

    def save() -> None:
        file = files.store(f"{file_stem(case)}-{name}-{today}.pdf", pdf)
        made = contract.documents.create(
            verdict=verdict, review=None if verdict else standing.review.dump(), file=file
        )
        audit.record(None, "contract.sealed", contract.rfp.scope, made, after={"sha256": file.sha256})

    return save
