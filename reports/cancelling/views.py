from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from core.models import Job
from procurement import access
from reports.cancelling import service


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    service.cancel(access.actor_of(request), get_object_or_404(Job, pk=pk))
    back = request.POST.get("next", "")
    ours = back.isprintable() and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return HttpResponseRedirect(back if ours else "/")
