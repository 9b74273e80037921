"""The fastest that a datasheet allows. Every term leans fast, so a run that beats one needs explaining."""

import re
from dataclasses import dataclass

from tco.case.shapes import ModelShape
from tco.datasheets import Accelerator
from tco.inference.precision import bits_of, dense_tflops
from tco.numbers import number
from tco.records import Record
from tco.runs import Run
from tco.words import say

_SPECULATION = re.compile(r"specul|mtp|eagle|medusa", re.IGNORECASE)


class Floors(Record):
    """Of one replica. None where the datasheet or the run lacks a figure."""

    tpot_ms: float | None
    ttft_ms: float | None
    output_tokens_per_s: float | None
    """A ceiling."""


@dataclass(frozen=True)
class Physics:
    shape: ModelShape
    chip: Accelerator
    sparse: bool = False

    @property
    def params(self) -> float:
        """That every token multiplies by. Embeddings are left out, as the input's are only looked up."""
        return max(self.shape.params_per_token - (self.shape.embedding_params or 0), 1)

    def floors(self, count: int, bits: int, input_tokens: float | None) -> Floors:
        params = self.params / (2 if self.sparse else 1)
        bandwidth, tflops = self.chip.bandwidth_tb_s, dense_tflops(self.chip, bits)
        token_s = 2 * params / (count * tflops * 1e12) if tflops else None
        return Floors(
            tpot_ms=params * bits / 8 / (count * bandwidth * 1e12) * 1000 if bandwidth else None,
            ttft_ms=token_s * input_tokens * 1000 if token_s and input_tokens else None,
            output_tokens_per_s=1 / token_s if token_s else None,
        )

    def of_run(self, run: Run) -> Floors | None:
        """A run that states no precision is given the fastest."""
        if run.accelerator_count is None:
            return None
        computed = run.input_tokens and run.input_tokens * (1 - (run.cached_share or 0))
        return self.floors(run.accelerator_count, bits_of(run.precision) or 4, computed)

    def breach(self, run: Run) -> tuple[str, str] | None:
        """What the run claims, and what the datasheet allows."""
        if (floors := self.of_run(run)) is None:
            return None
        rate, ceiling = run.output_tokens_per_s, floors.output_tokens_per_s
        if rate and ceiling and rate > ceiling:
            return say("{0} tokens/s", number(rate)), say("at most {0} tokens/s", number(ceiling, 3))
        tpot, ttft = _typical(run.tpot_ms), _typical(run.ttft_ms)
        # Speculation yields several tokens for one pass over the weights.
        if tpot is not None and tpot < (floors.tpot_ms or 0) and not _SPECULATION.search(run.layout or ""):
            floor = number(floors.tpot_ms, 3)
            return say("{0} ms a token", number(tpot, 3)), say("at least {0} ms a token", floor)
        if ttft is not None and ttft < (floors.ttft_ms or 0):
            claimed = say("{0} ms to the first token", number(ttft, 3))
            return claimed, say("at least {0} ms to the first token", number(floors.ttft_ms, 3))
        return None


def _typical(percentiles: dict[float, float]) -> float | None:
    """The median, or the next above it. Lower percentiles belong to prompts shorter than the mean."""
    at = min((at for at in percentiles if at >= 50), default=None)
    return None if at is None else percentiles[at]
