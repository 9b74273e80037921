"""A published sweep as an offer's evidence."""

from catalog.published.sweeps import PublishedSweep
from core.models import User
from procurement.models import Offer, Workload
from procurement.records import offers
from procurement.records.benchmarks import write_benchmark
from procurement.records.senders import SHARED, note_senders


def attach_public(actor: User, offer: Offer, workload: Workload, sweep: PublishedSweep) -> Offer:
    """For a service that has already checked the actor."""
    record = sweep.benchmark()
    row = offer.rfp.benchmarks.filter(sha256=record.sha256).first() or write_benchmark(
        actor, offer.rfp, f"public {sweep.id} {record.sha256[:8]}", record, None
    )
    note_senders(offer.rfp, row.name, [SHARED])
    evidence = {
        "file": row.name,
        "where": {"precision": sweep.precision},
        "source": sweep.credit,
        "grade": "independent",
        "run_by": sweep.publisher,
        "run_on": sweep.latest_day.isoformat(),
    }
    return offers.set_evidence(actor, offer, workload, evidence, typed=False)
