"""The scale that a test has to reach."""

from tco.case import BatchEvidence
from tco.gates.subject import Subject


def job_accelerators(subject: Subject) -> int:
    """The accelerators that work as one: a training job, one batch job, or one replica in inference."""
    sizing, situation = subject.sizing, subject.situation
    if sizing.fleet and situation.workload.kind == "training":
        return int(float(sizing.notes.figures["working_accelerators"]))
    if isinstance(situation.evidence, BatchEvidence):
        return situation.evidence.job_accelerators or 1
    sweeps = sizing.serving.sweeps if sizing.serving else ()
    return next((sweep.accelerator_count or 1 for sweep in sweeps if sweep.chosen), 1)
