"""Whether a training plan fits."""

import numpy as np

from tco.case import TrainingEvidence, TrainingWorkload
from tco.case.scale import ParallelPlan
from tco.case.shapes import ModelShape
from tco.checks import Check
from tco.fleet import UNKNOWN_MEMORY
from tco.numbers import number
from tco.sized import SizedOption
from tco.training.footprint import ASK_THE_DEVICE, capacity_gb, fitting_copies, footprint, may_fit
from tco.training.plan import MOST_ACCELERATORS, domain_check, faults
from tco.words import say

_LEANEST = ParallelPlan(zero_stage=3, recompute="full")
_NO_SEQUENCE = Check.unknown(
    say("The weights and optimiser fit, but the rest depends on the sequence length, which is not given."),
    say("Enter the workload's sequence length."),
    "engineering",
)


def memory_checks(sized: SizedOption) -> list[Check]:
    situation = sized.situation
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, TrainingWorkload) and isinstance(evidence, TrainingEvidence)
    plan, shape, capacity = evidence.plan, situation.shape, capacity_gb(situation)
    if plan and (impossible := list(faults(situation, workload, plan))):
        return impossible
    checks = [domain_check(situation, plan)] if plan else []
    if shape is None:
        reason = say("The shape of {0} is not known, so its memory cannot be worked out.", workload.model)
        fix = say("Add the model's config.json to the workload.")
        return [*checks, Check.unknown(reason, fix, "engineering")]
    if capacity is None:
        return [*checks, UNKNOWN_MEMORY]
    if sized.notes.figures.get("working_accelerators") is None:
        reason = say("Memory depends on the fleet's size, and no fleet could be sized.")
        return [*checks, Check.unknown(reason, say("Settle the capacity gate."), "engineering")]
    if plan is None:
        return [_without_plan(sized, workload, shape, capacity)]
    return [_with_plan(sized, workload, shape, plan, capacity), *checks]


def _with_plan(
    sized: SizedOption, workload: TrainingWorkload, shape: ModelShape, plan: ParallelPlan, capacity: float
) -> Check:
    situation, figures = sized.situation, sized.notes.figures
    found = footprint(situation, workload, shape, plan, figures["data_parallel"])
    figures["training_state_gb"] = found.state
    if found.activations is not None:
        figures |= {"training_activations_gb": found.activations, "training_memory_gb": found.total}
    needed = float(found.total)
    needs, has = number(needed, 3), number(capacity, 3)
    reason = say("The plan needs about {0} GB of each accelerator's {1} GB.", needs, has)
    if needed <= capacity:
        return _NO_SEQUENCE if found.activations is None else Check.passed(reason)
    if may_fit(situation, needed):
        return Check.unknown(reason, ASK_THE_DEVICE, "vendor")
    lean = plan.model_copy(update={"recompute": "full"})
    if float(footprint(situation, workload, shape, lean, figures["data_parallel"]).total) <= capacity:
        fix = say("It fits with full recomputation, which is slower. Ask for the speed with it.")
    else:
        fix = say("Raise the ZeRO stage, or split the model over more accelerators.")
    return Check.failed(reason, fix, "engineering")


def _without_plan(
    sized: SizedOption, workload: TrainingWorkload, shape: ModelShape, capacity: float
) -> Check:
    """No plan holds less state than one that splits all of it evenly."""
    situation, count = sized.situation, sized.notes.figures["working_accelerators"]
    found = footprint(situation, workload, shape, _LEANEST, count)
    state = float(found.state)
    sizes_gb = number(state, 3), number(capacity, 3)
    if (least := state + float(found.overhead)) > capacity and not may_fit(situation, least):
        sizes = np.arange(1.0, MOST_ACCELERATORS)
        enough = fitting_copies(situation, workload, _LEANEST, sizes)
        reason = say(
            "Even split evenly, the weights and optimiser take {0} GB of each accelerator's {1} "
            "GB, which leaves no room to work.",
            *sizes_gb,
        )
        fix = say("Enter a parallel plan, so that the fleet is sized to fit it.")
        if enough.size:
            fix = say(
                "Order at least {0} accelerators, or enter a plan to size the fleet by.", number(enough[0])
            )
        return Check.failed(reason, fix, "engineering")
    reason = say(
        "Split evenly, the weights and optimiser take {0} GB of each accelerator's {1} GB. The "
        "rest depends on the parallel plan, which is not given.",
        *sizes_gb,
    )
    return Check.unknown(reason, say("Enter the parallel plan behind the training speed."), "vendor")
