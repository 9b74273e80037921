"""The rows of the comparability table, and those of them that describe how a benchmark was run."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from tco.case import InferenceEvidence, InferenceWorkload
from tco.case.inference import Acceptance
from tco.checks import State
from tco.inference.precision import bits_of
from tco.inference.quality import check_for
from tco.records import Record
from tco.runs import METRICS, Run
from tco.situation import Situation
from tco.wording import number

NOT_STATED = "not stated"
STALE_DAYS = 365
Verdict = Literal["same", "stated", "unstated", "warning", "blocks", "accepted"]
"""`stated` has nothing to be compared with."""

FLAGS: dict[Verdict, tuple[State, str]] = {
    "blocks": ("unknown", "open"),
    "warning": ("conditional", "differs"),
    "accepted": ("conditional", "accepted"),
}
_STATE_IT = "Ask who ran it, and enter the answer in the evidence under what the file does not state."
_ACCEPT_IT = "Attach a benchmark of this work on this hardware, or accept the difference with a reason."

LABELS = {
    "model": "Model and version",
    "lengths": "Lengths (tokens)",
    "accelerator": "Accelerator",
    "bounds": "Physical limits",
    "count": "Accelerators in a replica",
    "precision": "Precision",
    "load": "Load",
    "latency": "Latency target",
    "engine": "Engine and version",
    "software": "Other software",
    "sparsity": "Sparsity",
    "power": "Power limit",
    "quality": "Quality pass rate",
    "age": "Date",
    "run_by": "Who ran it",
    "basis": "Kind of figures",
}


class Aspect(Record):
    name: str
    tested: str
    wanted: str = ""
    """By the workload or the offer."""
    verdict: Verdict = "stated"
    message: str = ""
    fix: str = ""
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

    def judged(self, verdict: Verdict, message: str = "") -> Self:
        return self.model_copy(update={"verdict": verdict, "message": message})


def values(found: Iterable[object]) -> str:
    texts = sorted({value for value in found if value is not None}, key=lambda v: (len(str(v)), str(v)))
    return ", ".join(str(text)[:200] for text in texts[:6]) + ", …" * (len(texts) > 6) or NOT_STATED


def _row(name: str, tested: str | None, wanted: str = "") -> Aspect:
    tested = tested or NOT_STATED
    return Aspect(
        name=name, tested=tested, wanted=wanted, verdict="unstated" if tested == NOT_STATED else "stated"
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
    yield _row("engine", values(" ".join(filter(None, (r.engine, r.engine_version))) or None for r in runs))
    yield _row("software", evidence.software_versions)
    sparsity = _row("sparsity", {True: "sparse", False: "dense", None: None}[evidence.sparse])
    pruned = "The benchmark used sparsity, so its speed holds only for a pruned model."
    yield sparsity.judged("warning", pruned) if evidence.sparse else sparsity
    if own_machines:
        yield _power(evidence.power_limit_w, situation.accelerator.tdp_w if situation.accelerator else None)
    yield _row("quality", values(_quality(evidence, run) for run in {r.engine: r for r in runs}.values()))
    yield _age(situation, evidence, runs)
    yield _row("run_by", evidence.run_by)
    basis = Aspect(
        name="basis", tested=evidence.basis, wanted="measured", fix="Attach a measured load sweep."
    )
    unmeasured = "The figures are projected or peak ones, not measurements."
    yield basis.judged("same") if evidence.basis == "measured" else basis.judged("blocks", unmeasured)


def _count(runs: list[Run], per_unit: int) -> Aspect:
    row = _row("count", values(run.accelerator_count for run in runs), f"{per_unit} in a unit")
    fewest = min(run.accelerator_count or 0 for run in runs)
    if fewest > per_unit:
        message = (
            f"The benchmark joined {fewest} accelerators and a unit has {per_unit}, so the network must "
            "match too."
        )
        return row.judged("warning", message)
    return row


def _precision(tested: str | None, wanted: str | None) -> Aspect:
    row = _row("precision", tested, wanted or "")
    if tested is None or wanted is None:
        return row
    if bits_of(tested) == bits_of(wanted):
        return row.judged("same")
    return row.judged(
        "warning", f"The benchmark ran at {tested}, and the workload will be served at {wanted}."
    )


def _load(runs: list[Run]) -> Aspect:
    rates = [run.request_rate_per_s for run in runs if run.request_rate_per_s is not None]
    loads = rates or [run.concurrency for run in runs if run.concurrency is not None]
    if not loads:
        return _row("load", None)
    span = "–".join(dict.fromkeys(number(end, 3) for end in (min(loads), max(loads))))
    return _row("load", f"{span} requests/s" if rates else f"{span} requests at once")


def _latency(runs: list[Run], workload: InferenceWorkload) -> Aspect:
    slo = workload.slo
    limits = slo.limits_ms()
    wanted = ", ".join(f"{METRICS[metric]} ({number(ms)} ms)" for metric, ms in limits.items())
    row = _row("latency", None, f"p{slo.percentile:g}: {wanted}" if limits else "no limit")

    def timed(run: Run, metric: str) -> bool:
        return bool(run.requests and getattr(run.requests, metric))

    if limits and all(timed(run, metric) for run in runs for metric in limits):
        return row.model_copy(update={"tested": "every request timed", "verdict": "same"})
    reported = [set(getattr(run, metric)) for run in runs for metric in limits]
    common = sorted(set.intersection(*reported)) if reported else []
    if not common:
        return row
    tested = ", ".join(f"p{at:g}" for at in common)
    return row.model_copy(
        update={"tested": tested, "verdict": "same" if slo.percentile in common else "stated"}
    )


def _power(limit_w: float | None, rated_w: float | None) -> Aspect:
    row = _row(
        "power", f"{number(limit_w)} W" if limit_w else None, f"{number(rated_w)} W rated" if rated_w else ""
    )
    if limit_w is None or rated_w is None:
        return row
    if limit_w == rated_w:
        return row.judged("same")
    return row.judged(
        "warning",
        f"The benchmark ran at {number(limit_w)} W, and the accelerator is rated at {number(rated_w)} W.",
    )


def _quality(evidence: InferenceEvidence, run: Run) -> str | None:
    check = check_for(evidence, run)
    if check.quality_pass_rate is None:
        return None
    rate = number(check.quality_pass_rate * 100)
    if check.quality_sample_size is None:
        return f"{rate}% of an unstated sample"
    return f"{rate}% of {number(check.quality_sample_size)} replies"


def _age(situation: Situation, evidence: InferenceEvidence, runs: list[Run]) -> Aspect:
    oldest = min((run.date for run in runs if run.date), default=evidence.run_on)
    row = _row("age", oldest.isoformat() if oldest else None, "within a year")
    if oldest is None:
        return row
    if (situation.case.rfp.as_of - oldest).days <= STALE_DAYS:
        return row.judged("same")
    return row.judged(
        "warning", f"The benchmark dates from {oldest}, over a year ago. Engines have changed since."
    )
