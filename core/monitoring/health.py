"""The answers that a load balancer or a container's health check asks for."""

import logging
import time
import uuid
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.models import Job

log = logging.getLogger(__name__)

CHECK_EVERY_S = 2
NEEDED_FOR_PAGES = ("database", "migrations")


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """The broker is left out: pages work without it, and jobs wait in the database until it is back."""
    try:
        Job.objects.exists()
    except Error as error:
        log.error("The database is unavailable: %s", error)
        return JsonResponse({"status": "database unavailable"}, status=503)
    return JsonResponse({"status": "ok"})


@login_not_required
@never_cache
@require_safe
def readyz(request: HttpRequest) -> JsonResponse:
    """All machines share the store and the broker, so taking this one out for them helps nobody."""
    passed = checks()
    ready = all(passed[name] for name in NEEDED_FOR_PAGES)
    status = "ok" if all(passed.values()) else "degraded" if ready else "unavailable"
    return JsonResponse({"status": status, "checks": passed}, status=200 if ready else 503)


def checks() -> dict[str, bool]:
    """Remembered for a moment, since anyone may ask."""
    return _checks(time.monotonic() // CHECK_EVERY_S)


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@lru_cache(maxsize=1)
def _checks(moment: float) -> dict[str, bool]:
    probes = {
        "database": lambda: not Job.objects.filter(pk=0),
        "migrations": is_migrated,
        "files": _store_takes_a_file,
    }
    if settings.REDIS_URL:
        probes["broker"] = _broker_answers
    return {name: _passes(name, probe) for name, probe in probes.items()}


def _passes(name: str, probe: Callable[[], bool]) -> bool:
    try:
        return probe()
    except Exception as error:
        log.warning("The %s check failed: %s", name, error)
        return False


def _store_takes_a_file() -> bool:
    default_storage.delete(default_storage.save(f"probe-{uuid.uuid4().hex}", ContentFile(b"probe")))
    return True


def _broker_answers() -> bool:
    from redis import Redis

    with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1) as broker:
        return bool(broker.ping())
