"""What the benchmarks share: timing, peak memory, and the verdict on a figure."""

import gc
import time
import tracemalloc
from collections.abc import Callable


def least_cpu_s(*calls: Callable[[], object], repeats: int = 7) -> list[float]:
    """In turns, so that a busy machine slows them alike."""

    def once(call: Callable[[], object]) -> float:
        gc.collect()
        start = time.process_time()
        call()
        return time.process_time() - start

    return [
        min(times) for times in zip(*([once(call) for call in calls] for _ in range(repeats)), strict=True)
    ]


def peak_bytes(call: Callable[[], object]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def at_most(name: str, found: float, limit: float) -> bool:
    return _said(name, found, f"at most {limit:g}", found <= limit)


def at_least(name: str, found: float, limit: float) -> bool:
    return _said(name, found, f"at least {limit:g}", found >= limit)


def _said(name: str, found: float, target: str, met: bool) -> bool:
    print(f"{name}: {round(found, 2):,g} ({target}){'' if met else ' MISSED'}", flush=True)
    return met
