from typing import Any

from django.db import migrations

MEASUREMENTS = ("collective_benchmark", "telemetry", "training_benchmark")


def from_bids(apps: Any, schema_editor: Any) -> None:
    """A stored file is the vendor's whose bid it was read from, or whose opened bid holds the same bytes."""
    item_rows, openings, benchmarks, sent = (
        apps.get_model("procurement", name).objects
        for name in ("ImportItem", "BidOpening", "Benchmark", "SentFile")
    )
    for item in item_rows.filter(state="applied").defer("text", "preview"):
        opened = openings.filter(bid__bidder__rfp=item.rfp_id)
        came_in = opened.filter(batch=item.batch_id) or opened.filter(
            bid__file__sha256__in=[item.sha256, *item.hashes.values()]
        )
        names = benchmarks.filter(rfp=item.rfp_id, sha256=item.sha256).values_list("name", flat=True)
        for file in [item.sha256] if item.kind in MEASUREMENTS else names:
            for opening in came_in:
                sent.get_or_create(rfp_id=item.rfp_id, file=file, vendor=opening.bid.bidder.name)


class Migration(migrations.Migration):
    dependencies = [("procurement", "0002_who_sent_evidence")]

    operations = [migrations.RunPython(from_bids, migrations.RunPython.noop)]
