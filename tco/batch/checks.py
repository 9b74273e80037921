"""Whether a timed job is the job that the buyer needs, and whether it fits."""

from collections.abc import Iterator

from tco.case import BatchEvidence, BatchWorkload
from tco.checks import Check
from tco.fleet import UNKNOWN_MEMORY
from tco.numbers import number
from tco.precision import covers, lacks
from tco.situation import Situation
from tco.sized import SizedOption
from tco.training.footprint import ASK_THE_DEVICE, capacity_gb, may_fit
from tco.words import say

NO_TIME = Check.unknown(
    say("No wall time is given for this workload's job."),
    say("Ask for one job to be timed on this system."),
    "vendor",
)


def service_level(situation: Situation, workload: BatchWorkload, evidence: BatchEvidence) -> Iterator[Check]:
    timed = situation.of_evidence("job_hours")
    hours, deadline = number(float(timed)), workload.deadline_hours
    if deadline is not None and float(timed) > deadline:
        reason = say("One job takes {0} hours, against a deadline of {1}.", hours, number(deadline))
        fix = say("Time the job on more accelerators, or relax the deadline.")
        yield Check.failed(reason, fix, "vendor")
    elif timed.grade in ("estimated", "assumed"):
        reason = say("The wall time of {0} hours is an estimate, and no measurement backs it.", hours)
        yield Check.unknown(reason, NO_TIME.fix, "vendor")
    else:
        yield Check.passed(say("One job takes {0} hours.", hours))
    yield _precision(situation, workload.precision, evidence.job_precision)


def _precision(situation: Situation, required: str, used: str | None) -> Check:
    needs = required.upper()
    fix = say("Ask for the job to be timed in {0}.", needs)
    if used is None:
        reason = say("The job needs {0}, and the evidence does not say what it ran in.", needs)
        return Check.unknown(reason, fix, "vendor")
    ran = used.upper()
    if not covers(used, required):
        return Check.failed(say("The job needs {0}, but was timed in {1}.", needs, ran), fix, "vendor")
    if lacks(situation.accelerator, used):
        reason = say("The job is said to run in {0}, for which this accelerator has no hardware.", ran)
        fix = say("Ask how it was emulated, and check its results against yours.")
        return Check.unknown(reason, fix, "engineering")
    return Check.passed(say("It ran in {0}, and {1} is required.", ran, needs))


def memory_checks(sized: SizedOption) -> list[Check]:
    situation = sized.situation
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, BatchWorkload) and isinstance(evidence, BatchEvidence)
    each_gb = capacity_gb(situation)
    if evidence.job_accelerators is None:
        return [NO_TIME]
    if workload.memory_gb is None:
        reason = say("The workload does not say how much memory a job needs.")
        return [Check.unknown(reason, say("Enter one job's memory."), "engineering")]
    if each_gb is None:
        return [UNKNOWN_MEMORY]
    has_gb = each_gb * evidence.job_accelerators
    reason = say(
        "A job needs {0} GB, and its accelerators have {1} GB.", number(workload.memory_gb), number(has_gb)
    )
    if workload.memory_gb > has_gb:
        if may_fit(situation, workload.memory_gb / evidence.job_accelerators):
            return [Check.unknown(reason, ASK_THE_DEVICE, "vendor")]
        return [Check.failed(reason, say("Time the job on more accelerators."), "vendor")]
    return [Check.passed(reason)]
