from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from core.tables import Column, Table
from procurement.front.search.finding import MOST_CHARACTERS, find
from procurement.records import access
from tco.words import say

_COLUMNS = (
    Column(say("Name"), "name"),
    Column(say("Kind"), "kind", choice=True),
    Column(say("Found in"), lambda found: found.rfp or say("Catalog"), choice=True),
    Column(say("Details"), "detail"),
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("find", "").strip()[:MOST_CHARACTERS]
    table = Table(request, say("Search results"), find(access.actor_of(request), text), _COLUMNS)
    return table.download() or render(request, "procurement/search.html", {"sought": text, "results": table})


urlpatterns = [path("search/", page, name="search")]
