"""An RFP's first page: the answer if there is one, and otherwise what to do next."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse

from core.models import JobState
from procurement import access, evaluations
from procurement.home.steps import next_of, steps_of
from procurement.rfps import Terms
from procurement.views.common import facts_of, layout_for, rfp_page
from tco.gates.questions import OWNERS, Question, open_questions
from tco.results import GATES, Option, Result, State
from tco.scoring.findings import lot_scores

_OPEN: tuple[State, ...] = ("conditional", "unknown")


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    finished = evaluations.latest_finished(rfp)
    result = finished.result() if finished else None
    newest = rfp.evaluations.select_related("job").defer("case_json").first()
    steps = steps_of(rfp)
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
        steps=steps,
        next_step=next_of(steps),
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
            "scores": lot_scores(result, workload),
            "rows": [_row(o, positions[id(o)]) for o in result.ranking(workload)],
        }
        for workload, headline in result.headlines.items()
    ]


def _row(option: Option, position: int) -> dict[str, Any]:
    return {
        "option": option,
        "position": position,
        "gates": [option.gates.get(name) for name in GATES],
        "open": [(GATES[name], option.gates[name]) for s in _OPEN for name in option.gates_in(s)],
        "failed": [GATES.get(name, name) for name in option.gates_in("fail")],
        "conditional": len(option.gates_in("conditional")),
        "unknown": len(option.gates_in("unknown")),
    }


def _questions(result: Result) -> list[tuple[str, list[Question]]]:
    by_owner = groupby(open_questions(result), attrgetter("owner"))
    return [(OWNERS[owner], list(questions)) for owner, questions in by_owner]
