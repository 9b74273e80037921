from django.http import HttpResponse

from core.tables import Column, Table
from procurement.front.search.finding import MOST_CHARACTERS, find
from procurement.web.visits import Routes, Visit
from tco.words import say

_COLUMNS = (
    Column(say("Name"), "name"),
    Column(say("Kind"), "kind", choice=True),
    Column(say("Found in"), lambda found: found.rfp or say("Catalog"), choice=True),
    Column(say("Details"), "detail"),
)


@Routes().get("search/", "search")
def page(visit: Visit) -> HttpResponse:
    text = visit.request.GET.get("find", "").strip()[:MOST_CHARACTERS]
    table = Table(visit.request, say("Search results"), find(visit.actor, text), _COLUMNS)
    return visit.page("search.html", sought=text, results=table)
