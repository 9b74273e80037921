from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from core.forms.form import RecordForm
from procurement.intake.senders import service
from procurement.records import access
from procurement.records.senders import Whose, vendor_names
from procurement.web.pages import attempt, editable_rfp, form_page, layout_for
from tco.words import say


def sender(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    benchmark = get_object_or_404(rfp.benchmarks.defer("text"), pk=item)
    row = rfp.sent_files.filter(file=benchmark.name).first()
    said = {} if row is None else {"sent_by": row.vendor} if row.vendor else {"shared": True}
    layout = replace(layout_for(rfp), suggestions={"sent_by": vendor_names(rfp)})
    form = RecordForm(request, Whose, said, layout=layout)
    if form.submit(lambda data, _: service.set_sender(access.actor_of(request), benchmark, data)):
        messages.success(request, say("It is recorded."))
        return redirect(benchmark)
    texts = {"heading": say("Who sent {0}?", benchmark), "cancel_url": benchmark.get_absolute_url()}
    return form_page(request, rfp, form, "benchmarks", **texts)


@require_POST
def take_off(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer, actor = get_object_or_404(editable_rfp(request, pk).offers, pk=item), access.actor_of(request)
    attempt(request, lambda: service.take_rival_evidence_off(actor, offer), say("The evidence is taken off."))
    return redirect(offer)


urlpatterns = [
    path("rfps/<int:pk>/benchmarks/<int:item>/sender/", sender, name="benchmark_sender"),
    path("rfps/<int:pk>/offers/<int:item>/rival-evidence/remove/", take_off, name="rival_evidence"),
]
