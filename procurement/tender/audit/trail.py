"""Reading, filtering and exporting who did what."""

import datetime
import json
from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet
from django.http import HttpResponse

from core import audit, files
from core.forms.changes import Change
from core.models import AuditEvent, User
from core.spreadsheets import csv_bytes
from procurement.models import Rfp
from procurement.records import access
from tco.records import Entered, Text

CATALOG = "catalog"
_COLUMNS = ("event", "time", "who", "action", "subject", "field", "before", "after")


class Filters(Entered):
    who: Text | None = None
    action: Text | None = None
    """Whole, as `offer.revised`, or its first word."""
    subject: Text | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    catalog: bool = False
    """Also the changes to the shared catalog, such as a new export rule."""


def events(actor: User, rfp: Rfp, filters: Filters) -> QuerySet[AuditEvent]:
    """Newest first."""
    access.require(actor, rfp)
    wanted = Q(scope=rfp.scope)
    if filters.catalog:
        wanted |= Q(scope=CATALOG, created_at__gte=rfp.created_at)
    if filters.action:
        wanted &= Q(action=filters.action) | Q(action__startswith=f"{filters.action}.")
    lookups = {
        "actor_name": filters.who,
        "subject__icontains": filters.subject,
        "created_at__date__gte": filters.since,
        "created_at__date__lte": filters.until,
    }
    return AuditEvent.objects.filter(wanted, **{key: value for key, value in lookups.items() if value})


def export(actor: User, rfp: Rfp, rows: QuerySet[AuditEvent], asked: object) -> HttpResponse:
    """`rows` come from `events`, and `asked` is the filters that chose them."""
    content = as_csv(rows.iterator())
    audit.record(actor, "audit.exported", rfp.scope, rfp, after=asked)
    return files.attachment(content, f"audit-{rfp.pk}.csv", "text/csv; charset=utf-8")


def as_csv(rows: Iterable[AuditEvent]) -> bytes:
    """A line for each changed field, since a spreadsheet's cell can't hold a whole offer."""
    lines = (
        [row.pk, row.created_at.isoformat(), row.actor_name, row.action, row.subject, *vars(change).values()]
        for row in rows
        for change in changes(row) or [Change("", "", "")]
    )
    return csv_bytes(_COLUMNS, lines)


def changes(event: AuditEvent) -> list[Change]:
    old, new = dict(_leaves(event.before)), dict(_leaves(event.after))
    return [Change(at, old.get(at, ""), new.get(at, "")) for at in new | old if old.get(at) != new.get(at)]


def _leaves(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves(item, (*path, str(key)))
    elif value not in (None, ""):
        yield ".".join(path) or "value", value if isinstance(value, str) else json.dumps(value)
