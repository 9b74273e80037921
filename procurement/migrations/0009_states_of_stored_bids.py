from collections import defaultdict
from typing import Any

from django.db import migrations

from core.append_only import remove_triggers


def imported_files(apps: Any, schema_editor: Any) -> None:
    """A file is imported if all that it held was applied. One that was only opened stays waiting."""
    bids, items, decisions = (
        apps.get_model("procurement", name).objects for name in ("Bid", "ImportItem", "BidDecision")
    )
    for bid in bids.select_related("bidder", "file"):
        applied = items.filter(rfp=bid.bidder.rfp_id, state="applied").defer("text", "preview")
        batches = [opening.batch for opening in bid.openings.exclude(batch=None)]
        own = applied.filter(batch__in=batches).values("sha256")
        whole = [
            batch
            for batch in batches
            if batch.items.exists()
            and not (batch.problems or batch.skipped or batch.items.exclude(sha256__in=own).exists())
        ]
        # Downloaded, and then sent through the import page. A quote that was read so has no offer on record.
        by_hand = applied.filter(batch__created_at__gte=bid.received_at).exclude(kind="quote")
        whole += [item.batch for item in by_hand if bid.file.sha256 in item.hashes.values()]
        if whole:
            batch = whole[0]
            decisions.create(
                bid=bid, state="imported", author_id=batch.created_by_id, created_at=batch.created_at
            )


def vendors_revisions(apps: Any, schema_editor: Any) -> None:
    """An import that changed nothing pointed at the newest revision, even if the buyer had made that."""
    uses, revisions = (apps.get_model("procurement", name).objects for name in ("BidUse", "OfferRevision"))
    remove_triggers(schema_editor.connection.alias)
    seen = set()
    for use in uses.select_related("revision").order_by("id"):
        revision = use.revision
        before = revisions.filter(offer=revision.offer_id, number=revision.number - 1).first()
        if revision.pk not in seen and _documents(revision) - _documents(before):
            uses.filter(pk=use.pk).update(by_vendor=True)
        seen.add(revision.pk)


def _documents(revision: Any) -> set[str]:
    response = (revision.spec.get("response") if revision else None) or {}
    return {one["sha256"] for one in response.get("documents", ())}


def shown_scores(apps: Any, schema_editor: Any) -> None:
    """Scores were shown as soon as nobody was awaited."""
    marks, seats, agreements, showings = (
        apps.get_model("procurement", name).objects for name in ("Mark", "Seat", "Agreement", "Showing")
    )
    given = defaultdict(list)
    for mark in marks.select_related("offer__current").order_by("id"):
        given[mark.offer, mark.criterion, mark.basis].append(mark.by_id)
    for (offer, criterion, basis), scorers in given.items():
        question, vendor = (
            {"offer": offer, "criterion": criterion, "basis": basis},
            offer.current.spec["vendor"],
        )
        awaited = [
            seat
            for seat in seats.filter(rfp=offer.rfp_id, active=True).exclude(user__in=scorers)
            if vendor.casefold() not in map(str.casefold, seat.conflicts)
        ]
        if not awaited or agreements.filter(**question).exists():
            showings.create(scorers=scorers, **question)


class Migration(migrations.Migration):
    dependencies = [("procurement", "0008_bids_accounted_for")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (vendors_revisions, imported_files, shown_scores)
    ]
