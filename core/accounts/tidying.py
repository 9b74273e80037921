"""The daily job that drops what has run out."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from core import jobs
from core.models import Submission
from core.models.accounts import Counter


def tidy(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    def save() -> None:
        Counter.objects.filter(ends_at_s__lt=time.time()).delete()
        Submission.objects.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()
        SessionStore.clear_expired()

    return save


JOB = jobs.Kind("core.accounts.tidying.tidy", tidy, daily=True)
