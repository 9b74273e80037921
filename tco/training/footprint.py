"""What training keeps on the fullest accelerator, with mixed precision and Adam."""

from bisect import bisect_left
from dataclasses import dataclass

from tco.case import TrainingWorkload
from tco.case.scale import ParallelPlan
from tco.case.shapes import ModelShape
from tco.expression import Expr, Term, added, ceil, constant, given, least, step
from tco.operations import Value
from tco.situation import Situation
from tco.training.hours import OPTIMISER_BYTES, SOURCE, WEIGHT_BYTES
from tco.training.plan import microbatches
from tco.words import say

ZERO = "Rajbhandari et al. (2020), ZeRO"
ACTIVATIONS = "Korthikanti et al. (2022), Reducing activation recomputation in large transformer models"
GB = 1e9
OVERHEAD_GB = 4
ASK_THE_DEVICE = say("A device often holds more than its datasheet says. Ask the vendor what it reports.")


@dataclass(frozen=True)
class Footprint:
    """In GB on one accelerator."""

    state: Expr
    activations: Expr | None
    """None without a sequence length."""
    overhead: Expr

    @property
    def total(self) -> Expr:
        parts = [part for part in (self.state, self.activations, self.overhead) if part is not None]
        return step(say("Memory needed on one accelerator"), added(parts), "GB", SOURCE)


def capacity_gb(situation: Situation) -> float | None:
    sheet = situation.accelerator
    if sheet is None:
        return None
    return sheet.device_reported_gib * 2**30 / GB if sheet.device_reported_gib else sheet.memory_gb


def may_fit(situation: Situation, needed_gb: float) -> bool:
    """Where no device's own figure is known, a datasheet's GB may be 2³⁰ bytes, as it mostly is."""
    sheet = situation.accelerator
    return bool(sheet and not sheet.device_reported_gib and needed_gb <= (sheet.memory_gb or 0) * 2**30 / GB)


def footprint(
    situation: Situation, workload: TrainingWorkload, shape: ModelShape, plan: ParallelPlan, copies: Expr
) -> Footprint:
    model = situation.of_workload.within(shape, "shape")
    split = situation.of_evidence.within(plan, "plan")
    tensor, stages, chunks = (split(name, held=True) for name in ("tensor", "pipeline", "chunks"))
    trained = situation.of_workload("trained_share", held=True)
    layers = model("layers", held=True)
    parts = stages * chunks
    held_layers = step(say("Layers in the fullest stage"), ceil(layers / parts) * chunks, "", SOURCE)

    def stored(params: Expr, ranks: Term) -> Expr:
        by_stage = (OPTIMISER_BYTES * trained, WEIGHT_BYTES * trained, constant(WEIGHT_BYTES))
        return params * added(
            size / ranks if plan.zero_stage >= stage else size for stage, size in enumerate(by_stage, 1)
        )

    params = model("total_params", held=True)
    if plan.expert > 1 and shape.experts:
        groups = split("expert", held=True)
        routed = model.maybe("expert_params", held=True)
        if routed is None:
            routed = params - model("active_params", held=True)
        state = stored(params - routed, copies) + stored(routed / groups, copies / groups)
    else:
        state = stored(params, copies)
    state_gb = state * held_layers / layers / tensor / GB
    state = step(say("Weights, gradients and optimiser"), state_gb, "GB", ZERO)
    label = say("Libraries and buffers")
    source = say("An allowance for the framework and its communication buffers")
    overhead = given("training.overhead_gb", label, OVERHEAD_GB, "GB", source, "assumed", held=True)
    sequence = situation.of_workload.maybe("sequence_tokens", held=True)
    if sequence is None and workload.attention:
        sequence = situation.of_workload.within(workload.attention, "attention")("sequence", held=True)
    if sequence is None:
        return Footprint(state, None, overhead)
    values = sequence * split("microbatch", held=True) * model("hidden", held=True) / tensor
    in_flight = stages + (stages - 1) / chunks if plan.chunks > 1 else stages
    if (count := microbatches(situation, plan, copies)) is not None:
        in_flight = least(in_flight, count)
    kept = held_layers * in_flight
    per_value = 2 * kept + 34 if plan.recompute == "full" else 34 * kept
    activations = step(say("Activations"), values * per_value / GB, "GB", ACTIVATIONS, at_best="estimated")
    return Footprint(state, activations, overhead)


def fitting_copies(
    situation: Situation, workload: TrainingWorkload, plan: ParallelPlan, copies: Value
) -> Value:
    """Those at which the plan fits, as far as is known. More copies split the state further."""
    shape, capacity = situation.shape, capacity_gb(situation)
    if shape is None or capacity is None:
        return copies

    def fits(count: float) -> bool:
        return float(footprint(situation, workload, shape, plan, constant(count)).total) <= capacity

    return copies if fits(copies[0]) else copies[bisect_left(copies, True, key=fits) :]
