"""From one row for each request to a length distribution and a peak."""

from typing import Any

import numpy as np

from formats.tables import Floats

PEAK_WINDOW_S = 60
BINS_PER_DOUBLING = 4


def length_fields(inputs: Floats, outputs: Floats) -> dict[str, Any]:
    """The fields of a `Traffic` that need no clock."""
    contexts = inputs + outputs
    bins = np.ceil(BINS_PER_DOUBLING * np.log2(np.maximum(contexts, 1))).astype(np.intp)
    sums = zip(np.bincount(bins), np.bincount(bins, inputs), np.bincount(bins, outputs), strict=True)
    return {
        "requests": len(inputs),
        "input_tokens": _lengths(inputs),
        "output_tokens": _lengths(outputs),
        "context_tokens": _lengths(contexts),
        "bins": [
            {"requests": int(n), "input_tokens": round(read / n, 1), "output_tokens": round(written / n, 1)}
            for n, read, written in sums
            if n
        ],
    }


def load_fields(times_s: Floats, outputs: Floats) -> dict[str, float]:
    """Those that do. The busiest minute is the busiest of the whole minutes from the first request."""
    times_s = times_s - times_s.min()
    duration_s = float(times_s.max())
    if not 1e-6 < duration_s < 1e12:
        return {}
    fields = {"duration_s": duration_s, "mean_requests_per_s": len(times_s) / duration_s}
    if duration_s >= 2 * PEAK_WINDOW_S:
        minutes = (times_s / PEAK_WINDOW_S).astype(np.intp)
        if duration_s / PEAK_WINDOW_S > len(minutes):  # a stray date must not cost memory
            minutes = np.unique(minutes, return_inverse=True)[1]
        busiest = float(np.bincount(minutes).max()) / PEAK_WINDOW_S
        fields["peak_requests_per_s"] = max(busiest, fields["mean_requests_per_s"])
        if tokens := float(outputs.sum()):
            peak = float(np.bincount(minutes, outputs).max()) / PEAK_WINDOW_S
            fields["peak_to_mean"] = max(1, peak / (tokens / duration_s))
    return fields


def _lengths(tokens: Floats) -> dict[str, float]:
    ordered = np.sort(tokens)
    ranks = {f"p{percent}": -(-percent * len(tokens) // 100) for percent in (50, 90, 99)}
    percentiles = {name: float(ordered[rank - 1]) for name, rank in ranks.items()}
    return {"mean": float(tokens.mean()), **percentiles, "longest": float(ordered[-1])}
