"""What a visitor is told while the file store is full or out of reach."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from core.api.errors import error_body
from core.storage import StorageUnavailable

log = logging.getLogger(__name__)


class StorageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, StorageUnavailable):
            return None
        log.error("%s", error)
        if request.path.startswith("/api/"):
            return JsonResponse(error_body("storage_unavailable", error), status=503)
        return render(request, "503.html", status=503)
