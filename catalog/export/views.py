import datetime
from typing import Any, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from catalog.access import EXPORT_RULES
from catalog.export import edits, pack
from catalog.export.models import RuleVersion, current_pack
from core.forms.changes import changes
from core.forms.form import RecordForm
from core.forms.schema import Layout, control_for, countries
from core.models import User
from core.routes import Routes
from core.tables import Column, Table
from tco.case.export_rules import KINDS, Dated
from tco.export.citations import staleness
from tco.export.classification import classify
from tco.export.decision import CAUTION, decide, finding
from tco.export.transaction import Transaction
from tco.problems import BadInput
from tco.words import say, titled

routes = Routes("export-rules/")
_TITLES = {
    "rules": (say("Rules"), say("Add a rule")),
    "groups": (say("Country groups"), say("Add members to a group")),
    "thresholds": (say("Thresholds"), say("Add a threshold")),
    "listings": (say("Covered ECCNs"), say("Add covered ECCNs")),
    "parts": (say("Vendors' classifications"), say("Add a part")),
}
_DETAILS = {"groups": "countries", "listings": "eccns", "parts": "eccn"}
_COLUMNS = (
    Column(say("What it says"), "entry__title"),
    Column(say("Short name"), "entry__id", shown=False),
    Column(say("Group"), lambda row: getattr(row["entry"], "group", None), shown=False),
    Column(say("Covers"), "covers", shown=False),
    Column(say("Kind"), "kind", choice=True, words={kind: title for kind, (title, _) in _TITLES.items()}),
    Column(say("Citation"), "entry__citation"),
    Column(say("How well it is sourced"), lambda row: titled(row["entry"].status), choice=True, shown=False),
    Column(say("State"), "state", choice=True),
    Column(say("First day in force"), "entry__effective_from", shown=False),
    Column(say("Last day in force"), "entry__effective_until", shown=False),
    Column(say("Checked"), "entry__last_checked"),
    Column(say("Review by"), "entry__review_by"),
)


@routes.get("", "export_rules")
def index(request: HttpRequest) -> HttpResponse:
    try:
        day = datetime.date.fromisoformat(request.GET.get("on") or str(timezone.localdate()))
    except ValueError:
        messages.error(request, say("That is not a date. Write it like 2027-03-15."))
        return redirect("catalog:export_rules")
    rules = current_pack()
    rows = [_row(kind, entry, day) for kind in _TITLES for entry in getattr(rules, kind)]
    rows.sort(key=lambda row: not row["entry"].in_force(day))
    table = Table(request, say("Export rules"), rows, _COLUMNS)
    context = {
        "day": day,
        "today": timezone.localdate(),
        "entries": table,
        "additions": [(kind, add) for kind, (_, add) in _TITLES.items()],
        "job": edits.review_job(),
        "warnings": list(staleness((e for e in (*rules.rules, *rules.groups) if e.in_force(day)), day)),
        "may_edit": EXPORT_RULES.include(request.user),
        "caution": CAUTION,
    }
    return table.download() or render(request, "catalog/export/rules.html", context)


def _row(kind: str, entry: Dated, day: datetime.date) -> dict[str, Any]:
    if entry.in_force(day):
        code, state = "in_force", say("In force")
    elif entry.withdrawn:
        code, state = "withdrawn", say("Withdrawn")
    elif entry.effective_from and day < entry.effective_from:
        code, state = "coming", say("Coming")
    else:
        code, state = "ended", say("Ended")
    covers = getattr(entry, _DETAILS[kind]) if kind in _DETAILS else None
    return {"kind": kind, "entry": entry, "code": code, "state": state, "covers": covers}


@routes.page("ask/", "export_ask")
def ask(request: HttpRequest) -> HttpResponse:
    places = ("destination", "parent_hq", "*_hqs.[*]", "*countries.[*]")
    layout = Layout(choices=dict.fromkeys(places, countries()))
    form = RecordForm(request, Transaction, {"date": str(timezone.localdate())}, layout=layout)
    context: dict[str, Any] = {"form": form, "caution": CAUTION}
    if deal := form.submit(lambda data, _: Transaction.load(data)):
        rules = current_pack()
        decision, chip = decide(rules, deal), deal.tpp and classify(rules, deal)
        context |= {"decision": decision, "finding": finding(decision), "chip": chip}
    return render(request, "catalog/export/ask.html", context)


@routes.page("new/<slug:kind>/", "export_entry_new")
@routes.page("entries/<slug:kind>/<str:key>/", "export_entry")
def entry(request: HttpRequest, kind: str, key: str | None = None) -> HttpResponse:
    actor = cast(User, request.user)
    if key is None or request.method == "POST":
        EXPORT_RULES.require(actor)
    held = edits.entry_of(current_pack(), kind, key or "")
    if kind not in KINDS or (key and held is None):
        raise Http404
    data = held.dump() if held else {"last_checked": str(timezone.localdate())}
    form = RecordForm(request, KINDS[kind], data, version=edits.version_of(kind, key or ""))
    warn = "reopen" not in request.POST
    if form.submit(lambda typed, version: edits.save_entry(actor, kind, key, typed, version, warn=warn)):
        messages.success(request, say("Saved."))
        return redirect("catalog:export_rules")
    control, shipped = control_for(KINDS[kind], Layout()), edits.entry_of(pack.shipped(), kind, key or "")
    history, before = [], shipped.dump() if shipped else {}
    for row in RuleVersion.objects.filter(kind=kind, key=key or "").select_related("author"):
        history.append((row, changes(control, before, row.spec)))
        before = row.spec
    context = {
        "heading": held.title if held else _TITLES[kind][1],
        "form": form if EXPORT_RULES.include(actor) else None,
        "facts": list(control.facts((), data)),
        "history": history[::-1],
        "last_fields": "catalog/export/reopen.html",
    }
    return render(request, "catalog/export/entry.html", context)


@routes.page("review/", "export_review")
def review(request: HttpRequest) -> HttpResponse:
    actor = EXPORT_RULES.require(request.user)
    form = RecordForm(request, edits.Review)
    done = say("The rules are marked as checked today.")
    if form.submit(lambda data, _: edits.mark_checked(actor, data), done) is not None:
        return redirect("catalog:export_rules")
    context = {"heading": say("Mark every rule as checked today"), "form": form}
    return render(request, "catalog/export/entry.html", context)


@routes.post("import/", "export_import")
def import_pack(request: HttpRequest) -> HttpResponse:
    actor = EXPORT_RULES.require(request.user)
    try:
        file = next(iter(request.FILES.getlist("pack")), None)
        if file is None:
            raise BadInput("", say("Choose a rule pack."))
        rules = pack.read_pack(file.name or "pack", file.read(pack.MAX_PACK_BYTES + 1))
        count = edits.apply_pack(actor, rules, warn="reopen" not in request.POST)
        messages.success(request, say("The pack is imported. Entries added or changed: {0}.", count))
    except BadInput as error:
        for problem in error.problems[:10]:
            messages.error(request, say("Nothing was changed. {0}", problem))
    return redirect("catalog:export_rules")


@routes.get("pack.yaml", "export_pack")
def download(request: HttpRequest) -> HttpResponse:
    return edits.download()
