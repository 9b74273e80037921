"""What a parallel plan allows: its fleet sizes and its pipeline bubble."""

from collections.abc import Iterator

import numpy as np

from tco.case import TrainingWorkload
from tco.case.scale import ParallelPlan
from tco.checks import Check
from tco.expression import Expr, step
from tco.operations import Value
from tco.situation import Situation

MEGATRON = "Narayanan et al. (2021), Efficient large-scale language model training on GPU clusters"
MOST_ACCELERATORS = 2**19


def allowed_copies(plan: ParallelPlan, workload: TrainingWorkload) -> Value:
    """The data-parallel degrees that divide the batch and hold whole sets of experts, smallest first."""
    if plan.data is not None:
        copies = np.array([plan.data])
    else:
        most = workload.global_batch or MOST_ACCELERATORS // (plan.tensor * plan.pipeline)
        copies = np.arange(plan.expert, max(most, plan.expert) + 1, plan.expert)
    if workload.global_batch is not None:
        # The interleaved schedule feeds microbatches in groups of one for each stage.
        group = plan.microbatch * (plan.pipeline if plan.chunks > 1 else 1)
        copies = copies[workload.global_batch % (copies * group) == 0]
    return copies.astype(np.float64)


def faults(situation: Situation, workload: TrainingWorkload, plan: ParallelPlan) -> Iterator[Check]:
    """Why the plan cannot run on any fleet."""
    for reason in _reasons(situation, workload, plan):
        yield Check.failed(reason, "Correct the parallel plan.", "engineering")


def _reasons(situation: Situation, workload: TrainingWorkload, plan: ParallelPlan) -> Iterator[str]:
    shape = situation.shape
    if known := shape or workload.attention:
        if known.heads % plan.tensor:
            yield f"{known.heads} attention heads cannot be split evenly over {plan.tensor} accelerators."
        if known.layers < (parts := plan.pipeline * plan.chunks):
            yield f"{known.layers} layers cannot fill {parts} pipeline chunks."
    if shape and shape.kv_heads and max(shape.kv_heads, plan.tensor) % min(shape.kv_heads, plan.tensor):
        yield f"{shape.kv_heads} key and value heads cannot be split evenly over {plan.tensor} accelerators."
    if shape and plan.expert > 1 and not shape.experts:
        yield "The plan shares out experts, but the model has none."
    if shape and shape.experts % plan.expert:
        yield f"{shape.experts} experts cannot be split evenly into {plan.expert} groups."
    if not allowed_copies(plan, workload).size:
        yield f"The plan cannot split a batch of {workload.global_batch} sequences into equal microbatches."


def bubble(stages: Expr, microbatches: Expr, chunks: Expr, label: str) -> Expr:
    """Idle time as a share of the whole step. Over the ideal time, it is (p − 1) ÷ (v × m)."""
    return step(label, (stages - 1) / (chunks * microbatches + stages - 1), "share", MEGATRON)


def microbatches(situation: Situation, plan: ParallelPlan, copies: Expr) -> Expr | None:
    batch = situation.of_workload.maybe("global_batch", held=True)
    if batch is None:
        return None
    each = situation.of_evidence.within(plan, "plan")("microbatch", held=True)
    return step("Microbatches in a step", batch / (copies * each), "", MEGATRON)


def domain_check(situation: Situation, plan: ParallelPlan) -> Check:
    """Tensor parallelism exchanges data in every layer, which only the scale-up link is fast enough for."""
    domain = plan.scale_up_domain or (situation.accelerator and situation.accelerator.scale_up_domain)
    if plan.tensor == 1 and plan.expert == 1:
        return Check.passed("The plan does not rely on the scale-up link.")
    if not domain:
        reason = "It is not known how many of these accelerators share one fast link."
        return Check.unknown(reason, "Enter the plan's scale-up domain.", "vendor")
    if plan.tensor > domain:
        reason = f"Each layer is split over {plan.tensor} accelerators, but only {domain} share a fast link."
        fix = f"Use a tensor parallel of {domain} or less, and more pipeline stages."
        return Check.failed(reason, fix, "engineering")
    if (group := plan.tensor * plan.expert) > domain:
        reason = f"The experts span {group} accelerators, but only {domain} share a fast link."
        fix = "Confirm that the speed was measured with the experts' traffic crossing the network."
        return Check.conditional(reason, fix, "vendor")
    return Check.passed(f"The plan keeps its heaviest traffic within one fast link of {domain}.")
