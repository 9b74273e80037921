"""Latency percentiles, as vLLM names them and as per-request records give them."""

import re
from functools import lru_cache

import numpy as np

from formats.fields import Fields
from tco.runs import Requests

COMPUTED_PERCENTILES = (50.0, 90.0, 95.0, 99.0)


def stated_percentiles(row: Fields, suffix: str = "", ms_per_unit: float = 1) -> dict[float, float]:
    """From keys like `median` and `p99.9` plus the suffix. Zero means "not measured" and is left out."""
    stated = ((percentile, row.number(key)) for percentile, key in _percentile_keys(tuple(row.data), suffix))
    return {percentile: value * ms_per_unit for percentile, value in stated if value}


@lru_cache(maxsize=64)
def _percentile_keys(keys: tuple[str, ...], suffix: str) -> list[tuple[float, str]]:
    pattern = re.compile(rf"(?:median|p(\d{{1,3}}(?:\.\d+)?)){suffix}")
    found = ((float(match[1] or 50), key) for key in keys if (match := pattern.fullmatch(key)))
    return sorted((percentile, key) for percentile, key in found if 0 < percentile <= 100)


def computed_percentiles(requests: Requests | None, metric: str) -> dict[float, float]:
    """Linearly interpolated, as the tools' own are. A one-token reply has no time per token."""
    if requests is None or getattr(requests, metric) is None:
        return {}
    values = np.array(getattr(requests, metric))
    if metric == "tpot_ms":
        values = values[np.array(requests.output_tokens) > 1]
    if not values.any():
        return {}
    return dict(zip(COMPUTED_PERCENTILES, np.percentile(values, COMPUTED_PERCENTILES).tolist(), strict=True))
