"""What latency histograms prove about the share of tokens in time."""

import math
from collections.abc import Mapping

from tco.runs import Metric

Buckets = list[tuple[float, float]]
"""Upper edges with their running counts."""


def _buckets(counts: Mapping[str, float], name: str) -> Buckets:
    found = sorted((float(key.split(":")[1]), n) for key, n in counts.items() if key.startswith(f"{name}:"))
    return found if found and found[-1][0] == math.inf and found[-1][1] > 0 else []


def bounds(counts: Mapping[str, float], limits_ms: Mapping[Metric, float]) -> tuple[float, float] | None:
    """None without a histogram of any limit. Without one of replies' lengths, they are bounds on requests."""
    fewest, most, seen = 0.0, 0.0, False
    for metric, limit_ms in limits_ms.items():
        buckets = _buckets(counts, metric)
        if not buckets and metric == "tpot_ms":  # Some engines time only the gaps between tokens.
            buckets = _buckets(counts, "itl_ms") or _buckets(counts, "gap_ms")
        if not buckets:
            most = 1
            continue
        limit_s, total, seen = round(limit_ms / 1000, 9), buckets[-1][1], True
        fewest = max(fewest, 1 - min(n for edge, n in buckets if edge >= limit_s) / total)
        most += 1 - max((n for edge, n in buckets if edge <= limit_s), default=0) / total
    if not seen:
        return None
    most = min(most, 1)
    lengths, tokens = _buckets(counts, "length"), counts.get("output_tokens")
    if not lengths or not tokens:
        return 1 - most, 1 - fewest
    # At worst the late requests are the longest, and at best the shortest.
    low = max(1 - _held(lengths, most, longest=True) / tokens, _held(lengths, 1 - most) / tokens)
    high = min(1 - _held(lengths, fewest) / tokens, _held(lengths, 1 - fewest, longest=True) / tokens)
    return max(min(low, high, 1), 0), max(high, 0)


def _held(lengths: Buckets, share: float, *, longest: bool = False) -> float:
    """The fewest tokens that this share of the requests can hold, or the most."""
    lower = [(0.0, 0.0), *lengths]
    sizes = [
        (edge if longest else under, n - before)
        for (under, before), (edge, n) in zip(lower, lengths, strict=False)
    ]
    left, tokens = share * lengths[-1][1], 0.0
    for size, count in reversed(sizes) if longest else sizes:
        if (taken := min(left, count)) > 1e-9:
            tokens, left = tokens + taken * size, left - taken
    return tokens
