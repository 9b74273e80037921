from django.http import HttpResponse

from procurement.intake.senders import service
from procurement.records.senders import Whose, vendor_names
from procurement.web.visits import OFFER, RFP, Routes, Visit
from tco.words import say


@Routes(f"{RFP}benchmarks/<int:item>/", "benchmarks", "benchmark").form("sender/", "benchmark_sender")
def sender(visit: Visit) -> HttpResponse:
    benchmark = visit.row(visit.rfp.benchmarks.defer("text"))
    row = visit.rfp.sent_files.filter(file=benchmark.name).first()
    said = {} if row is None else {"sent_by": row.vendor} if row.vendor else {"shared": True}
    form = visit.form(Whose, said, suggestions={"sent_by": vendor_names(visit.rfp)})
    if form.submit(lambda data, _: service.set_sender(visit.actor, benchmark, data)):
        return visit.leave(say("It is recorded."))
    return visit.form_page(form, say("Who sent {0}?", benchmark))


@Routes(OFFER, home="offer").button("rival-evidence/remove/", "rival_evidence")
def take_off(visit: Visit) -> str:
    service.take_rival_evidence_off(visit.actor, visit.offer)
    return say("The evidence is taken off.")
