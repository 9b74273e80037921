"""The smallest fleet that finishes the runs in time."""

import numpy as np
from numpy.typing import NDArray

from tco.case import TrainingEvidence, TrainingWorkload
from tco.expression import Expr, constant, given, step
from tco.fleet import UNSIZED, Fleet, Load, PresentCost, Sizing, spare_units, units_bought
from tco.money.months import Months
from tco.results import Check
from tco.situation import HOURS_PER_MONTH, Situation
from tco.training.hours import SOURCE, Hours, run_hours, speed_tokens_per_s
from tco.wording import counted, number

MAX_UNITS = 1_000_000
NO_SPEED = Check(
    state="unknown",
    reason="No training speed is given for this workload.",
    fix="Enter a measured speed, or peak compute with an MFU.",
    owner="vendor",
)


def size(situation: Situation, months: Months, present_cost: PresentCost) -> Sizing:
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, TrainingWorkload) and isinstance(evidence, TrainingEvidence)
    speed = speed_tokens_per_s(situation, workload)
    if speed is None:
        return Sizing(service_level=[NO_SPEED], capacity=[UNSIZED])
    sizing = Sizing(service_level=[_speed_check(situation, evidence, speed)])
    sizing.notes.figures["tokens_per_s_per_accelerator"] = speed
    if evidence.accelerator_mtbf_hours is None:
        sizing.notes.not_assessed.append("failures and checkpoints")
    if evidence.tokens_per_s_per_accelerator is None and workload.attention is None:
        sizing.notes.not_assessed.append("attention's share of the work")
    fewest, found = _fewest_units(situation, workload, speed)
    key = f"{situation.of_evidence.key}.needed_units"
    search = "Search: the fewest units that meet the deadline and the runs a year"
    needed = given(
        key, "Working units needed", fewest, "units", search, speed.grade or "estimated", held=True
    )
    units, working = units_bought(situation, needed, spare_units(situation))
    if float(working) < 1:
        reason = "Every unit of the fixed quantity is a spare."
        sizing.capacity = [Check(state="fail", reason=reason, fix="Raise the quantity.", owner="vendor")]
        return sizing
    hours = run_hours(situation, speed, working)
    sizing.capacity = [_capacity(situation, workload, hours, float(working), fewest if found else None)]
    if sizing.capacity[0].state == "pass":
        sizing.notes.figures |= {"needed_units": needed} | hours.figures
        monthly = step("Completed runs a month", situation.of_workload("runs_per_year") / 12, "runs", SOURCE)
        flat_out = step(
            "Completed runs at full load", HOURS_PER_MONTH / hours.per_completed_run, "runs", SOURCE
        )
        loads = (_load(runs, hours, units, working) for runs in (monthly, flat_out))
        sizing.fleet = Fleet(units, working, *loads)
    return sizing


def _load(runs: Expr, hours: Hours, units: Expr, working: Expr) -> Load:
    unit_hours = step("Unit-hours used", runs * hours.per_completed_run * working, "hours", SOURCE)
    return Load(runs, step("Busy share", unit_hours / (HOURS_PER_MONTH * units), "share", SOURCE), unit_hours)


def _qualifies(workload: TrainingWorkload, hours: Hours) -> NDArray[np.bool_]:
    deadline_hours = np.inf if workload.deadline_days is None else workload.deadline_days * 24
    hours_a_month = workload.runs_per_year / 12 * hours.per_completed_run.value
    return (np.round(hours.wall.value, 9) <= deadline_hours) & (np.round(hours_a_month, 9) <= HOURS_PER_MONTH)


def _fewest_units(situation: Situation, workload: TrainingWorkload, speed: Expr) -> tuple[int, bool]:
    """The fewest working units that qualify; or, when none does, the fastest fleet and False."""
    limit = 256
    while True:
        hours = run_hours(situation, speed, constant(np.arange(1.0, limit + 1)))
        # Wall time is U-shaped in the fleet's size: past its lowest point, failures eat the gain.
        fastest = int(np.argmin(np.nan_to_num(hours.wall.value, nan=np.inf))) + 1
        qualifying = np.flatnonzero(_qualifies(workload, hours)[:fastest])
        if qualifying.size:
            return int(qualifying[0]) + 1, True
        if fastest < limit or limit >= MAX_UNITS:
            return fastest, False
        limit = min(limit * 16, MAX_UNITS)


def _capacity(
    situation: Situation, workload: TrainingWorkload, hours: Hours, working: float, fewest: int | None
) -> Check:
    days, completed_hours = float(hours.wall) / 24, float(hours.per_completed_run)
    deadline = (
        "" if workload.deadline_days is None else f" against a deadline of {number(workload.deadline_days)}"
    )
    monthly_hours = workload.runs_per_year / 12 * completed_hours
    reason = (
        f"On {counted(working, 'working unit')} an attempt takes {counted(days, 'day')}{deadline}, "
        f"and the runs need {number(monthly_hours)} of a month's 730 hours."
    )
    if fewest is None:
        fix = "No fleet size qualifies. Relax the deadline, or ask for faster or more reliable hardware."
        return Check(state="fail", reason=reason, fix=fix, owner="vendor")
    if not _qualifies(workload, hours):
        return Check(
            state="fail", reason=reason, fix=f"Order {counted(fewest, 'working unit')}.", owner="vendor"
        )
    horizon = situation.case.rfp.months
    if completed_hours > horizon * HOURS_PER_MONTH:
        months = number(completed_hours / HOURS_PER_MONTH, 3)
        reason = f"One completed run takes {months} months, which outlasts the horizon of {horizon}."
        return Check(
            state="fail",
            reason=reason,
            fix="Set a shorter deadline or a longer horizon.",
            owner="procurement",
        )
    return Check(state="pass", reason=reason)


def _speed_check(situation: Situation, evidence: TrainingEvidence, speed: Expr) -> Check:
    rate = f"{number(float(speed))} tokens/s per accelerator"
    if evidence.tokens_per_s_per_accelerator is not None:
        backed = speed.grade not in ("estimated", "assumed")
    else:
        backed = situation.of_evidence("mfu").grade in ("measured", "independent")
    if backed:
        return Check(state="pass", reason=f"The evidence gives {rate}.")
    reason = f"The speed of {rate} is a projection, and no measurement backs it."
    return Check(
        state="unknown", reason=reason, fix="Ask for a measured speed on this model.", owner="vendor"
    )
