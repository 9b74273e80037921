"""What a parallel plan allows: its fleet sizes and its pipeline bubble."""

from collections.abc import Iterator

import numpy as np

from tco.case import TrainingWorkload
from tco.case.scale import ParallelPlan
from tco.checks import Check
from tco.expression import Expr, step
from tco.operations import Value
from tco.situation import Situation
from tco.words import say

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
        yield Check.failed(reason, say("Correct the parallel plan."), "engineering")


def _reasons(situation: Situation, workload: TrainingWorkload, plan: ParallelPlan) -> Iterator[str]:
    shape = situation.shape
    if known := shape or workload.attention:
        if known.heads % plan.tensor:
            yield say(
                "{0} attention heads cannot be split evenly over {1} accelerators.", known.heads, plan.tensor
            )
        if known.layers < (parts := plan.pipeline * plan.chunks):
            yield say("{0} layers cannot fill {1} pipeline chunks.", known.layers, parts)
    if shape and shape.kv_heads and max(shape.kv_heads, plan.tensor) % min(shape.kv_heads, plan.tensor):
        message = say("{0} key and value heads cannot be split evenly over {1} accelerators.")
        yield message.format(shape.kv_heads, plan.tensor)
    if shape and plan.expert > 1 and not shape.experts:
        yield say("The plan shares out experts, but the model has none.")
    if shape and shape.experts % plan.expert:
        yield say("{0} experts cannot be split evenly into {1} groups.", shape.experts, plan.expert)
    if not allowed_copies(plan, workload).size:
        yield say(
            "The plan cannot split a batch of {0} sequences into equal microbatches.", workload.global_batch
        )


def bubble(stages: Expr, microbatches: Expr, chunks: Expr, label: str) -> Expr:
    """Idle time as a share of the whole step. Over the ideal time, it is (p − 1) ÷ (v × m)."""
    return step(label, (stages - 1) / (chunks * microbatches + stages - 1), "share", MEGATRON)


def microbatches(situation: Situation, plan: ParallelPlan, copies: Expr) -> Expr | None:
    batch = situation.of_workload.maybe("global_batch", held=True)
    if batch is None:
        return None
    each = situation.of_evidence.within(plan, "plan")("microbatch", held=True)
    return step(say("Microbatches in a step"), batch / (copies * each), "", MEGATRON)


def domain_check(situation: Situation, plan: ParallelPlan) -> Check:
    """Tensor parallelism exchanges data in every layer, which only the scale-up link is fast enough for."""
    domain = plan.scale_up_domain or (situation.accelerator and situation.accelerator.scale_up_domain)
    if plan.tensor == 1 and plan.expert == 1:
        return Check.passed(say("The plan does not rely on the scale-up link."))
    if not domain:
        reason = say("It is not known how many of these accelerators share one fast link.")
        return Check.unknown(reason, say("Enter the plan's scale-up domain."), "vendor")
    if plan.tensor > domain:
        reason = say(
            "Each layer is split over {0} accelerators, but only {1} share a fast link.", plan.tensor, domain
        )
        fix = say("Use a tensor parallel of {0} or less, and more pipeline stages.", domain)
        return Check.failed(reason, fix, "engineering")
    if (group := plan.tensor * plan.expert) > domain:
        reason = say("The experts span {0} accelerators, but only {1} share a fast link.", group, domain)
        fix = say("Confirm that the speed was measured with the experts' traffic crossing the network.")
        return Check.conditional(reason, fix, "vendor")
    return Check.passed(say("The plan keeps its heaviest traffic within one fast link of {0}.", domain))
