from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils import timezone

from catalog.shapes import builtin_names
from core.forms.form import RecordForm
from procurement.intake.presets import library, matching, service
from procurement.intake.presets.gaps import Gaps, fill_gaps
from procurement.intake.presets.library import assumed_rows
from procurement.intake.presets.questions import STARTS, Copying
from procurement.records import access
from procurement.records.offers import unpriced
from procurement.web.pages import layout_for
from procurement.web.visits import RFP, Routes, Visit
from tco.words import say

starting, routes = Routes("rfps/start/"), Routes(RFP, "overview", "rfp")
_MONEY = say("Dollar rate, horizon and discount rate")


@starting.page("", "start")
def choose(visit: Visit) -> HttpResponse:
    access.require_creator(visit.actor)
    return visit.page("presets/choose.html", presets=library.WORKLOADS.values())


@starting.page("<slug:work>/", "start_with")
def start(visit: Visit, work: str) -> HttpResponse:
    access.require_creator(visit.actor)
    if (preset := library.WORKLOADS.get(work)) is None:
        raise Http404
    layout, sites = layout_for(None), library.SITES.values()
    layout = replace(
        layout,
        choices={**layout.choices, "site": [(site.id, site.title) for site in sites]},
        suggestions={"model": [(name, name) for name in builtin_names()]},
        folds=dict.fromkeys(("usd_rate", "months", "discount_rate"), _MONEY),
    )
    form = RecordForm(visit.request, STARTS[preset.stated["kind"]], {"work": work}, layout=layout)
    if rfp := form.submit(lambda data, _: service.start_rfp(visit.actor, data | {"work": work})):
        to_sheet = visit.typed("then") == "sheet"
        return visit.leave(to=reverse("procurement:sheet", args=[rfp.pk]) if to_sheet else rfp)
    rows, places = assumed_rows(preset, library.TERMS), [(site, assumed_rows(site)) for site in sites]
    return visit.page("presets/start.html", preset=preset, form=form, rows=rows, sites=places)


@routes.form("copy/", "rfp_copy")
def copy(visit: Visit) -> HttpResponse:
    access.require_creator(visit.actor)
    today, start = timezone.localdate().isoformat(), visit.rfp.record().start.isoformat()
    form = RecordForm(visit.request, Copying, {"title": visit.rfp.title, "as_of": today, "start": start})
    if made := form.submit(lambda data, _: service.copy_rfp(visit.actor, visit.rfp, data)):
        return visit.leave(say("This is the copy. You are its only member. Check its exchange rates."), made)
    intro = say(
        "The copy is a draft with the same terms, workloads and sites. Members, bids, results, "
        "legal's decisions and sign-offs stay behind."
    )
    return visit.form_page(form, say("Copy this RFP"), intro, submit_label=say("Make the copy"))


@Routes(RFP, "benchmarks", "match").form("matches/", "match")
def match(visit: Visit) -> HttpResponse:
    if visit.posting:
        answers = {name: visit.typed(name) or None for name in ("workload", "precision")}
        if visit.attempt(lambda: matching.attach(visit.actor, visit.rfp, answers)):
            return visit.leave(say("The benchmarks are attached as evidence."), visit.rfp)
        return visit.leave()
    asked = visit.request.GET.get("precision")
    proposals = matching.proposals(visit.rfp, asked if asked in matching.PRECISIONS else None)
    return visit.page("presets/match.html", proposals=proposals)


@Routes(RFP, "offers", "rfp").form("offers/<int:item>/gaps/", "offer_gaps")
def gaps(visit: Visit) -> HttpResponse:
    offer = visit.offer
    if not (missing := unpriced(offer)):
        messages.info(visit.request, say("This offer leaves nothing out."))
        return visit.leave(to=offer)
    form = visit.form(Gaps, without=[name for name in Gaps.model_fields if name not in missing])
    if form.submit(lambda data, _: fill_gaps(visit.actor, offer, data)):
        return visit.leave(say("The offer {0} is saved.", offer))
    intro = say(
        "A cost that is missing never counts as zero. Estimate each for the whole order, or say "
        "that the price includes it or that you don't need it."
    )
    return visit.form_page(form, say("What {0} leaves out", offer), intro)
