from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.published.sweeps import published


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    sweeps = published()
    credits = {sweep.credit: sweep for sweep in sweeps}.values()
    return render(request, "catalog/published.html", {"sweeps": sweeps, "credits": credits})
