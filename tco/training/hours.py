"""How long a run takes on a given number of accelerators."""

from dataclasses import dataclass

from tco.case import TrainingWorkload
from tco.expression import Expr, at_most, choose, exp, sqrt, step
from tco.situation import Situation

SOURCE = "Method: training"
DALY = "Daly (2006), A higher order estimate of the optimum checkpoint interval for restart dumps"


def flops_per_token(situation: Situation, workload: TrainingWorkload) -> Expr:
    flops = 6 * situation.of_workload("active_params", held=True)
    if workload.attention:
        shape = situation.of_workload.within(workload.attention, "attention")
        layers, heads, head_dim, sequence = (
            shape(name, held=True) for name in ("layers", "heads", "head_dim", "sequence")
        )
        flops = flops + 12 * layers * heads * head_dim * sequence
    return step("Work per token", flops, "FLOP", SOURCE)


def speed_tokens_per_s(situation: Situation, workload: TrainingWorkload) -> Expr | None:
    """Per accelerator. None when the evidence gives no speed."""
    label, evidence = "Speed per accelerator", situation.of_evidence
    if (measured := evidence.maybe("tokens_per_s_per_accelerator")) is not None:
        return step(label, measured, "tokens/s", SOURCE)
    peak, mfu = evidence.maybe("peak_tflops", held=True), evidence.maybe("mfu")
    if peak is None or mfu is None:
        return None
    projected = peak * 1e12 * mfu / flops_per_token(situation, workload)
    return step(f"{label}, projected", projected, "tokens/s", SOURCE, at_best="estimated")


def best_interval_hours(checkpoint_hours: Expr, mtbf_hours: Expr) -> Expr:
    d = step("Daly's d", sqrt(2 * checkpoint_hours / mtbf_hours), "", DALY)
    interval = mtbf_hours * (d + d**2 / 6 + d**3 / 36) - checkpoint_hours
    return choose(at_most(2 * mtbf_hours, checkpoint_hours), mtbf_hours, interval)


def expected_wall_hours(work: Expr, mtbf: Expr, checkpoint: Expr, restart: Expr, interval: Expr) -> Expr:
    """Every argument is in hours."""
    return work * mtbf * exp(restart / mtbf) * (exp((interval + checkpoint) / mtbf) - 1) / interval


@dataclass(frozen=True)
class Hours:
    wall: Expr
    """Of one successful attempt."""
    per_completed_run: Expr
    figures: dict[str, Expr]


def run_hours(situation: Situation, speed: Expr, working_units: Expr) -> Hours:
    workload, evidence = situation.of_workload, situation.of_evidence
    count = step("Working accelerators", working_units * situation.accelerators_per_unit, "", SOURCE)
    work = step("Hours without failures", workload("tokens") / (speed * count * 3600), "hours", SOURCE)
    figures = {"working_accelerators": count, "failure_free_hours": work}
    wall = work
    if (each_mtbf := evidence.maybe("accelerator_mtbf_hours")) is not None:
        mtbf = step("The job's time between failures", each_mtbf / count, "hours", SOURCE)
        checkpoint = step("Hours to write a checkpoint", evidence("checkpoint_minutes") / 60, "hours", SOURCE)
        restart = step("Hours to restart", evidence("restart_minutes") / 60, "hours", SOURCE)
        interval = evidence.maybe("checkpoint_interval_hours", held=True)
        if interval is None:
            interval = step("Checkpoint interval", best_interval_hours(checkpoint, mtbf), "hours", DALY)
        wall = expected_wall_hours(work, mtbf, checkpoint, restart, interval)
        figures |= {"job_mtbf_hours": mtbf, "checkpoint_interval_hours": interval}
    wall = step("Expected wall time", wall, "hours", DALY)
    success = workload("success_rate")
    attempts = 1 + workload("abandon_at") * (1 - success) / success
    completed = step("Hours per completed run", wall * attempts, "hours", SOURCE)
    return Hours(wall, completed, figures | {"wall_hours": wall, "hours_per_completed_run": completed})
