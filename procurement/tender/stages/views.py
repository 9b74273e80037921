"""The Stages page."""

from itertools import pairwise

from django.http import HttpResponse, QueryDict
from django.utils import timezone

from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.forms.versions import rule_changes
from procurement.records import access
from procurement.records.rules import digest_of, rules_of
from procurement.tender.stages import actions, packs
from procurement.web.visits import RFP, Routes, Visit
from tco.records import About
from tco.words import say

routes = Routes(RFP, "stages")


def _page(visit: Visit, refused: dict[str, RecordForm]) -> HttpResponse:
    """A refused action keeps its form and what was typed in it, even if it is no longer on offer."""
    rfp = visit.rfp
    versions = list(rfp.rules_versions.select_related("author", "pack"))
    rules = rules_of(rfp) if rfp.amending else None
    forms = [
        (name, action, refused.get(name) or _form(visit, name, QueryDict()))
        for name, action in actions.ACTIONS.items()
        if name in refused or action.offered(rfp)
    ]
    differences = [[], *(rule_changes(old.rules, new.rules) for old, new in pairwise(versions))]
    jobs = {job.payload["version"]: job for job in packs.jobs_of(rfp)}
    shown = [(one, changes, jobs.get(one.pk)) for one, changes in zip(versions, differences, strict=False)]
    return visit.page(
        "stages/page.html",
        forms=forms,
        refused=refused,
        seen=digest_of(rfp) if rules else "",
        versions=shown[::-1],
        pending=rule_changes(versions[-1].rules, rules) if rules else [],
        stage_changes=rfp.stage_changes.select_related("author"),
        deadlines=rfp.deadlines.select_related("author"),
    )


@routes.page("stages/", "stages", sends=access.EDITORS)
def page(visit: Visit) -> HttpResponse:
    actor, rfp, asked = visit.actor, visit.rfp, visit.typed("action")
    if asked not in actions.ACTIONS:
        if visit.posting:
            visit.attempt(lambda: actions.perform(actor, rfp, asked, {}))
        return _page(visit, {})
    form = _form(visit, asked, visit.request.POST)
    seen = {"seen": visit.typed("seen")} if "seen" in actions.ACTIONS[asked].fields else {}
    if form.submit(lambda data, _: actions.perform(actor, rfp, asked, data | seen)):
        return visit.leave()
    rfp.refresh_from_db()
    return _page(visit, {asked: form})


def _form(visit: Visit, name: str, sent: QueryDict) -> RecordForm:
    due = About("Bids due", help=say("Time zone: {0}.", timezone.get_current_timezone_name()))
    unasked = list(actions.Details.model_fields.keys() - actions.ACTIONS[name].fields)
    layout = Layout(without=unasked, ticks=["sealed"], labels={"due_at": due})
    proposed = {"reason": visit.rfp.amending} if name == "publish_amendment" else {}
    return RecordForm(visit.request, actions.Details, proposed, layout=layout, sent=sent, ids=name)


@routes.get("rules/<int:item>/pack/", "pack")
def pack(visit: Visit) -> HttpResponse:
    return packs.download(visit.rfp, visit.item or 0)
