"""A case in, a result out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tco.case import Case, InferenceEvidence, InferenceWorkload
from tco.inference.selection import select
from tco.option import work_out
from tco.problems import BadInput
from tco.ranking import headline, ranked
from tco.results import Option, Result
from tco.situation import situations

METHOD = 1
"""Rises whenever the same case would give other figures."""

Progress = Callable[[float, str], object]


def evaluate(case: Case, progress: Progress | None = None) -> Result:
    if not case.workloads:
        raise BadInput("workloads", "There is no workload to evaluate. Add one.")
    options: list[Option] = []
    headlines = {}
    pairs = len(case.workloads) * len(case.offers)
    for lot, workload in enumerate(case.workloads):
        field = []
        for index, offer in enumerate(case.offers):
            if progress:
                progress((lot * len(case.offers) + index) / pairs, f"Costing {offer.id} for {workload.id}")
            with _in_offer(index):
                field += [work_out(situation) for situation in situations(case, offer, workload)]
        options += ranked(field)
        headlines[workload.id] = headline(field, case.rfp.currency)
    return Result(
        method=METHOD,
        case_sha256=case.digest(),
        currency=case.rfp.currency,
        options=tuple(options),
        headlines=headlines,
    )


def check(case: Case) -> None:
    """Raise now, cheaply, what `evaluate` would raise about a system or a benchmark filter."""
    for index, offer in enumerate(case.offers):
        with _in_offer(index):
            for workload in case.workloads:
                situation = situations(case, offer, workload)[0]
                situation.system  # noqa: B018 - resolving it is the check
                evidence = situation.evidence
                if isinstance(workload, InferenceWorkload) and isinstance(evidence, InferenceEvidence):
                    select(situation, workload, evidence)


@contextmanager
def _in_offer(index: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise error.within(f"offers.{index}") from None
