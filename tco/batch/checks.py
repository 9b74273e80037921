"""Whether a timed job is the job that the buyer needs, and whether it fits."""

from collections.abc import Iterator

from tco.case import BatchEvidence, BatchWorkload
from tco.checks import Check
from tco.fleet import UNKNOWN_MEMORY
from tco.precision import covers, lacks
from tco.situation import Situation
from tco.sized import SizedOption
from tco.training.footprint import ASK_THE_DEVICE, capacity_gb, may_fit
from tco.wording import number

NO_TIME = Check.unknown(
    "No wall time is given for this workload's job.", "Ask for one job to be timed on this system.", "vendor"
)


def service_level(situation: Situation, workload: BatchWorkload, evidence: BatchEvidence) -> Iterator[Check]:
    timed = situation.of_evidence("job_hours")
    hours, deadline = number(float(timed)), workload.deadline_hours
    if deadline is not None and float(timed) > deadline:
        reason = f"One job takes {hours} hours, against a deadline of {number(deadline)}."
        fix = "Time the job on more accelerators, or relax the deadline."
        yield Check.failed(reason, fix, "vendor")
    elif timed.grade in ("estimated", "assumed"):
        reason = f"The wall time of {hours} hours is an estimate, and no measurement backs it."
        yield Check.unknown(reason, NO_TIME.fix, "vendor")
    else:
        yield Check.passed(f"One job takes {hours} hours.")
    yield _precision(situation, workload.precision, evidence.job_precision)


def _precision(situation: Situation, required: str, used: str | None) -> Check:
    fix = f"Ask for the job to be timed in {required.upper()}."
    if used is None:
        reason = f"The job needs {required.upper()}, and the evidence does not say what it ran in."
        return Check.unknown(reason, fix, "vendor")
    if not covers(used, required):
        reason = f"The job needs {required.upper()}, but was timed in {used.upper()}."
        return Check.failed(reason, fix, "vendor")
    if lacks(situation.accelerator, used):
        reason = f"The job is said to run in {used.upper()}, for which this accelerator has no hardware."
        fix = "Ask how it was emulated, and check its results against yours."
        return Check.unknown(reason, fix, "engineering")
    return Check.passed(f"It ran in {used.upper()}, and {required.upper()} is required.")


def memory_checks(sized: SizedOption) -> list[Check]:
    situation = sized.situation
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, BatchWorkload) and isinstance(evidence, BatchEvidence)
    each_gb = capacity_gb(situation)
    if evidence.job_accelerators is None:
        return [NO_TIME]
    if workload.memory_gb is None:
        reason = "The workload does not say how much memory a job needs."
        return [Check.unknown(reason, "Enter one job's memory.", "engineering")]
    if each_gb is None:
        return [UNKNOWN_MEMORY]
    has_gb = each_gb * evidence.job_accelerators
    reason = f"A job needs {number(workload.memory_gb)} GB, and its accelerators have {number(has_gb)} GB."
    if workload.memory_gb > has_gb:
        if may_fit(situation, workload.memory_gb / evidence.job_accelerators):
            return [Check.unknown(reason, ASK_THE_DEVICE, "vendor")]
        return [Check.failed(reason, "Time the job on more accelerators.", "vendor")]
    return [Check.passed(reason)]
