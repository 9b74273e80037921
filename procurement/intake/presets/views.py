from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils import timezone

from catalog.shapes import builtin_names
from core.forms.form import RecordForm
from procurement.intake.presets import library, matching, service
from procurement.intake.presets.gaps import Gaps, fill_gaps
from procurement.intake.presets.questions import STARTS, Copying
from procurement.intake.presets.showing import assumed_rows
from procurement.records import access
from procurement.records.offers import unpriced
from procurement.web.pages import attempt, editable_rfp, form_page, layout_for, rfp_page
from tco.words import say

_MONEY = say("Currency, horizon and discount rate")


def choose(request: HttpRequest) -> HttpResponse:
    access.require_creator(access.actor_of(request))
    return render(request, "procurement/presets/choose.html", {"presets": library.WORKLOADS.values()})


def start(request: HttpRequest, work: str) -> HttpResponse:
    actor = access.actor_of(request)
    access.require_creator(actor)
    if (preset := library.WORKLOADS.get(work)) is None:
        raise Http404
    layout, sites = layout_for(None), library.SITES.values()
    layout = replace(
        layout,
        choices={**layout.choices, "site": [(site.id, site.title) for site in sites]},
        suggestions={"model": [(name, name) for name in builtin_names()]},
        folds=dict.fromkeys(("currency", "usd_rate", "months", "discount_rate"), _MONEY),
    )
    form = RecordForm(request, STARTS[preset.stated["kind"]], {"work": work}, layout=layout)
    if rfp := form.submit(lambda data, _: service.start_rfp(actor, data | {"work": work})):
        return redirect(rfp)
    context = {"preset": preset, "form": form, "rows": assumed_rows(preset, library.TERMS)}
    context["sites"] = [(site, assumed_rows(site)) for site in sites]
    return render(request, "procurement/presets/start.html", context)


def copy(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    access.require_creator(actor)
    proposed = {
        "title": rfp.title,
        "as_of": timezone.localdate().isoformat(),
        "start": rfp.record().start.isoformat(),
    }
    form = RecordForm(request, Copying, proposed)
    if made := form.submit(lambda data, _: service.copy_rfp(actor, rfp, data)):
        messages.success(request, say("This is the copy. You are its only member. Check its exchange rates."))
        return redirect(made)
    return form_page(
        request,
        rfp,
        form,
        "overview",
        heading=say("Copy this RFP"),
        intro=say(
            "The copy is a draft with the same terms, workloads and sites. Members, bids, results, "
            "legal's decisions and sign-offs stay behind."
        ),
        submit_label=say("Make the copy"),
        cancel_url=rfp.get_absolute_url(),
    )


def match(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    if request.method == "POST":
        answers = {name: request.POST.get(name) or None for name in ("workload", "precision")}
        done = say("The benchmarks are attached as evidence.")
        attached = attempt(request, lambda: matching.attach(access.actor_of(request), rfp, answers), done)
        return redirect(rfp if attached else reverse("procurement:match", args=[pk]))
    asked = request.GET.get("precision")
    precision = asked if asked in matching.PRECISIONS else None
    proposals = matching.proposals(rfp, precision)
    return rfp_page(request, rfp, "procurement/presets/match.html", "benchmarks", proposals=proposals)


def gaps(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    offer = get_object_or_404(rfp.offers, pk=item)
    if not (missing := unpriced(offer)):
        messages.info(request, say("This offer leaves nothing out."))
        return redirect(offer)
    covered = [name for name in Gaps.model_fields if name not in missing]
    form = RecordForm(request, Gaps, layout=replace(layout_for(rfp), without=covered))
    if form.submit(lambda data, _: fill_gaps(access.actor_of(request), offer, data)):
        messages.success(request, say("The offer {0} is saved.", offer))
        return redirect(rfp)
    return form_page(
        request,
        rfp,
        form,
        "offers",
        heading=say("What {0} leaves out", offer),
        intro=say(
            "A cost that is missing never counts as zero. Estimate each for the whole order, or say "
            "that the price includes it or that you don't need it."
        ),
        cancel_url=rfp.get_absolute_url(),
    )


urlpatterns = [
    path("rfps/start/", choose, name="start"),
    path("rfps/start/<slug:work>/", start, name="start_with"),
    path("rfps/<int:pk>/copy/", copy, name="rfp_copy"),
    path("rfps/<int:pk>/matches/", match, name="match"),
    path("rfps/<int:pk>/offers/<int:item>/gaps/", gaps, name="offer_gaps"),
]
