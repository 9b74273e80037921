"""A rough load sweep from the datasheet, for an offer that has no benchmark yet."""

from collections.abc import Iterator

from tco.case import InferenceWorkload
from tco.inference.bounds import Physics
from tco.inference.footprint import GIB, Footprint, footprint, states_memory
from tco.inference.layouts import candidate_layouts
from tco.inference.precision import bits_of, checkpoint_bits
from tco.inference.tail import tail_of
from tco.numbers import number, percent
from tco.runs import Run
from tco.situation import Situation
from tco.words import say

TOOL = say("datasheet estimate")
BANDWIDTH_REACHED = 0.5
COMPUTE_REACHED = 0.3
EXCHANGE_S_PER_LAYER = 4e-5
"""What accelerators that share a layer lose to exchanging its results, at each token."""


def estimated_runs(situation: Situation, workload: InferenceWorkload) -> list[Run]:
    """Empty where the model or the datasheet is not known well enough."""
    shape, chip = situation.shape, situation.accelerator
    if shape is None or chip is None or not states_memory(chip):
        return []
    bits = bits_of(workload.precision) or checkpoint_bits(shape)
    if bits is None:
        return []
    tail = float(tail_of(workload, situation.of_workload, shape).tokens)
    layouts = candidate_layouts(shape, situation.system.accelerators or 1)
    held = [footprint(situation, shape, chip, layout, bits) for layout in layouts]
    fitting = [one for one in held if one.surely_holds(tail)]
    chosen = [one for one in fitting if one.layout.pipeline == 1] or fitting[:1]
    return [run for one in chosen for run in _sweep(Physics(shape, chip), one, bits, workload)]


def _sweep(physics: Physics, held: Footprint, bits: int, workload: InferenceWorkload) -> Iterator[Run]:
    shape, layout, cache = physics.shape, held.layout, held.cache()
    computed = max(workload.input_tokens * (1 - (workload.cached_share or 0)), 1)
    floors = physics.floors(layout.tensor, bits, computed)
    bandwidth = physics.chip.bandwidth_tb_s
    if not (floors.ttft_ms and floors.output_tokens_per_s and bandwidth):
        return
    prompt, reply, at = workload.input_tokens, workload.output_tokens, workload.slo.percentile
    prefill_s = floors.ttft_ms / 1000 / COMPUTE_REACHED
    exchange_s = EXCHANGE_S_PER_LAYER * shape.layers if layout.accelerators > 1 else 0
    source = say(
        "Datasheet estimate for {0}, at {1} of {2} TB/s and {3} of dense compute",
        layout.label,
        percent(BANDWIDTH_REACHED, 2),
        number(bandwidth, 6),
        percent(COMPUTE_REACHED, 2),
    )
    # Public sweeps, which the estimate is checked against, stop at 64 requests.
    for requests in (2**n for n in range(7) if 2**n <= cache.requests(prompt + reply)):
        # More requests wake more of a model's experts, until all are read at every step.
        awake = min(1, requests * shape.params_per_token / shape.total_params)
        read_gib = float(held.weights_gib) * awake + requests * cache.request_gib(prompt + reply / 2)
        read_s = read_gib * GIB * layout.pipeline / (bandwidth * 1e12 * BANDWIDTH_REACHED)
        compute_s = requests / floors.output_tokens_per_s / COMPUTE_REACHED
        token_s = max(read_s, compute_s) + exchange_s + (requests - 1) * prefill_s / reply
        request_s = prefill_s + reply * token_s
        yield Run(
            tool=TOOL,
            place=source,
            model=workload.model,
            hardware=physics.chip.id,
            precision=workload.precision or shape.quantisation or "bf16",
            layout=layout.label,
            accelerator_count=layout.accelerators,
            input_tokens=prompt,
            output_tokens=reply,
            concurrency=requests,
            output_tokens_per_s=requests * reply / request_s,
            failed=0,
            ttft_ms={at: (prefill_s + token_s) * 1000},
            tpot_ms={at: token_s * 1000},
            e2e_ms={at: request_s * 1000},
        )
