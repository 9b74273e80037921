from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.http import Http404, HttpResponse

from core.models import Job
from procurement import evaluations
from procurement.front.asks import service as asks
from procurement.front.sheet import arrivals, cells, service
from procurement.front.sheet.standing import Standing, standing_of
from procurement.intake.imports.incoming import sent_files
from procurement.intake.imports.service import start_import
from procurement.intake.presets import matching
from procurement.models import Rfp
from procurement.records import access
from procurement.records.senders import vendor_names
from procurement.web.visits import RFP, Routes, Visit
from tco.problems import BadInput
from tco.words import say


@Routes(RFP, "sheet").page("sheet/", "sheet", sends=access.EDITORS)
def sheet(visit: Visit) -> HttpResponse:
    if visit.posting:
        act = _ACTS.get(visit.typed("do"), _drop)
        done = visit.attempt(lambda: act(visit))
        if done and act is not _drop:
            evaluations.keep_up(visit.actor, visit.rfp)
        return visit.leave(done or "")
    rfp = visit.rfp
    # Jobs are looked at before what they make, so that one which ends meanwhile is still followed.
    reading = list(rfp.imports.filter(job__state__in=Job.UNFINISHED).values_list("pk", flat=True))
    standing = standing_of(rfp)
    job = standing.evaluation.job if standing.evaluation else None
    progress = f"{reading} {job and (job.pk, job.finished)} {bool(standing.lots)}"
    if visit.request.GET.get("since") == progress:
        return HttpResponse(status=204)
    may_edit = access.role_in(visit.actor, rfp) in access.EDITORS
    columns = cells.columns_of(list(rfp.offers.filter(withdrawn=False)))
    waiting = arrivals.waiting(visit.actor, rfp, may_edit)
    running = job is not None and not job.finished
    senders = [name for name, _ in vendor_names(rfp)]
    senders += [each.draft.terms.vendor for each in waiting if each.draft and each.draft.terms.vendor]
    proposals = matching.proposals(rfp)
    return visit.page(
        "sheet/page.html",
        columns=columns,
        groups=[
            (say("Prices"), list(cells.cost_rows(columns, rfp.currency))),
            (say("Terms"), list(cells.term_rows(columns))),
        ],
        evidence=list(_evidence(rfp, columns, proposals)),
        proposals=[each for each in proposals if each.found],
        evaluation=standing.evaluation,
        ranks=[
            (lot, [[x for x in lot.rows if x.offer == c.offer.key] for c in columns]) for lot in standing.lots
        ],
        asks=_asks(standing, columns),
        running=running,
        reading=reading,
        progress=progress,
        waiting=waiting,
        senders=list(dict.fromkeys(senders)),
        shared=arrivals.SHARED,
        last_import=rfp.imports.select_related("job").first(),
        needs_site=any(c.offer.spec["kind"] == "purchase" for c in columns) and not rfp.sites.exists(),
    )


def _asks(standing: Standing, columns: Sequence[cells.Column]) -> list[tuple[cells.Column, list[Any]]]:
    """A cost that is missing shows in its own cell."""
    rows = [(c, [x for x in standing.asks.get(c.offer.key, ()) if x.ask.topic != "costs"]) for c in columns]
    return rows if any(own for _, own in rows) else []


def _evidence(
    rfp: Rfp, columns: Sequence[cells.Column], proposals: Sequence[matching.Proposal]
) -> Iterator[tuple[Any, list[dict[str, Any]]]]:
    matches = {(each.workload.key, match.offer.pk): match for each in proposals for match in each.matches}
    for workload in rfp.workloads.all():
        row = []
        for column in columns:
            stated = column.offer.spec.get("evidence", {}).get(workload.key)
            named = [stated.get("file"), *stated.get("files", ())] if stated else []
            match = matches.get((workload.key, column.offer.pk))
            row.append({"column": column, "stated": stated, "files": [*filter(None, named)], "match": match})
        yield workload, row


def _number(visit: Visit, name: str) -> int:
    if not (text := visit.typed(name)).isdecimal() or len(text) > 18:
        raise Http404
    return int(text)


def _typed(visit: Visit) -> dict[str, str]:
    return {name: visit.typed(name) for name in visit.request.POST}


def _drop(visit: Visit) -> str:
    start_import(visit.actor, visit.rfp, sent_files(visit.request))
    return say("The files are being read")


def _take_in(visit: Visit) -> str:
    item = visit.row(visit.rfp.import_items, _number(visit, "item"))
    arrivals.take_in(visit.actor, item, _typed(visit))
    return say("{0} is in the sheet.", item)


def _edit(visit: Visit) -> str:
    offer = visit.row(visit.rfp.offers, _number(visit, "offer"))
    try:
        saved = service.edit_cell(visit.actor, offer, visit.typed("row"), visit.typed("seen"), _typed(visit))
    except BadInput as error:
        # The cell is the place, and a field's path would mean nothing to its reader.
        raise BadInput("", error.problems[0].message) from None
    same = saved.version == offer.version
    return say("Nothing had changed.") if same else say("Saved as revision {0}.", saved.version)


def _match(visit: Visit) -> str:
    matching.attach(visit.actor, visit.rfp, {x: visit.typed(x) or None for x in ("workload", "precision")})
    return say("The benchmarks are attached as evidence.")


def _answer(visit: Visit) -> str:
    evaluation = visit.row(visit.rfp.evaluations, _number(visit, "evaluation"))
    asks.answer(visit.actor, evaluation, {x: visit.typed(x) or None for x in asks.Reply.model_fields})
    return say("The answer is saved.")


def _rank(visit: Visit) -> str:
    return say("{0} is under way.", evaluations.start_evaluation(visit.actor, visit.rfp))


_ACTS: dict[str, Callable[[Visit], str]] = {
    "take": _take_in,
    "edit": _edit,
    "match": _match,
    "answer": _answer,
    "rank": _rank,
}
