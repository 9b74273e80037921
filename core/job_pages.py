from typing import cast

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from core import jobs
from core.models import Job, User


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    jobs.cancel_as(cast(User, request.user), get_object_or_404(Job, pk=pk))
    back = request.POST.get("next", "")
    ours = back.isprintable() and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return HttpResponseRedirect(back if ours else "/")
