"""An RFP's first page: the answer if there is one, and otherwise what to do next."""

from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from core.models import JobState
from procurement import access, evaluations
from procurement.models import Rfp
from procurement.rfps import Terms
from procurement.views.common import facts_of, layout_for, rfp_page
from tco.gates.questions import OWNERS, Question, open_questions
from tco.results import GATES, Option, Result


@dataclass(frozen=True)
class Task:
    title: str
    detail: str
    url: str
    done: bool


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    finished = evaluations.latest_finished(rfp)
    result = finished.result() if finished else None
    newest = rfp.evaluations.select_related("job").defer("case_json").first()
    tasks = _tasks(rfp)
    return rfp_page(
        request,
        rfp,
        "procurement/overview.html",
        "overview",
        evaluation=finished,
        lots=_lots(result) if result else [],
        gates=GATES,
        questions=_questions(result) if result else [],
        currency=result.currency if result else "",
        out_of_date=finished and not evaluations.is_current(finished),
        pending=newest if newest and newest.job.state not in (JobState.DONE, JobState.CANCELLED) else None,
        tasks=tasks,
        all_done=all(task.done for task in tasks),
        can_start=rfp.workloads.exists() and rfp.offers.filter(withdrawn=False).exists(),
        facts=[
            replace(fact, labels=fact.labels[1:]) if fact.section == "Terms" else fact
            for fact in facts_of(Terms, rfp.terms, layout_for(None))
        ],
    )


def _lots(result: Result) -> list[dict[str, Any]]:
    positions = {id(option): position for position, option in enumerate(result.options)}
    return [
        {
            "workload": workload,
            "headline": headline,
            "rows": [_row(o, positions[id(o)]) for o in result.ranking(workload)],
        }
        for workload, headline in result.headlines.items()
    ]


def _row(option: Option, position: int) -> dict[str, Any]:
    return {
        "option": option,
        "position": position,
        "gates": [option.gates.get(name) for name in GATES],
        "failed": [GATES.get(name, name) for name in option.gates_in("fail")],
        "conditional": len(option.gates_in("conditional")),
        "unknown": len(option.gates_in("unknown")),
    }


def _questions(result: Result) -> list[tuple[str, list[Question]]]:
    by_owner = groupby(open_questions(result), attrgetter("owner"))
    return [(OWNERS[owner], list(questions)) for owner, questions in by_owner]


def _tasks(rfp: Rfp) -> list[Task]:
    def task(title: str, detail: str, route: str, done: object) -> Task:
        return Task(title, detail, reverse(f"procurement:{route}", args=[rfp.pk]), bool(done))

    workloads, offers = list(rfp.workloads.all()), list(rfp.offers.filter(withdrawn=False))
    bare = [o.key for o in offers if any(w.key not in o.spec.get("evidence", {}) for w in workloads)]
    tasks = [
        task(
            "Describe the work", "The model, the demand and the limits it must meet.", "workloads", workloads
        )
    ]
    if not offers or any(offer.spec["kind"] == "purchase" for offer in offers):
        detail = "Where bought hardware would run. Cloud offers need none."
        tasks.append(task("Add a site", detail, "sites", rfp.sites.exists()))
    tasks.append(task("Enter the offers", "One for each quote, with its price lines.", "offers", offers))
    if not workloads or any(workload.kind == "inference" for workload in workloads):
        detail = "The files that show how fast each system serves the model."
        tasks.append(task("Import benchmarks", detail, "imports", rfp.benchmarks.exists()))
    detail = f"Still missing for: {', '.join(bare)}." if bare else "An offer with no evidence gets no figure."
    return [
        *tasks,
        task("Attach evidence to each offer", detail, "offers", offers and workloads and not bare),
    ]
