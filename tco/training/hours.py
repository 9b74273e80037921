"""How long a run takes on a given number of accelerators."""

from dataclasses import dataclass

from tco.case import TrainingEvidence, TrainingWorkload
from tco.expression import Expr, at_most, choose, exp, least, sqrt, step
from tco.figures import Figures
from tco.situation import Situation
from tco.words import say

SOURCE = say("Method: training")
DALY = "Daly (2006), A higher order estimate of the optimum checkpoint interval for restart dumps"
WEIGHT_BYTES = 2
OPTIMISER_BYTES = 12
"""For each parameter: Adam's two moments and a master weight, in FP32."""


def _hours(label: str, term: Expr, source: str = SOURCE) -> Expr:
    return step(label, term, say("hours"), source)


def flops_per_token(situation: Situation, workload: TrainingWorkload) -> Expr:
    flops = 6 * situation.of_workload("active_params", held=True)
    if workload.attention:
        shape = situation.of_workload.within(workload.attention, "attention")
        layers, heads = shape("layers", held=True), shape("heads", held=True)
        flops += 12 * layers * heads * shape("head_dim", held=True) * shape("sequence", held=True)
    return step(say("Work per token"), flops, "FLOP", SOURCE)


def checkpoint_hours(situation: Situation) -> Expr:
    """As stated, or else the state's size over the storage's speed."""
    evidence, workload = situation.of_evidence, situation.of_workload
    if (minutes := evidence.maybe("checkpoint_minutes")) is None:
        if situation.shape:
            params = workload.within(situation.shape, "shape")("total_params", held=True)
        else:
            params = workload("active_params", held=True)
        size = params * workload("trained_share", held=True) * (WEIGHT_BYTES + OPTIMISER_BYTES) / 1e9
        minutes = step(say("Size of a checkpoint"), size, "GB", SOURCE) / evidence("storage_gb_per_s") / 60
    return _hours(say("Hours to write a checkpoint"), minutes / 60)


def success_rate(situation: Situation) -> Expr:
    """The offer's own where it has shown one for its precision, or else the workload's."""
    evidence = situation.evidence
    if isinstance(evidence, TrainingEvidence) and evidence.convergence:
        shown = situation.of_evidence.within(evidence.convergence, "convergence")("success_rate")
        # A run that fails for other reasons than its precision fails on every offer.
        return least(shown, situation.of_workload("success_rate"))
    return situation.of_workload("success_rate")


def best_interval_hours(checkpoint: Expr, mtbf: Expr) -> Expr:
    """Both arguments are in hours."""
    d = step(say("Daly's d"), sqrt(2 * checkpoint / mtbf), "", DALY)
    interval = mtbf * (d + d**2 / 6 + d**3 / 36) - checkpoint
    return choose(at_most(2 * mtbf, checkpoint), mtbf, interval)


def expected_wall_hours(work: Expr, mtbf: Expr, checkpoint: Expr, restart: Expr, interval: Expr) -> Expr:
    """Every argument is in hours."""
    return work * mtbf * exp(restart / mtbf) * (exp((interval + checkpoint) / mtbf) - 1) / interval


@dataclass(frozen=True)
class Hours:
    wall: Expr
    """Of one successful attempt."""
    per_completed_run: Expr
    figures: Figures


def run_hours(situation: Situation, speed: Expr, count: Expr) -> Hours:
    """On `count` accelerators."""
    workload, evidence = situation.of_workload, situation.of_evidence
    work = _hours(say("Hours without failures"), workload("tokens") / (speed * count * 3600))
    figures: Figures = {"working_accelerators": count, "failure_free_hours": work}
    wall = work
    if (each_mtbf := evidence.maybe("accelerator_mtbf_hours")) is not None:
        mtbf = _hours(say("The job's time between failures"), each_mtbf / count)
        checkpoint = checkpoint_hours(situation)
        restart = _hours(say("Hours to restart"), evidence("restart_minutes") / 60)
        interval = evidence.maybe("checkpoint_interval_hours", held=True)
        if interval is None:
            interval = _hours(say("Checkpoint interval"), best_interval_hours(checkpoint, mtbf), DALY)
        wall = expected_wall_hours(work, mtbf, checkpoint, restart, interval)
        saving = _hours(say("Hours writing checkpoints"), work * checkpoint / interval)
        figures |= {
            "job_mtbf_hours": mtbf,
            "checkpoint_write_hours": checkpoint,
            "checkpoint_interval_hours": interval,
            "checkpoint_hours": saving,
            "failure_hours": _hours(say("Hours lost to failures"), wall - work - saving),
        }
    wall = _hours(say("Expected wall time"), wall, DALY)
    success = success_rate(situation)
    attempts = 1 + workload("abandon_at") * (1 - success) / success
    completed = _hours(say("Hours per completed run"), wall * attempts)
    abandoned = _hours(say("Hours in abandoned attempts"), completed - wall)
    figures |= {"wall_hours": wall, "abandoned_hours": abandoned, "hours_per_completed_run": completed}
    return Hours(wall, completed, figures)
