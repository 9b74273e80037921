"""Some tools write one run to several files. In a folder those are one run, not repeats of it."""

import math
import posixpath
from collections.abc import Mapping, Sequence

from tco.runs import Run

_SUMMARIES_OF = {
    "aiperf-csv": ("aiperf-json",),
    "aiperf-jsonl": ("aiperf-json", "aiperf-csv"),
    "genai-perf-csv": ("genai-perf-json",),
    "genai-perf-raw": ("genai-perf-json", "genai-perf-csv"),
    "guidellm-csv": ("guidellm",),
}


def without_other_exports(files: Mapping[str, tuple[str, Sequence[Run]]]) -> tuple[list[Run], list[str]]:
    """From each file's format and runs: the distinct runs, and the files whose runs were merged."""
    runs = {name: list(found) for name, (_, found) in files.items()}
    by_folder: dict[tuple[str, str], list[str]] = {}
    for name, (format, _) in files.items():
        by_folder.setdefault((posixpath.dirname(name), format), []).append(name)
    merged = []
    for name, (format, found) in files.items():
        summaries = [
            other
            for kind in _SUMMARIES_OF.get(format, ())
            for other in by_folder.get((posixpath.dirname(name), kind), [])
        ]
        runs[name] = [run for run in runs[name] if not any(_absorb(runs[other], run) for other in summaries)]
        if len(runs[name]) < len(found):
            merged.append(name)
    return [run for found in runs.values() for run in found], merged


def _absorb(summaries: list[Run], export: Run) -> bool:
    for index, summary in enumerate(summaries):
        if _same_run(summary, export):
            if export.requests and len(export.requests.output_tokens) == summary.completed:
                summaries[index] = summary.model_copy(update={"requests": export.requests})
            return True
    return False


def _same_run(summary: Run, export: Run) -> bool:
    if None not in (summary.completed, export.completed) and summary.completed != export.completed:
        return False
    if export.output_tokens_per_s is None:
        return not (export.concurrency and summary.concurrency) or export.concurrency == summary.concurrency
    if summary.output_tokens_per_s is None:
        return False
    # A CSV is rounded to two decimals.
    return all(
        math.isclose(getattr(summary, name).get(50, 0), getattr(export, name).get(50, 0), abs_tol=0.006)
        for name in ("ttft_ms", "e2e_ms")
    )
