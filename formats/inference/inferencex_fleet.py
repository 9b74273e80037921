"""How many GPUs an InferenceX row paid for, and how many its output rate was divided by.

The two differ for a disaggregated deployment, and each layout of the data says them in its own way.
"""

import math
from typing import NamedTuple

from formats.fields import Fields

_PARALLELISM = {"tp": "TP", "pp": "PP", "ep": "EP", "pcp_size": "PCP", "dcp_size": "DCP"}


class Fleet(NamedTuple):
    paid: int | None
    decoding: int | None
    """What `output_tput_per_gpu` was divided by."""
    description: str
    from_rates: bool = False
    """Solved from the row's own rates, so it holds for no other row."""


def read_fleet(row: Fields, metrics: Fields) -> Fleet:
    disaggregated, multinode = row.flag("disagg"), row.flag("is_multinode")
    prefill, decode = row.count("num_prefill_gpu"), row.count("num_decode_gpu")
    from_site = "metrics" in row
    if from_site and not disaggregated:
        # Here both GPU fields describe the same GPUs, and may hold tp × ep.
        workers = (row.count("decode_num_workers") or 1) if multinode else 1
        side = "decode_" if row.count("decode_tp") else "prefill_"
        gpus = (_worker_gpus(row, side) or 0) * workers or None
        return Fleet(gpus, gpus, _workers(row, side))
    if from_site and not multinode and not row.count("decode_num_workers") and prefill == decode:
        decoding = _decoding_share(decode, metrics) if decode else None
        split = f"{decode - decoding} prefill + {decoding} decode" if decode and decoding else decode
        return Fleet(decode or None, decoding, f"disaggregated, {split or 'unstated'} GPUs", from_rates=True)
    if prefill is not None and decode is not None and prefill + decode:
        sides = [f"{side} {_workers(row, f'{side}_')}".strip() for side in ("prefill", "decode")]
        if not decode:
            return Fleet(prefill, prefill, f"{prefill} GPUs, {_workers(row, 'prefill_')}".strip(", "))
        split = f"disaggregated, {prefill} prefill + {decode} decode GPUs"
        return Fleet(prefill + decode, decode, f"{split} ({'; '.join(sides)})")
    if stated := row.count("num_gpus"):
        return Fleet(
            stated, None if disaggregated else stated, f"{stated} GPUs, {_workers(row, '')}".strip(", ")
        )
    if multinode or prefill or decode:
        return Fleet(None, None, "")  # `tp` would be one worker's share
    gpus = _worker_gpus(row, "")
    return Fleet(gpus, gpus, ("disaggregated, " if disaggregated else "") + _workers(row, ""))


def _worker_gpus(row: Fields, side: str) -> int | None:
    """Experts are spread over the same GPUs, so `ep` never multiplies."""
    tp = row.count(f"{side}tp")
    return tp * (row.count(f"{side}pp") or 1) * (row.count(f"{side}pcp_size") or 1) if tp else None


def _workers(row: Fields, side: str) -> str:
    sizes = {label: row.count(side + key) or 0 for key, label in _PARALLELISM.items()}
    words = [f"{label}{size}" for label, size in sizes.items() if size > 1 or (size and label == "TP")]
    if row.flag(f"{side}dp_attention"):
        words.append("DP attention")
    if (workers := row.count(f"{side}num_workers") or 0) > 1:
        words.insert(0, f"{workers} ×")
    return " ".join(words)


def _decoding_share(gpus: int, metrics: Fields) -> int | None:
    """Early rows give only the total, N. Solves t·N = i·(N − decoding) + o·decoding."""
    total, prompt, output = (metrics.number(f"{side}tput_per_gpu") for side in ("", "input_", "output_"))
    if total is None or prompt is None or output is None:
        return None
    if math.isclose(prompt + output, total, rel_tol=1e-4):
        return gpus
    if prompt == output:
        return None
    decoding = gpus * (prompt - total) / (prompt - output)
    return round(decoding) if 0.5 < decoding < gpus and abs(decoding - round(decoding)) < 0.1 else None
