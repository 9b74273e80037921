"""An offer's revisions: what each one changed, and each one whole."""

from dataclasses import replace
from itertools import zip_longest

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from core.forms.versions import revision_changes
from procurement.intake.receipts.rounds import authorship, vendors_revisions
from procurement.records import access
from procurement.web.pages import facts_of, layout_for, rfp_page
from tco import case


def history(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    """With `?revision=`, that one whole. The first is shown whole in the list too."""
    rfp = access.rfp_for(request.user, pk)
    offer = get_object_or_404(rfp.offers, pk=item)
    revisions, wanted = list(offer.revisions.select_related("author")), request.GET.get("revision")
    shown = [
        (new, old) for new, old in zip_longest(revisions, revisions[1:]) if wanted in (None, str(new.number))
    ]
    if not shown:
        raise Http404
    layout = replace(layout_for(rfp), with_hidden=True)
    uses = vendors_revisions(rfp)
    rows = [
        {
            "revision": new,
            **authorship(new, uses.get(new.pk), rfp.currency),
            "changes": revision_changes(old.spec, new.spec, rfp.currency) if old else [],
            "facts": facts_of(case.Offer, new.spec, layout) if wanted or not old else None,
        }
        for new, old in shown
    ]
    return rfp_page(
        request, rfp, "procurement/history.html", "offers", offer=offer, rows=rows, whole=bool(wanted)
    )
