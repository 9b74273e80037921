from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.http import Http404, HttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter

from catalog.access import EXPORT_RULES
from catalog.export import edits
from catalog.export.models import RuleVersion, current_pack
from core.api import filters
from core.api.endpoint import Endpoint, Json
from core.api.shapes import FILE, Meta, Page, describe, shape, shown
from tco.case.export_rules import KINDS, Dated, RulePack
from tco.export.questions import answers

Changed = shape("RulesChanged", changed=int)
AnyEntry = reduce(or_, KINDS.values())
EntryShown = reduce(or_, (shape(f"{kind.__name__}Shown", kind, meta=Meta) for kind in KINDS.values()))
_KIND = [OpenApiParameter("kind", location="path", enum=list(KINDS))]

MAX_QUESTIONS = 200


class Rules(Endpoint, at="export-rules/", name="api-export-rules"):
    @describe(RulePack)
    def get(self) -> Json:
        """The rule pack, with the entries of every date."""
        return current_pack().dump()

    @describe(Changed, takes=RulePack)
    def post(self) -> Json:
        """A rule pack. Each entry is added, or replaces the one with its `id`."""
        EXPORT_RULES.require(self.actor)
        return {"changed": edits.apply_pack(self.actor, RulePack.load(self.request.data))}


Version = shape("RuleVersion", kind=str, key=str, number=int, spec=Any, author=str, created_at=datetime)


class History(Endpoint, at="export-rules/history/", name="api-export-history"):
    filters = {"kind": filters.choice("kind", KINDS), "key": filters.exact("key")}

    @describe(Page(Version))
    def get(self) -> Json:
        rows = RuleVersion.objects.select_related("author").order_by("-id")
        return self.page(rows, lambda row: shown(Version, row, author=str(row.author)))


class PackFile(Endpoint, at="export-rules/file/", name="api-export-pack"):
    @describe(FILE)
    def get(self) -> HttpResponse:
        """The rule pack as YAML."""
        return edits.download()


class Review(Endpoint, at="export-rules/review/", name="api-export-review"):
    @describe(Changed, takes=edits.Review)
    def post(self) -> Json:
        """Marks every entry that has not ended as checked today."""
        return {"changed": edits.mark_checked(self.actor, self.request.data)}


class Entry(Endpoint, at="export-rules/entries/<slug:kind>/<str:key>/", name="api-export-entry"):
    def held(self, kind: str, key: str) -> Dated:
        if (entry := edits.entry_of(current_pack(), kind, key)) is None:
            raise Http404
        return entry

    def show(self, kind: str, key: str) -> Json:
        meta = {"url": self.link("api-export-entry", kind, key), "version": edits.version_of(kind, key)}
        return self.held(kind, key).dump() | {"meta": meta}

    @describe(EntryShown, parameters=_KIND)
    def get(self, kind: str, key: str) -> Json:
        return self.show(kind, key)

    @describe(EntryShown, takes=AnyEntry, parameters=_KIND)
    def put(self, kind: str, key: str) -> Json:
        EXPORT_RULES.require(self.actor)
        version = edits.version_of(kind, key)
        edits.save_entry(self.actor, kind, key, *self.edit(self.held(kind, key).dump(), version))
        return self.show(kind, key)

    patch = put


class Check(Endpoint, at="export-check/", name="api-export-check"):
    @describe(list[Json], takes=list[Json])
    def post(self) -> object:
        """As `quotient export-check`, by this deployment's rules."""
        return answers(current_pack(), self.request.data, timezone.localdate(), MAX_QUESTIONS)
