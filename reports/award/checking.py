"""Whether an uploaded PDF is genuine, altered or replaced."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q

from core.models import User
from procurement.models import Stage
from procurement.records import access
from reports.models import Report
from reports.seal.keys import deployment_identity
from tco.problems import BadInput
from tco.words import cause_of, say

MAX_BYTES = 50 * 1024 * 1024
Verdict = Literal["genuine", "replaced", "altered", "unknown"]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    detail: str
    sha256: str
    status: str | None = None
    """`draft` or `issued`."""
    signer: str | None = None
    sealed_at: datetime | None = None
    url: str | None = None
    """Where the RFP stands now. For its members only."""


def check(actor: User, upload: "UploadedFile[bytes] | None") -> Finding:
    """Tells nobody more of an RFP than their file does, besides whether it still stands."""
    from reports.seal import checking  # pyHanko is slow to load.

    if upload is None:
        raise BadInput("file", say("Choose a PDF file."))
    if (upload.size or 0) > MAX_BYTES:
        raise BadInput("file", say("The limit is 50 MB. Check a larger file with `quotient verify`."))
    content, identity = upload.read(), deployment_identity(settings.DATA_DIR)
    sha256 = hashlib.sha256(content).hexdigest()
    trusted = [each for path in identity.certificate_paths() for each in checking.read_certificates(path)]
    try:
        seal = checking.check_seal(content, trusted)
    except checking.ForeignFile:
        return Finding(
            "unknown", say("This file has no seal from this deployment. Do not rely on it."), sha256
        )
    except checking.BrokenSeal as error:
        return Finding("altered", cause_of(error), sha256)
    report = Report.objects.filter(file__sha256=sha256).select_related("evaluation__rfp").first()
    if report is None:
        detail = say(
            "The seal is this deployment's and is intact, but the file is no scorecard or debrief on record."
        )
        return Finding("genuine", detail, sha256, None, seal.signer, seal.sealed_at)
    rfp = report.evaluation.rfp
    url = rfp.get_absolute_url() if access.rfps_of(actor).filter(pk=rfp.pk).exists() else None
    return Finding(*_standing(report), sha256, report.status, seal.signer, seal.sealed_at, url)


def _standing(report: Report) -> tuple[Verdict, str]:
    rfp = report.evaluation.rfp
    if report.award_id:
        if award := rfp.awards.filter(pk__gt=report.award_id).first():
            day = award.created_at.date()
            return "replaced", say("The file is unchanged, but a later award replaced it on {0}.", day)
    elif later := (
        Report.objects.filter(evaluation__rfp=rfp, kind=report.kind)
        .filter(Q(evaluation__gt=report.evaluation_id) | Q(evaluation=report.evaluation_id, status="issued"))
        .first()
    ):
        day = later.created_at.date()
        return "replaced", say("The file is unchanged, but a later report replaced it on {0}.", day)
    if rfp.stage == Stage.CANCELLED:
        return "genuine", say("The file is unchanged, but its RFP has been cancelled.")
    if report.award_id:
        return "genuine", say("The file is unchanged, and its award still stands.")
    return "genuine", say("The file is unchanged. It is a draft without sign-offs.")
