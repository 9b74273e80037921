"""The share of replies that pass the buyer's check, for one engine and precision."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tco.case import InferenceEvidence
from tco.case.inference import QualityCheck
from tco.case.sourced import Provenance
from tco.expression import Expr
from tco.inputs import Inputs
from tco.numbers import number, percent
from tco.runs import Run
from tco.situation import Situation
from tco.words import say

_Z95 = 1.959964
_RATE = "quality_pass_rate"
_WIDE = 0.05


def wilson(rate: float, sample_size: int) -> tuple[float, float]:
    """The 95% interval of a share (Wilson, 1927), which holds up at rates near 1."""
    spread = _Z95**2 / sample_size
    half = math.sqrt(spread * (rate * (1 - rate) + spread / 4))
    low, high = ((rate + spread / 2 + side * half) / (1 + spread) for side in (-1, 1))
    return min(low, rate), min(max(high, rate), 1)


def check_for(evidence: InferenceEvidence, run: Run | None) -> QualityCheck | InferenceEvidence:
    """The record that holds the pass rate of this run's engine and precision."""
    path = ((run.engine or "").casefold(), (run.precision or "").casefold()) if run else None
    own = (c for c in evidence.quality_checks if (c.engine.casefold(), c.precision.casefold()) == path)
    return next(own, evidence)


def pass_rate(situation: Situation, evidence: InferenceEvidence, run: Run | None) -> Expr:
    check, inputs = check_for(evidence, run), situation.of_evidence
    if check.quality_pass_rate is None:
        return inputs.assumed(_RATE, 1, say("Not stated"))
    if isinstance(check, QualityCheck):
        inputs = inputs.within(check, f"quality_checks.{check.engine}.{check.precision}")
    return _ranged(inputs, check.quality_pass_rate, check.quality_sample_size)(_RATE)


def _ranged(inputs: Inputs, rate: float, sample_size: int | None) -> Inputs:
    stated = inputs.record.inputs.get(_RATE) or Provenance()
    if sample_size is None or stated.low is not None:
        return inputs
    low, high = wilson(rate, sample_size)
    ranges = inputs.record.inputs | {_RATE: stated.model_copy(update={"low": low, "high": high})}
    return replace(inputs, record=inputs.record.model_copy(update={"inputs": ranges}))


def warnings(evidence: InferenceEvidence, run: Run | None, runs: list[Run]) -> Iterator[str]:
    check = check_for(evidence, run)
    if check.quality_pass_rate is None:
        return
    if check.quality_sample_size:
        low, high = wilson(check.quality_pass_rate, check.quality_sample_size)
        if high - low > _WIDE:
            message = say("With {0} replies checked, the true pass rate may be anywhere from {1} to {2}.")
            yield message.format(number(check.quality_sample_size), percent(low), percent(high))
    if check is evidence and len({other.engine for other in runs}) > 1:
        yield say(
            "One quality pass rate stands for several serving engines. Check the one that you will run."
        )
