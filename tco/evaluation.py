"""A case in, a result out."""

from collections.abc import Callable
from functools import partial

from tco.analysis.changes import places_of
from tco.analysis.lot import analyse
from tco.analysis.ways import with_analysed_ways
from tco.asks import with_asks
from tco.case import Case, InferenceEvidence, InferenceWorkload, Workload
from tco.findings.analysis import Findings, Lot
from tco.headline import headline
from tco.inference.selection import select
from tco.lots import in_offer, options_for
from tco.option import work_out
from tco.problems import BadInput
from tco.results import Option, Result
from tco.rounds import with_rebids
from tco.scoring.lot import with_scores
from tco.sharing.lot import Members, fleets_for
from tco.situation import situations
from tco.split.aims import with_aims
from tco.split.awards import split_awards
from tco.split.ways import with_ways
from tco.words import say

METHOD = 3
"""Rises whenever the same case would give other figures."""

Progress = Callable[[float, str], object]


def evaluate(case: Case, progress: Progress | None = None) -> Result:
    if not case.workloads:
        raise BadInput("workloads", say("There is no workload to evaluate. Add one."))
    options: list[Option] = []
    headlines, lots, members = {}, {}, Members(case)
    for workload in case.workloads:
        field, lot = _lot(case, workload, members, progress or (lambda share, message: None))
        options += field
        headlines[workload.id] = headline(field, case.rfp.currency, lot)
        if lot:
            lots[workload.id] = lot
    result = Result(
        method=METHOD,
        case_sha256=case.digest(),
        currency=case.rfp.currency,
        options=tuple(options),
        headlines=headlines,
        fleets=tuple(fleets_for(options, members)),
        analysis=Findings(lots=lots) if lots else None,
    )
    if case.split is not None or case.rfp.analysis is not None:
        result = result.model_copy(update={"split": split_awards(case, result)})
    for more in (with_rebids, with_scores, with_ways, with_analysed_ways, with_aims):
        result = more(case, result)
    return result


def _lot(
    case: Case, workload: Workload, members: Members, progress: Progress
) -> tuple[list[Option], Lot | None]:
    def report(steps_done: int, message: str) -> None:
        lots_done = case.workloads.index(workload) + steps_done / (len(case.offers) + 1)
        progress(lots_done / len(case.workloads), message)

    def starting(at: int) -> None:
        report(at, say("Costing {0} for {1}", case.offers[at].id, workload.id))

    work = partial(work_out, keep=members.keep)
    field = with_asks(options_for(case, workload, work, starting), places_of(case, workload))
    if case.rfp.analysis is None:
        return field, None
    return analyse(case, workload, field, case.rfp.analysis, partial(report, len(case.offers)))


def check(case: Case) -> None:
    """Raise now, cheaply, what `evaluate` would raise about a system or a benchmark filter."""
    for index, offer in enumerate(case.offers):
        with in_offer(index):
            for workload in case.workloads:
                situation = situations(case, offer, workload)[0]
                situation.system  # noqa: B018 - resolving it is the check
                evidence = situation.evidence
                if isinstance(workload, InferenceWorkload) and isinstance(evidence, InferenceEvidence):
                    select(situation, workload, evidence)
