from itertools import zip_longest

from django.http import HttpRequest, HttpResponse

from core.routes import Routes
from core.spreadsheets import csv_download
from procurement import evaluations
from procurement.records import access
from procurement.tender.signoff.awarded import as_awarded, award_on
from procurement.web.pages import layout_for, rfp_page
from reports.cells import Cells
from reports.rendering import for_page
from reports.side_by_side import comparison
from reports.views import figures_url
from tco.recommendation import recommended_first
from tco.results import Result
from tco.words import say

routes = Routes()
MOST_OFFERS = 6
OFFERS_AT_FIRST = 3


def _best_first(result: Result) -> list[str]:
    """Each workload's recommended offer, then each one's second, and so on."""
    rows = zip_longest(*(recommended_first(result, workload) for workload in result.headlines))
    return [option.offer for row in rows for option in row if option]


@routes.get("rfps/<int:pk>/side-by-side/", "side_by_side")
def page(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    evaluation = evaluations.latest_finished(rfp)
    offers, asked = list(rfp.offers.filter(withdrawn=False)), request.GET.getlist("offer")
    ticked, cells = [offer for offer in offers if offer.key in asked], None
    if evaluation and (result := evaluation.skimmed_result()):
        cells = Cells(evaluation.case(), as_awarded(result, award_on(evaluation), evaluation))
    leaders = _best_first(cells.result) if cells else []
    best_first = sorted(offers, key=lambda offer: [*leaders, offer.key].index(offer.key))
    chosen = ticked[:MOST_OFFERS] or best_first[:OFFERS_AT_FIRST]
    keys = [offer.key for offer in chosen]
    terms = list(comparison.terms(chosen, layout_for(rfp))) if chosen else []
    results = list(comparison.results(cells, keys)) if cells else []
    if "differences" in request.GET and len(chosen) > 1:
        terms, results = ([t for t in map(comparison.differing, each) if t.rows] for each in (terms, results))
    if request.GET.get("export") == "csv":
        parts = [(str(evaluation), table) for table in results]
        parts += [(say("As stated today"), table) for table in terms]
        rows = ([part, t.caption, *map(comparison.text_of, row)] for part, t in parts for row in t.rows)
        return csv_download("side-by-side.csv", [say("Source"), say("Part"), say("Item"), *keys], rows)
    return rfp_page(
        request,
        rfp,
        "reports/side_by_side.html",
        "offers",
        offers=offers,
        chosen=chosen,
        too_many=len(ticked) > MOST_OFFERS,
        most=MOST_OFFERS,
        evaluation=evaluation,
        outdated=evaluation and not evaluations.is_current(evaluation),
        figures_url=evaluation and figures_url(evaluation),
        results=for_page(results),
        terms=for_page(terms),
    )
