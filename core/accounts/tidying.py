"""The daily job that drops what has run out."""

import time
from typing import Any

from django.contrib.sessions.backends.db import SessionStore

from core import jobs
from core.accounts.models import Counter


def tidy(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    def save() -> None:
        Counter.objects.filter(ends_at_s__lt=time.time()).delete()
        SessionStore.clear_expired()

    return save
