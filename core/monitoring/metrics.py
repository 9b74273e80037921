"""Prometheus metrics. Those of jobs come from the database, so they cover workers on every machine."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Min, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from core.models import Job, JobState, StoredFile
from core.monitoring import health

_this_process = CollectorRegistry()
REQUESTS = Counter(
    "quotient_requests", "Requests answered.", ["method", "route", "status"], registry=_this_process
)
REQUEST_SECONDS = Histogram(
    "quotient_request_seconds",
    "Time taken to answer.",
    ["route"],
    buckets=(0.03, 0.1, 0.3, 1, 3, 10),
    registry=_this_process,
)


class _Deployment(Collector):
    def collect(self) -> Iterator[Gauge]:
        passed = health.checks()
        up = Gauge("quotient_check_up", "1 if the readiness check passes.", labels=["check"])
        for name, passes in passed.items():
            up.add_metric([name], passes)
        yield up
        if all(passed[name] for name in health.NEEDED_FOR_PAGES):
            yield from _from_database()


def _from_database() -> Iterator[Gauge]:
    jobs = Gauge("quotient_jobs", "Jobs in each state.", labels=["handler", "state"])
    for handler, state, count in Job.objects.order_by().values_list("handler", "state").annotate(Count("pk")):
        jobs.add_metric([handler, state], count)
    yield jobs
    oldest = Job.objects.filter(state=JobState.QUEUED).aggregate(at=Min("created_at"))["at"]
    age_s = (timezone.now() - oldest).total_seconds() if oldest else 0
    yield Gauge("quotient_oldest_queued_job_seconds", "Age of the oldest job that waits.", age_s)
    stored = StoredFile.objects.aggregate(bytes=Sum("size_bytes", default=0))["bytes"]
    yield Gauge("quotient_stored_bytes", "Size of stored files, counting each name of a shared copy.", stored)


@login_not_required
@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = CollectorRegistry()
    registry.register(_Deployment())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_this_process)
    return HttpResponse(generate_latest(registry), content_type="text/plain; version=0.0.4; charset=utf-8")
