"""The public benchmark behind an indicative offer, scaled where the model was never measured."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from catalog.published.sweeps import PublishedSweep, published
from catalog.published.training import starting_speed
from catalog.shapes import find_shape
from procurement.budget.assumptions import Assumed
from procurement.budget.question import Question
from procurement.intake.presets import library
from tco.case import Benchmark, InferenceWorkload
from tco.datasheets import Accelerator, find_accelerator
from tco.inference.precision import bits_of
from tco.inference.rate import operating_point
from tco.inference.selection import COMPARABLE_LENGTH, LENGTHS, family_key
from tco.inference.sweeps import sweeps_of
from tco.numbers import number
from tco.words import english, say

_FURTHEST = 5
"""Times the nearest measured size, either way. The measured models lie within three of each other."""
_MEMORY_FOR_WEIGHTS = 0.7
_DATASHEET_MISS = 2.6
"""The datasheet estimate's worst against the shipped sweeps, none of which has a prompt over 8k."""
_SMALLEST_PLAN = {"zero_stage": 3, "recompute": "full"}


@dataclass(frozen=True)
class Speed:
    evidence: dict[str, Any]
    sources: tuple[str, ...]
    benchmark: Benchmark | None = None
    errors: tuple[float, ...] = ()
    """For a rate that nobody measured: factors by which the true one may differ, all as likely."""


def size_of(total_params: float, active_params: float) -> float:
    """A model with experts computes with few of its weights, yet reads most of them under load."""
    return math.sqrt(total_params * active_params)


def _size(model: str) -> float:
    shape = find_shape(model)
    assert shape is not None
    return size_of(shape.total_params, shape.params_per_token)


def _nearest(sweeps: Sequence[PublishedSweep], size: float) -> PublishedSweep:
    return min(sweeps, key=lambda sweep: abs(math.log(_size(sweep.model) / size)))


def _at_lengths(work: dict[str, Any]) -> list[PublishedSweep]:
    """None were run with a prompt cache, or at 16 bits."""
    if work.get("cached_share") or bits_of(work.get("precision")) == 16:
        return []
    return [
        sweep
        for sweep in published()
        if all(abs(getattr(sweep, name) / work[name] - 1) <= COMPARABLE_LENGTH for name in LENGTHS)
    ]


def left_out_errors() -> Iterator[float]:
    """Each measured rate at its preset's limits, as the other models predict it, over its measured value."""
    for preset in library.WORKLOADS.values():
        if preset.stated["kind"] != "inference":
            continue
        spec = preset.spec(model="any", accepted_tokens_per_month=1)
        slo, rates = InferenceWorkload.load(spec).slo, {}
        for sweep in _at_lengths(spec):
            if point := operating_point(sweeps_of(list(sweep.runs()), slo)[0], slo.limits_ms()):
                rates[sweep] = point.passing.rate_tokens_per_s / sweep.accelerator_count
        for sweep, rate in rates.items():
            if others := [each for each in rates if each.hardware == sweep.hardware and each is not sweep]:
                near = _nearest(others, _size(sweep.model))
                yield rates[near] * _size(near.model) / _size(sweep.model) / rate


@cache
def scaling_errors() -> tuple[float, ...]:
    """Each miss counts both ways, since three models are too few to show a bias."""
    return tuple(sorted(end for error in left_out_errors() for end in (error, 1 / error)))


def _from_datasheet(quality: Assumed) -> Speed:
    source = say(
        "No public benchmark has requests like these. Speed is from datasheets, "
        "and may be out by {0} times or more.",
        number(_DATASHEET_MISS),
    )
    errors = tuple(np.geomspace(1 / _DATASHEET_MISS, _DATASHEET_MISS, 21).tolist())
    return Speed({"estimate": True, **quality.stated("quality_pass_rate")}, (source,), errors=errors)


def serving_speed(
    question: Question, work: dict[str, Any], chip: Accelerator, quality: Assumed
) -> Speed | None:
    if not (alike := _at_lengths(work)):
        return _from_datasheet(quality) if "shape" in work or find_shape(question.model) else None
    sweeps = [each for each in alike if find_accelerator(each.hardware, [chip])]
    evidence = {"file": chip.id, **quality.stated("quality_pass_rate")}
    for sweep in sweeps:
        if family_key(sweep.model) == family_key(work["model"]):
            evidence |= {"source": english(sweep.credit), "grade": "independent"}
            return Speed(evidence, (sweep.credit,), sweep.benchmark())
    # That a measured model was not run on this accelerator is no reason to guess.
    if not sweeps or any(family_key(s.model) == family_key(work["model"]) for s in published()):
        return None
    size = size_of(*question.params)
    near = _nearest(sweeps, size)
    faster, count = _size(near.model) / size, near.accelerator_count
    # At 8 bits, a byte a weight.
    while count <= 8 and question.params[0] > count * (chip.memory_gb or 0) * 1e9 * _MEMORY_FOR_WEIGHTS:
        count *= 2
    if count > 8 or not 1 / _FURTHEST <= faster <= _FURTHEST:
        return None
    times = faster * count / near.accelerator_count
    loads = tuple((requests, rate * times, *waits) for requests, rate, *waits in near.loads)
    changes = {"model": work["model"], "precision": "fp8", "accelerator_count": count, "loads": loads}
    source = say(
        "Speed is scaled by size from {0}, and may be out by {1} times.",
        near.model.rpartition("/")[2],
        number(float(np.quantile(scaling_errors(), 0.9)), 2),
    )
    evidence |= {"source": english(source), "grade": "estimated", "basis": "projected"}
    return Speed(
        evidence, (source, near.credit), near.model_copy(update=changes).benchmark(), scaling_errors()
    )


def training_speed(question: Question, chip: Accelerator, reached: Assumed) -> Speed | None:
    if (found := starting_speed(question.work, chip.id)) is None:
        return None
    tokens_per_s, results = found
    shape = find_shape(results[0].model)
    assert shape is not None
    evidence = {
        **reached.stated(
            "tokens_per_s_per_accelerator", tokens_per_s * shape.params_per_token / question.params[1]
        ),
        "grade": "estimated",
        "source": results[0].credit,
        # Meta's clusters fail about this often and restart about this fast. The checkpoint is a guess.
        "accelerator_mtbf_hours": 30_000,
        "restart_minutes": 15,
        "checkpoint_minutes": 3,
    }
    plan = {"plan": _SMALLEST_PLAN} if find_shape(question.model) else {}
    return Speed(evidence | plan, tuple(each.credit for each in results))
