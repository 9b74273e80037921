"""The rows of the comparability table, and those of them that describe how a benchmark was run."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from tco.case import InferenceEvidence, InferenceWorkload
from tco.case.inference import Acceptance
from tco.checks import State
from tco.inference.precision import bits_of
from tco.inference.quality import check_for
from tco.numbers import number
from tco.records import Record
from tco.runs import METRICS, Run
from tco.situation import Situation
from tco.words import Said, cut, joined, say, spelled

NOT_STATED = say("not stated")
STALE_DAYS = 365
Verdict = Literal["same", "stated", "unstated", "warning", "blocks", "accepted"]
"""`stated` has nothing to be compared with."""

FLAGS: dict[Verdict, tuple[State, str]] = {
    "blocks": ("unknown", say("open")),
    "warning": ("conditional", say("differs")),
    "accepted": ("conditional", say("accepted")),
}
_STATE_IT = say("Ask who ran it, and enter the answer in the evidence under what the file does not state.")
_ACCEPT_IT = say("Attach a benchmark of this work on this hardware, or accept the difference with a reason.")

LABELS = {
    "model": say("Model and version"),
    "lengths": say("Lengths (tokens)"),
    "cache": say("Input served from the cache"),
    "accelerator": say("Accelerator"),
    "bounds": say("Physical limits"),
    "count": say("Accelerators in a replica"),
    "precision": say("Precision"),
    "load": say("Load"),
    "latency": say("Latency target"),
    "engine": say("Engine and version"),
    "software": say("Other software"),
    "sparsity": say("Sparsity"),
    "power": say("Power limit"),
    "quality": say("Quality pass rate"),
    "age": say("Date"),
    "run_by": say("Who ran it"),
    "basis": say("Kind of figures"),
}


class Aspect(Record):
    name: Said
    tested: Said
    wanted: Said = ""
    """By the workload or the offer."""
    verdict: Verdict = "stated"
    message: Said = ""
    fix: Said = ""
    acceptance: Acceptance | None = None

    @property
    def label(self) -> str:
        return LABELS[self.name]

    @property
    def acceptable(self) -> bool:
        """Nobody's word makes a projection a measurement."""
        return self.verdict == "blocks" and self.name != "basis"

    @property
    def remedy(self) -> str:
        return self.fix or (_STATE_IT if self.tested == NOT_STATED else _ACCEPT_IT)

    def differs(self, message: str) -> Self:
        return self.judged("warning", message)

    def judged(self, verdict: Verdict, message: str = "") -> Self:
        return self.model_copy(update={"verdict": verdict, "message": message})


def values(found: Iterable[object]) -> str:
    stated = {value if isinstance(value, str) else str(value) for value in found if value is not None}
    texts = sorted(stated, key=lambda text: (len(text), text))
    return joined(cut(text, 200) for text in texts[:6]) + ", …" * (len(texts) > 6) or NOT_STATED


def _row(name: str, tested: str | None, wanted: str = "") -> Aspect:
    stated = tested and tested != NOT_STATED
    return Aspect(
        name=name, tested=tested or NOT_STATED, wanted=wanted, verdict="stated" if stated else "unstated"
    )


def conditions(
    situation: Situation, workload: InferenceWorkload, evidence: InferenceEvidence, runs: list[Run]
) -> Iterator[Aspect]:
    own_machines = situation.offer.kind != "api"
    if own_machines:
        yield _count(runs, situation.system.accelerators or 1)
    yield _precision(runs[0].precision, workload.precision)
    yield _load(runs)
    yield _latency(runs, workload)
    yield _row("engine", values(joined((r.engine, r.engine_version), " ") or None for r in runs))
    yield _row("software", evidence.software_versions)
    sparsity = _row("sparsity", {True: say("sparse"), False: say("dense"), None: None}[evidence.sparse])
    pruned = say("The benchmark used sparsity, so its speed holds only for a pruned model.")
    yield sparsity.differs(pruned) if evidence.sparse else sparsity
    if own_machines:
        yield _power(evidence.power_limit_w, situation.accelerator.tdp_w if situation.accelerator else None)
    yield _row("quality", values(_quality(evidence, run) for run in {r.engine: r for r in runs}.values()))
    yield _age(situation, evidence, runs)
    yield _row("run_by", evidence.run_by)
    fix = say("Attach a measured load sweep.")
    basis = Aspect(name="basis", tested=spelled(evidence.basis), wanted=spelled("measured"), fix=fix)
    unmeasured = say("The figures are projected or peak ones, not measurements.")
    yield basis.judged("same") if evidence.basis == "measured" else basis.judged("blocks", unmeasured)


def _count(runs: list[Run], per_unit: int) -> Aspect:
    row = _row("count", values(run.accelerator_count for run in runs), say("{0} in a unit", per_unit))
    fewest = min(run.accelerator_count or 0 for run in runs)
    message = say("The benchmark joined {0} accelerators and a unit has {1}, so the network must match too.")
    return row.differs(message.format(fewest, per_unit)) if fewest > per_unit else row


def _precision(tested: str | None, wanted: str | None) -> Aspect:
    row = _row("precision", tested, wanted or "")
    if tested is None or wanted is None:
        return row
    if bits_of(tested) == bits_of(wanted):
        return row.judged("same")
    return row.differs(
        say("The benchmark ran at {0}, and the workload will be served at {1}.", tested, wanted)
    )


def _load(runs: list[Run]) -> Aspect:
    rates = [run.request_rate_per_s for run in runs if run.request_rate_per_s is not None]
    loads = rates or [run.concurrency for run in runs if run.concurrency is not None]
    if not loads:
        return _row("load", None)
    span = joined(dict.fromkeys(number(end, 3) for end in (min(loads), max(loads))), "–")
    return _row("load", say("{0} requests/s", span) if rates else say("{0} requests at once", span))


def _latency(runs: list[Run], workload: InferenceWorkload) -> Aspect:
    slo = workload.slo
    limits = slo.limits_ms()
    wanted = joined(say("{0} ({1} ms)", METRICS[metric], number(ms)) for metric, ms in limits.items())
    row = _row(
        "latency", None, say("p{0}: {1}", number(slo.percentile, 6), wanted) if limits else say("no limit")
    )

    def timed(run: Run, metric: str) -> bool:
        return bool(run.requests and getattr(run.requests, metric))

    if limits and all(timed(run, metric) for run in runs for metric in limits):
        return row.model_copy(update={"tested": say("every request timed"), "verdict": "same"})
    reported = [set(getattr(run, metric)) for run in runs for metric in limits]
    common = sorted(set.intersection(*reported)) if reported else []
    if not common:
        return row
    tested = joined(f"p{at:g}" for at in common)
    return row.model_copy(
        update={"tested": tested, "verdict": "same" if slo.percentile in common else "stated"}
    )


def _power(limit_w: float | None, rated_w: float | None) -> Aspect:
    limit, rated = number(limit_w), number(rated_w)
    row = _row(
        "power", say("{0} W", limit) if limit_w else None, say("{0} W rated", rated) if rated_w else ""
    )
    if limit_w is None or rated_w is None:
        return row
    if limit_w == rated_w:
        return row.judged("same")
    return row.differs(
        say("The benchmark ran at {0} W, and the accelerator is rated at {1} W.", limit, rated)
    )


def _quality(evidence: InferenceEvidence, run: Run) -> str | None:
    check = check_for(evidence, run)
    if check.quality_pass_rate is None:
        return None
    rate = number(check.quality_pass_rate * 100)
    if check.quality_sample_size is None:
        return say("{0}% of an unstated sample", rate)
    return say("{0}% of {1} replies", rate, number(check.quality_sample_size))


def _age(situation: Situation, evidence: InferenceEvidence, runs: list[Run]) -> Aspect:
    oldest = min((run.date for run in runs if run.date), default=evidence.run_on)
    row = _row("age", oldest.isoformat() if oldest else None, say("within a year"))
    if oldest is None:
        return row
    if (situation.case.rfp.as_of - oldest).days <= STALE_DAYS:
        return row.judged("same")
    return row.differs(
        say("The benchmark dates from {0}, over a year ago. Engines have changed since.", oldest)
    )
