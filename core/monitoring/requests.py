"""Times and logs each request by its route. A path may hold a vendor's token, and a query a search."""

import logging
import time
import uuid
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from core.monitoring import logs, metrics

log = logging.getLogger(__name__)

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_PROBES = ("/healthz", "/readyz", "/metrics")


def middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def observed(request: HttpRequest) -> HttpResponse:
        request_id, started_s = uuid.uuid4().hex[:16], time.monotonic()
        with logs.about(request_id=request_id):
            response = respond(request)
            _record(request, response.status_code, time.monotonic() - started_s)
        response["X-Request-ID"] = request_id
        return response

    return observed


def _record(request: HttpRequest, status: int, duration_s: float) -> None:
    route = f"/{request.resolver_match.route}" if request.resolver_match else "unmatched"
    if route in _PROBES:
        return
    method = request.method if request.method in _METHODS else "other"
    metrics.REQUESTS.labels(method, route, status).inc()
    metrics.REQUEST_SECONDS.labels(route).observe(duration_s)
    # Reading `request.user` would query a database that may be the very reason for this line.
    user = vars(request).get("user")
    if type(user) is SimpleLazyObject:  # the API has not put its own there
        user = vars(request).get("_cached_user")
    fields = {"method": method, "route": route, "status": status, "duration_ms": round(duration_s * 1000)}
    level = logging.ERROR if status >= 500 else logging.INFO
    log.log(level, "Answered", extra={"fields": fields | {"user_id": getattr(user, "pk", None)}})
