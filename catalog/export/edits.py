"""Legal's changes to the rules. Each is a new version, and the old one stays."""

from collections import Counter
from typing import Annotated

import yaml
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.utils import timezone

from catalog import followers
from catalog.access import EXPORT_RULES
from catalog.export import pack
from catalog.export.models import RuleVersion, current_pack
from core import audit, jobs
from core.files import attachment
from core.forms.form import Stale
from core.models import Job, User
from tco.case.export_rules import KINDS, Dated, RulePack
from tco.case.rfp import Day
from tco.problems import BadInput, Problem
from tco.records import About, Entered, changed
from tco.words import say

REVIEW_DETERMINATIONS = "procurement.export.reopening.review_all"
REVIEWING = "export rules"
"""The subject of that job."""
Versions = Counter[tuple[str, str]]


class Review(Entered):
    review_by: Annotated[Day, About("Next review by")]


def entry_of(rules: RulePack, kind: str, key: str) -> Dated | None:
    return next((entry for of, entry in rules.entries() if (of, entry.id) == (kind, key)), None)


def version_of(kind: str, key: str) -> int:
    return _versions()[kind, key]


def _versions() -> Versions:
    """By kind and short name. 0 as shipped."""
    return Counter(RuleVersion.objects.values_list("kind", "key"))


def apply_pack(actor: User, changes: RulePack, seen: Versions | None = None, *, warn: bool = False) -> int:
    """All of it or none. Returns how many entries changed. With `warn`, none if it would reopen anything.

    `seen` is read before the rules that `changes` were made from. Each entry takes the number after it,
    so the database refuses one that someone else has changed since.
    """
    EXPORT_RULES.require(actor)
    try:
        with transaction.atomic():
            return _apply(actor, changes, _versions() if seen is None else seen, warn)
    except IntegrityError:
        raise BadInput(
            "", say("Someone changed the same rules just now. Look at them and try again.")
        ) from None


def _apply(actor: User, changes: RulePack, seen: Versions, warn: bool) -> int:
    held = current_pack()
    merged = pack.checked_overlay(held, changes)
    if warn and (count := followers.reopened_by(merged)):
        raise BadInput("", say("Determinations that this would reopen: {0}. Tick the box to go on.", count))
    before = {(kind, entry.id): entry for kind, entry in held.entries()}
    new = [(kind, entry) for kind, entry in changes.entries() if before.get((kind, entry.id)) != entry]
    for kind, entry in new:
        old, place = before.get((kind, entry.id)), f"{kind}.{getattr(changes, kind).index(entry)}"
        if entry.last_checked > max(timezone.localdate(), old.last_checked if old else timezone.localdate()):
            raise BadInput(
                f"{place}.last_checked", say("Is in the future. Give the day that it was checked.")
            )
        row = RuleVersion.objects.create(
            kind=kind, key=entry.id, number=seen[kind, entry.id] + 1, spec=entry.dump(), author=actor
        )
        audit.record(actor, "export.rule_saved", "catalog", row, old and old.dump(), row.spec)
    if new:
        jobs.enqueue(REVIEW_DETERMINATIONS, {}, subject=REVIEWING, actor=actor)
    return len(new)


def save_entry(
    actor: User, kind: str, key: str | None, data: object, version: int | None = None, *, warn: bool = False
) -> Dated:
    """`key` is None for a new entry."""
    EXPORT_RULES.require(actor)
    entry, seen = KINDS[kind].load(data), _versions()
    held = entry_of(current_pack(), kind, entry.id)
    if key is None and held:
        raise BadInput("id", say("There is already an entry called {0}. Choose another name.", entry.id))
    if key not in (None, entry.id):
        raise BadInput("id", say("A short name can't change. Give this entry a last day, and add another."))
    if held and version not in (None, latest := seen[kind, entry.id]):
        raise Stale(held.dump(), latest)
    try:
        apply_pack(actor, RulePack.load({kind: [entry]}), seen, warn=warn)
    except BadInput as error:
        own = (Problem(each.place.removeprefix(f"{kind}.0."), each.message) for each in error.problems)
        raise BadInput.of(own) from None
    return entry


def mark_checked(actor: User, data: object) -> int:
    """Says that every entry which has not ended was checked today."""
    EXPORT_RULES.require(actor)
    today, review_by = timezone.localdate(), Review.load(data).review_by
    if review_by < today:
        raise BadInput("review_by", say("Is in the past. Give a later day."))
    seen = _versions()
    checked: dict[str, list[Dated]] = {kind: [] for kind in KINDS}
    for kind, entry in current_pack().entries():
        if not entry.withdrawn and (entry.effective_until or today) >= today:
            checked[kind].append(changed(entry, last_checked=today, review_by=review_by))
    return apply_pack(actor, RulePack.load(checked), seen)


def review_job() -> Job | None:
    return Job.objects.filter(subject=REVIEWING, state__in=Job.UNFINISHED).last()


def download() -> HttpResponse:
    text = yaml.safe_dump(current_pack().dump(), sort_keys=False, allow_unicode=True, width=110)
    return attachment(text, "export-rules.yaml", "application/yaml")
