"""What is reported about a sized training fleet, beyond its cost."""

import numpy as np

from tco.case import TrainingEvidence
from tco.case.scale import ParallelPlan
from tco.expression import Expr, constant, step
from tco.facility.energy import drawn_power_kw
from tco.names import Omission
from tco.numbers import exact, number, percent
from tco.records import Record
from tco.situation import Notes, Situation
from tco.training.footprint import capacity_gb
from tco.training.hours import SOURCE, Hours, run_hours
from tco.training.plan import bubble, microbatches
from tco.training.search import Sizes
from tco.training.speed import Speed
from tco.words import Said, say

LARGE_BUBBLE = 0.2
_SIZES_SHOWN = 3
"""On each side of the chosen one."""
_FAR_LARGER = say(
    "The fleet has {0} accelerators, and the largest measured run had {1}. The speed may be up to {2} lower, "
    "and an attempt would then take {3} days."
)
_BUBBLE = say(
    "At this size the pipeline stands idle for {0} of each step. Check that the speed was measured with as "
    "few microbatches."
)
_SMALL_CHECKPOINT = say(
    "The checkpoint's size counts only the active parameters, since the model's shape is not known. A model "
    "with experts writes more."
)


class TrainingScale(Record):
    measured: tuple[tuple[int, float], ...] = ()
    """Accelerators, and tokens a second on each."""
    allowed_sizes: tuple[int, ...] = ()
    """In accelerators: those of the plan's sizes that are nearest the fleet's."""
    memory_gb: float | None = None
    """Of one accelerator."""
    warnings: tuple[Said, ...] = ()


def record_scale(situation: Situation, speed: Speed, sizes: Sizes, count: float, notes: Notes) -> None:
    nearest: tuple[int, ...] = ()
    if sizes.allowed is not None:
        place = int(np.searchsorted(sizes.allowed, count))
        nearest = tuple(map(int, sizes.allowed[max(0, place - _SIZES_SHOWN) : place + _SIZES_SHOWN + 1]))
    measured = tuple(zip(speed.sizes, map(float, speed.speeds), strict=False))
    notes.parts["training_scale"] = TrainingScale(
        measured=measured,
        allowed_sizes=nearest,
        memory_gb=capacity_gb(situation),
        warnings=tuple(notes.warnings),
    )


def scaling(situation: Situation, speed: Speed, at_size: Expr, count: Expr, notes: Notes) -> None:
    if not speed.sizes:
        notes.not_assessed.append(Omission.SPEED_AT_SCALE)
        return
    if len(speed.sizes) > 1:
        label = say("Scaling efficiency, against the smallest measured size")
        notes.figures["scaling_efficiency"] = step(label, at_size / speed.speeds[0], "share", SOURCE)
    if (kept := speed.kept_at_worst(int(float(count)))) is None:
        return
    slow = run_hours(situation, at_size * constant(kept, say("speed kept at the low end")), count).wall
    label = say("Expected wall time, at the low end of the speed")
    notes.figures["slow_wall_hours"] = step(label, slow, say("hours"), SOURCE, at_best="estimated")
    fleet, largest, days = number(float(count)), exact(speed.sizes[-1]), number(float(slow) / 24, 3)
    notes.warnings.append(_FAR_LARGER.format(fleet, largest, percent(1 - kept, 2), days))


def pipeline(situation: Situation, plan: ParallelPlan, count: Expr, notes: Notes) -> None:
    split = situation.of_evidence.within(plan, "plan")
    tensor, stages = split("tensor", held=True), split("pipeline", held=True)
    copies = step(say("Data-parallel copies"), count / (tensor * stages), "", SOURCE, held=True)
    notes.figures["data_parallel"] = copies
    if plan.pipeline == 1:
        return
    if (in_a_step := microbatches(situation, plan, copies)) is None:
        notes.not_assessed.append(Omission.PIPELINE_BUBBLE)
        return
    idle = bubble(stages, in_a_step, constant(1), say("Pipeline bubble, 1F1B"))
    notes.figures |= {"microbatches": in_a_step, "bubble_1f1b": idle}
    if plan.chunks > 1:
        idle = bubble(stages, in_a_step, split("chunks", held=True), say("Pipeline bubble, interleaved"))
        notes.figures["bubble_interleaved"] = idle
    if float(idle) > LARGE_BUBBLE:
        notes.warnings.append(_BUBBLE.format(percent(float(idle), 2)))


def energy(situation: Situation, hours: Hours, working_units: Expr, notes: Notes) -> None:
    power = drawn_power_kw(situation)
    if power is None:
        notes.not_assessed.append(Omission.ENERGY_PER_RUN)
        return
    kwh = hours.per_completed_run * working_units * power[0]
    label = say("Energy per run, without cooling")
    if situation.of_site and (pue := situation.of_site.maybe("pue")) is not None:
        label, kwh = say("Energy per run, with cooling"), kwh * pue
    notes.figures["energy_per_run_kwh"] = step(label, kwh, "kWh", SOURCE)


def gaps(situation: Situation, evidence: TrainingEvidence, notes: Notes) -> None:
    if evidence.accelerator_mtbf_hours is None:
        notes.not_assessed.append(Omission.TRAINING_FAILURES)
    elif evidence.checkpoint_minutes is None and situation.shape is None:
        notes.warnings.append(_SMALL_CHECKPOINT)
    if (timed := evidence.time_to_quality) and timed.failed_runs:
        notes.warnings.append(
            say("MLPerf runs that missed the quality target: {0}. Check the success rate.", timed.failed_runs)
        )
